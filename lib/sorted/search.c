/* A kernel rates every cut of a block, and only the few with the highest ratings are scored. */
#include "sorted/search.h"

#include "core/team.h"
#include "sorted/sweep.h"
#include "split/scan.h"

#include <math.h>

/* Lanes take turns over this many lines, which then stay in the cache. More than a few lanes also
 * keep their tallies up to date as they go, rather than each reading the lines again later. */
#define WALK_TILE 256
#define FEW_LANES 3

/* How far under the top rating, as a share of it, the best gain is first looked for. */
#define LIKELY_SHORTFALL 2e-4F

typedef struct searching {
    dti_contest *contest;
    const dti_table *table;
    dti_sweep sweep;
} searching;

/* The exact scan of one lane. */
typedef struct walk {
    dti_scan scan;
    const dti_gauge *gauge;
    const int32_t *entries;
    const float *ratings;
    float hope;      /* cuts rated lower are passed over for now */
    int32_t tallied; /* lines */
    int32_t cuts;
} walk;

DTI_INLINE void tally_lines(dti_shape shape, const walk *lane, int64_t *tally, int32_t begin,
                            int32_t end)
{
    const dti_summary *node = lane->scan.contest->node;
    if (shape.words == 1 && shape.slots == 2) {
        int32_t second_class = 0;
        for (int64_t line = begin; line < end; line++)
            second_class += (lane->entries[line * DTI_LANES] & DTI_POSITION) >= node->slot_end[0];
        dti_add_words(tally, (int64_t[]){end - begin, end - begin - second_class, second_class}, 3);
        return;
    }
    for (int64_t line = begin; line < end; line++)
        dti_tally_row(shape, node, tally, lane->entries[line * DTI_LANES] & DTI_POSITION);
}

static void tally_between(const walk *lane, int64_t *tally, int32_t begin, int32_t end)
{
    DTI_WITH_SHAPE(lane->scan.contest->node->shape, tally_lines, lane, tally, begin, end);
}

/* Brings the left tally up to a line, from whichever end is nearer. */
static void advance(walk *lane, int32_t line)
{
    const dti_scan *scan = &lane->scan;
    const dti_summary *node = scan->contest->node;
    if (line - lane->tallied <= node->samples.count - line + WALK_TILE) {
        tally_between(lane, scan->left, lane->tallied, line);
    } else {
        int32_t length = dti_tally_length(node->shape);
        memset(scan->left, 0, (size_t)length * sizeof *scan->left);
        tally_between(lane, scan->left, line, node->samples.count);
        dti_subtract_words(scan->left, node->total, scan->left, length);
    }
    lane->tallied = line;
}

static void walk_lines(walk *lane, int32_t begin, int32_t end)
{
    float least = DTI_MAX(lane->hope, dti_least_rating(lane->gauge, lane->scan.floor));
    for (int32_t line = begin; line < end; line++) {
        if (lane->ratings[(int64_t)line * DTI_LANES] < least)
            continue;
        advance(lane, line);
        dti_try_cut(&lane->scan, (dti_cut){.rank = line});
        least = DTI_MAX(least, dti_least_rating(lane->gauge, lane->scan.floor));
    }
}

/* Without weights the kernel knows exactly which cuts are legal. */
static void count_cuts(walk *lane, int32_t begin, int32_t end)
{
    bool weighted = lane->scan.contest->node->shape.words > 1;
    for (int32_t line = begin; line < end; line++) {
        bool legal = lane->ratings[(int64_t)line * DTI_LANES] >= 0;
        if (weighted && legal) {
            advance(lane, line);
            legal = dti_cut_is_large_enough(&lane->scan, 2);
        }
        lane->cuts += legal;
    }
}

typedef struct rated_block {
    const searching *job;
    int32_t first_lane, lanes;
    const int32_t *entries;
    const float *ratings; /* line 0 is each lane's top */
} rated_block;

static void begin_walk(walk *lane, const rated_block *block, int32_t index, dti_worker *worker)
{
    int32_t rows = block->job->sweep.rows;
    dti_begin_scan(&lane->scan, block->job->contest, block->first_lane + index, worker);
    lane->gauge = &block->job->sweep.gauge;
    lane->entries = block->entries + index;
    lane->ratings = block->ratings + index;
    lane->tallied = lane->cuts = 0;
    int32_t present = rows;
    while (present > 0 && lane->entries[(int64_t)(present - 1) * DTI_LANES] & DTI_NO_VALUE)
        present--;
    if (present < rows && !dti_stopped(worker))
        tally_between(lane, lane->scan.missing, present, rows);
}

typedef void visit_fn(walk *lane, int32_t begin, int32_t end);

static void take_turns(walk *walks, int32_t count, int32_t rows, visit_fn *visit)
{
    for (int32_t begin = 1; begin < rows && count > 0; begin += WALK_TILE) {
        int32_t end = DTI_MIN(begin + WALK_TILE, rows);
        for (int32_t i = 0; i < count; i++) {
            visit(&walks[i], begin, end);
            if (end < rows && count > FEW_LANES)
                advance(&walks[i], end);
        }
    }
}

/* The rating under which a lane's cuts are passed over at first: a little under the top rating of
 * the block, or of the lane if it has a floor of its own. */
static void set_hopes(const rated_block *block, float *hopes)
{
    const dti_contest *contest = block->job->contest;
    float top = DTI_ILLEGAL;
    for (int32_t i = 0; i < block->lanes; i++)
        if (dti_takes_part(contest, block->first_lane + i))
            top = DTI_MAX(top, block->ratings[i]);
    for (int32_t i = 0; i < block->lanes; i++) {
        float hope = (contest->by_feature ? block->ratings[i] : top) * (1 - LIKELY_SHORTFALL);
        hopes[i] = DTI_MAX(hope - 2 * block->job->sweep.gauge.margin, 0);
    }
}

