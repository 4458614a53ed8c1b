/* Listing the rows in each lane's surviving bins. One pass over the rows serves every lane, a tile
 * at a time while its bins are in the cache. */
#include "binned/refine.h"
#include "core/team.h"

#define RANGE_ROWS 16384
#define TILE_ROWS 256
#define READ_AHEAD 24

/* A sieve repays its cost if it stands in for this many lanes a block, and stops most rows. */
#define LANES_PER_SIEVE 3
#define ROWS_PER_SURVIVOR 8

typedef uint8_t bytes __attribute__((vector_size(DTI_LANES)));
typedef uint64_t words __attribute__((vector_size(DTI_LANES)));

/* A quick test of one block: a row passes if, in any lane, its bin is within the span of the
 * surviving bins, and is not the one bin in that span that is most worth leaving out. */
typedef struct sieve {
    bytes first, span, left_out;
    int32_t first_lane;
} sieve;

typedef struct gathering {
    const dti_bins *bins;
    const int32_t *rows;
    dti_survivors *lanes;
    int32_t count;
    sieve *sieves;
    int32_t sieve_count; /* 0 to look at every row */
} gathering;

static void make_sieves(gathering *job, int32_t rows)
{
    int64_t values = 0;
    sieve *block = NULL;
    for (const dti_survivors *lane = job->lanes; lane < job->lanes + job->count; lane++) {
        int32_t place = lane->lane % DTI_LANES;
        if (!block || block->first_lane != lane->lane - place) {
            block = &job->sieves[job->sieve_count++];
            *block = (sieve){.first_lane = lane->lane - place}; /* bin 0 alone, and that left out */
        }
        const uint8_t *first = memchr(lane->survives, 1, DTI_BINS);
        int32_t last = DTI_BINS - 1;
        while (!lane->survives[last])
            last--;
        block->first[place] = (uint8_t)(first - lane->survives);
        block->span[place] = (uint8_t)(last - block->first[place]);
        block->left_out[place] = lane->fullest_ruled_out;
        values += lane->rows;
    }
    if (job->count < LANES_PER_SIEVE * job->sieve_count || values > rows / ROWS_PER_SURVIVOR)
        job->sieve_count = 0;
}

static bool passes(const gathering *job, const uint8_t *codes)
{
    bytes any = {0};
    for (const sieve *block = job->sieves; block < job->sieves + job->sieve_count; block++) {
        bytes bins;
        memcpy(&bins, codes + block->first_lane, sizeof bins);
        any |= (bytes)((bins - block->first <= block->span) & (bins != block->left_out));
    }
    return (((words)any)[0] | ((words)any)[1]) != 0;
}

static void list_tile(const gathering *job, const uint8_t *const *codes, const int32_t *positions,
                      size_t tile)
{
    int32_t found[TILE_ROWS];
    for (dti_survivors *lane = job->lanes; lane < job->lanes + job->count; lane++) {
        size_t count = 0;
        size_t index = (size_t)lane->lane;
#pragma GCC unroll 4
        for (size_t i = 0; i < tile; i++) {
            found[count] = positions[i];
            count += lane->survives[codes[i][index]];
        }
        int32_t place =
            atomic_fetch_add_explicit(&lane->gathered, (int32_t)count, memory_order_relaxed);
        memcpy(lane->positions + place, found, count * sizeof *found);
    }
}

static void gather_range(void *context, int32_t begin, int32_t end, dti_worker *worker)
{
    (void)worker;
    const gathering job = *(const gathering *)context;
    const uint8_t *all = job.bins->codes;
    int64_t stride = job.bins->stride;
    int32_t lowest = job.lanes[0].lane;
    int32_t highest = job.lanes[job.count - 1].lane;
    const uint8_t *codes[TILE_ROWS];
    int32_t positions[TILE_ROWS];
    size_t tile = 0;
    for (int32_t position = begin; position < end; position++) {
        const uint8_t *ahead = all + job.rows[DTI_MIN(position + READ_AHEAD, end - 1)] * stride;
        __builtin_prefetch(ahead + lowest);
        __builtin_prefetch(ahead + highest);
        codes[tile] = all + job.rows[position] * stride;
        if (job.sieve_count == 0 || passes(&job, codes[tile]))
            positions[tile++] = position;
        if (tile == TILE_ROWS || position == end - 1) {
            list_tile(&job, codes, positions, tile);
            tile = 0;
        }
    }
}

void dti_gather(const dti_contest *contest, const dti_bins *bins, dti_survivors *lanes,
                int32_t count, dti_worker *worker)
{
    for (int32_t i = 0; i < count; i++) {
        lanes[i].positions = DTI_SCRATCH(worker, int32_t, lanes[i].rows);
        atomic_init(&lanes[i].gathered, 0);
    }
    dti_worker scope = *worker;
    const dti_samples *samples = &contest->node->samples;
    gathering job = {bins, samples->rows, lanes, count, DTI_SCRATCH(&scope, sieve, count), 0};
    if (dti_stopped(worker))
        return;
    make_sieves(&job, samples->count);
    dti_loop_ranges(&scope, samples->count, RANGE_ROWS, contest->work, gather_range, &job);
}
