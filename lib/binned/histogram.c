#include "binned/histogram.h"

#include "core/team.h"

/* Threads that share a pass each count at least this many rows into cells of their own. */
#define SHARED_ROWS 16384
#define RANGES_PER_THREAD 4

typedef struct counting {
    const dti_histogram *histogram;
    const dti_samples *samples;
    int32_t sign;
    bool fresh; /* the cells are still unset */
    int32_t ranges;
} counting;

static int32_t label_at(const dti_samples *samples, int32_t position)
{
    return samples->labels ? samples->labels[position] : 0;
}

static void count_part(void *context, int32_t item, dti_worker *worker)
{
    const counting *job = context;
    const dti_histogram *histogram = job->histogram;
    int32_t first_lane = item / job->ranges * DTI_PASS_LANES;
    int32_t lanes = DTI_MIN(histogram->features->binnable - first_lane, DTI_PASS_LANES);
    int32_t size = dti_blocks(lanes) * (int32_t)dti_block_size(histogram->frame->words);
    int64_t range = item % job->ranges;
    int32_t range_begin = (int32_t)(job->samples->count * range / job->ranges);
    int32_t range_end = (int32_t)(job->samples->count * (range + 1) / job->ranges);
    dti_samples rows = dti_slice(job->samples, range_begin, range_end - range_begin);
    int64_t *own = job->ranges > 1 ? DTI_SCRATCH(worker, int64_t, size) : NULL;
    dti_count_fn *count = DTI_PICK_NARROW_KERNEL(dti_count_rows, histogram->features->isa);

    for (int32_t begin = 0, end = 0; begin < rows.count && !dti_stopped(worker); begin = end) {
        end = dti_class_end(&rows, begin);
        dti_samples one_class = dti_slice(&rows, begin, end - begin);
        int64_t *cells = dti_lane_cells(histogram, label_at(&rows, begin), first_lane);
        if (own || job->fresh)
            memset(own ? own : cells, 0, (size_t)size * sizeof *cells);
        count(own ? own : cells, histogram, first_lane, &one_class, job->sign);
        if (own) {
            dti_lock(worker);
            dti_add_words(cells, own, size);
            dti_unlock(worker);
        }
    }
}

static void count_rows(counting job, const dti_worker *worker)
{
    const dti_histogram *histogram = job.histogram;
    const dti_samples *samples = job.samples;
    int32_t passes = (histogram->features->binnable + DTI_PASS_LANES - 1) / DTI_PASS_LANES;
    int64_t work = (int64_t)samples->count * histogram->features->binnable;
    int32_t wanted =
        dti_shares(worker, work) ? RANGES_PER_THREAD * dti_team_size(worker) / passes : 1;
    job.ranges = DTI_MAX(DTI_MIN(wanted, samples->count / SHARED_ROWS), 1);
    size_t size = (size_t)dti_class_size(histogram->features, histogram->frame->words);
    for (int32_t begin = 0; job.fresh && job.ranges > 1 && begin < samples->count;
         begin = dti_class_end(samples, begin))
        memset(dti_lane_cells(histogram, label_at(samples, begin), 0), 0, size * sizeof(int64_t));
    dti_loop(worker, passes * job.ranges, work, count_part, &job);
}

void dti_fill_histogram(const dti_histogram *histogram, const dti_samples *samples,
                        const dti_worker *worker)
{
    count_rows((counting){histogram, samples, .sign = 1, .fresh = true}, worker);
}

void dti_remove_rows(const dti_histogram *histogram, const dti_samples *samples,
                     const dti_worker *worker)
{
    count_rows((counting){histogram, samples, .sign = -1}, worker);
}

void dti_subtract_histogram(const dti_histogram *histogram, const int64_t *cells,
                            const dti_samples *samples)
{
    int64_t size = dti_class_size(histogram->features, histogram->frame->words);
    for (int32_t begin = 0; begin < samples->count; begin = dti_class_end(samples, begin)) {
        int64_t first = label_at(samples, begin) * size;
        for (int64_t line = first; line < first + size; line += DTI_LANES)
            dti_subtract_words(histogram->cells + line, histogram->cells + line, cells + line,
                               DTI_LANES);
    }
}

DTI_INLINE void read_bins(dti_shape shape, const dti_groups *groups, const dti_histogram *histogram,
                          const dti_summary *node, int32_t lane)
{
    for (int64_t slot = 0; slot < DTI_MAX(shape.slots, 1); slot++) {
        const int64_t *cells =
            dti_lane_cells(histogram, shape.slots ? dti_slot_class(node, (int32_t)slot) : 0, lane);
        for (int32_t group = 0; group <= groups->count; group++) {
            int64_t bin = group < groups->count ? group : DTI_MISSING_BIN;
            const int64_t *cell = cells + bin * DTI_LANES * shape.words;
            int64_t *tally = dti_group_tally(groups, group);
            dti_add_words(tally, cell, shape.words);
            if (shape.slots > 0)
                dti_add_words(tally + (1 + slot) * shape.words, cell, shape.words);
        }
    }
}

void dti_read_bins(dti_groups *groups, const dti_histogram *histogram, const dti_summary *node,
                   int32_t lane, dti_worker *worker)
{
    dti_reserve_groups(groups, node, histogram->bins->lanes[lane].count, worker);
    groups->count = histogram->bins->lanes[lane].count;
    if (!dti_stopped(worker))
        DTI_WITH_SHAPE(node->shape, read_bins, groups, histogram, node, lane);
}

void dti_drop_empty_groups(dti_groups *groups, const dti_summary *node)
{
    int32_t kept = 0;
    for (int32_t group = 0; group <= groups->count; group++) {
        memmove(dti_group_tally(groups, kept), dti_group_tally(groups, group),
                (size_t)groups->length * sizeof *groups->tallies);
        if (group < groups->count && dti_group_rows(node, groups, kept) > 0)
            groups->levels[kept++] = group;
    }
    groups->count = kept;
}