static float least_rating(const rated_block *block, int32_t lane, const dti_worker *worker)
{
    const dti_contest *contest = block->job->contest;
    int32_t feature = contest->features->feature_at[block->first_lane + lane];
    return dti_least_rating(&block->job->sweep.gauge, dti_floor(contest, feature, worker));
}

/* Scores the cuts whose ratings reach both the floor and the lane's hope. */
static void score_block(const rated_block *block, const float *hopes, dti_worker scope)
{
    dti_contest *contest = block->job->contest;
    int32_t rows = block->job->sweep.rows;
    walk walks[DTI_LANES];
    int32_t count = 0;
    for (int32_t i = 0; i < block->lanes; i++) {
        if (block->ratings[i] < hopes[i] || !dti_takes_part(contest, block->first_lane + i))
            continue;
        if (dti_out_of_reach(contest, contest->features->feature_at[block->first_lane + i]))
            break;
        if (block->ratings[i] < least_rating(block, i, &scope))
            continue;
        begin_walk(&walks[count], block, i, &scope);
        walks[count].hope = hopes[i];
        if (dti_stopped(&scope))
            return;
        /* In a small node each lane finishes at once, so that a perfect split ends the search. */
        if (rows > WALK_TILE) {
            count++;
            continue;
        }
        walk_lines(&walks[0], 1, rows);
        dti_end_scan(&walks[0].scan);
    }
    take_turns(walks, count, rows, walk_lines);
    for (int32_t i = 0; i < count; i++)
        dti_end_scan(&walks[i].scan);
}

/* Where a floor has not come up to its hope, what was passed over is scored after all. */
static void score_hopefully(const rated_block *block, const dti_worker *worker)
{
    float hopes[DTI_LANES] = {0};
    set_hopes(block, hopes);
    score_block(block, hopes, *worker);
    bool by_feature = block->job->contest->by_feature;
    bool any_dashed = false;
    for (int32_t i = 0; i < block->lanes && (i == 0 || by_feature || any_dashed); i++) {
        bool dashed = least_rating(block, i, worker) < hopes[i];
        hopes[i] = dashed ? 0 : INFINITY;
        any_dashed |= dashed;
    }
    if (any_dashed)
        score_block(block, hopes, *worker);
}

static void count_block_cuts(const rated_block *block, dti_worker scope)
{
    walk walks[DTI_LANES];
    for (int32_t i = 0; i < block->lanes; i++)
        begin_walk(&walks[i], block, i, &scope);
    if (dti_stopped(&scope))
        return;
    take_turns(walks, block->lanes, block->job->sweep.rows, count_cuts);
    for (int32_t i = 0; i < block->lanes; i++)
        block->job->contest->cuts[walks[i].scan.leader.feature] = walks[i].cuts;
}

static void search_block(void *context, int32_t index, dti_worker *worker)
{
    const searching *job = context;
    const dti_contest *contest = job->contest;
    const dti_features *features = contest->features;
    int32_t first_lane = index * DTI_LANES;
    int32_t *entries = dti_table_block(job->table, index);
    dti_lists lists = {.entries = entries,
                       .lines = job->sweep.rows,
                       .lanes = dti_lanes_in_block(features->numeric, index)};
    if (entries[0] == DTI_BARREN || !dti_any_takes_part(contest, first_lane, lists.lanes) ||
        dti_out_of_reach(contest, features->feature_at[first_lane]))
        return;
    dti_rate_lists(&lists, &job->sweep, features->isa, worker);
    if (dti_stopped(worker))
        return;
    bool any_legal = false;
    for (int32_t lane = 0; lane < lists.lanes; lane++)
        any_legal |= lists.ratings[lane] >= 0;
    if (!any_legal) {
        /* Sides only shrink further down, and only C4.5's limits shrink with them. */
        if (!contest->rules->c45)
            entries[0] = DTI_BARREN;
        return;
    }
    rated_block block = {job, first_lane, lists.lanes, entries, lists.ratings};
    score_hopefully(&block, worker);
    if (contest->rules->charges_for_cuts)
        count_block_cuts(&block, *worker);
}

void dti_search_sorted(dti_contest *contest, const dti_table *table, const dti_worker *worker)
{
    dti_worker scope = *worker;
    searching job;
    job.contest = contest;
    job.table = table;
    dti_prepare_sweep(&job.sweep, contest, &scope);
    dti_loop(&scope, dti_blocks(contest->features->numeric), contest->work, search_block, &job);
}

void dti_apply_sorted(const dti_contest *contest, const dti_table *table,
                      const dti_candidate *winner, int32_t *branch_of, double neighbours[2])
{
    const dti_samples *samples = &contest->node->samples;
    int32_t lane = contest->features->lane_of[winner->feature];
    const int32_t *entries = dti_table_block(table, lane / DTI_LANES) + lane % DTI_LANES;
    int64_t cut = winner->cut.rank;
    int64_t right_end = samples->count - (winner->missing_left ? winner->missing_rows : 0);
    for (int64_t line = 0; line < samples->count; line++)
        branch_of[entries[line * DTI_LANES] & DTI_POSITION] = line >= cut && line < right_end;
    for (int32_t side = 0; side < 2; side++) {
        int32_t row = samples->rows[entries[(cut - 1 + side) * DTI_LANES] & DTI_POSITION];
        neighbours[side] = dti_column_value(dti_lane_column(contest->features, lane), row);
    }
}
