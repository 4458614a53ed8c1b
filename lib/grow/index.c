#include "grow/index.h"

/* A sorted table belongs to all the buds that have a part of it. */
typedef struct dti_shared_table {
    _Atomic int32_t users;
    _Alignas(DTI_VECTOR_BYTES) int32_t entries[];
} dti_shared_table;

/* Times per value, in visits to a sorted table: to sort it, and to refine it. */
#define SORT_COST 6.0
#define REFINE_COST 14.0

/* A table's lines are as long for few features as for many. */
#define FEWEST_LANES_PAID_FOR 12

/* A table of this many rows still works mostly in the second-level cache. */
#define CACHED_ROWS 4096

/* One of this many works from main memory, at half the speed. */
#define UNCACHED_ROWS 100000

/* A histogram needs this many rows for each of a lane's words to repay its fixed cost. */
#define ROWS_PER_WORD 2

/* With this few levels to go, a sort is not repaid. */
#define SHALLOW_LEVELS 3

/* About how many more levels of the tree will be searched, this one included. */
static double levels_left(const dti_growth *growth, int32_t rows, int32_t depth)
{
    const dti_settings *settings = growth->settings;
    double leaves = (double)rows / growth->training->min_split_rows;
    if (settings->max_leaf_nodes != DTI_NO_LIMIT)
        leaves = DTI_MIN(leaves,
                         (double)settings->max_leaf_nodes * rows / growth->training->samples.count);
    return DTI_MIN(dti_exponent(leaves + 1) + 1, settings->max_depth - depth);
}

bool dti_suits_bins(const dti_prepared *prepared, const dti_settings *settings, int32_t rows,
                    bool shallow)
{
    const dti_features *features = &prepared->features;
    const dti_strategy *strategy = &prepared->strategy;
    /* Only a sorted table can count the distinct values that C4.5 charges for. */
    if (features->binnable == 0 || (dti_charges_for_cuts(settings) && features->numeric > 0))
        return false;
    if (strategy->path == DTI_SORTED_BELOW)
        return rows >= strategy->switch_rows;
    if (strategy->path != DTI_BY_COST)
        return strategy->path == DTI_ALWAYS_BINNED;
    const dt_dataset *data = features->data;
    int64_t words =
        data->targets ? DTI_MOST_WORDS : data->schema.classes.count * (data->weights ? 2 : 1);
    return rows >= words * DTI_BINS * ROWS_PER_WORD && (shallow || rows >= CACHED_ROWS);
}

int64_t dti_most_refined(const dti_bud *bud)
{
    const dti_growth *growth = bud->growth;
    if (growth->prepared->strategy.path != DTI_BY_COST)
        return INT64_MAX;
    double levels = DTI_MIN(levels_left(growth, bud->count, bud->depth), 6);
    double lanes = growth->features->numeric;
    double sorted_cost = SORT_COST * lanes + levels * DTI_MAX(lanes, FEWEST_LANES_PAID_FOR);
    sorted_cost *= bud->count > UNCACHED_ROWS ? 2 : 1;
    return (int64_t)(bud->count * sorted_cost / (REFINE_COST * levels));
}

void dti_drop_index(dti_bud *bud, const dti_worker *worker)
{
    dti_shared_free(worker, bud->histogram);
    if (bud->table_owner && --bud->table_owner->users == 0)
        dti_shared_free(worker, bud->table_owner);
    bud->histogram = NULL;
    bud->table_owner = NULL;
}

void dti_sort_bud(dti_bud *bud, const dti_worker *worker)
{
    dti_drop_index(bud, worker);
    const dti_features *features = bud->growth->features;
    if (features->numeric == 0)
        return;
    const dti_table *presorted = &bud->growth->prepared->sorted;
    bool is_presorted = presorted->entries && bud->depth == 0;
    int64_t size =
        dti_table_size(features, is_presorted ? features->data->rows : bud->count) + DTI_LANES;
    bud->table_owner = dti_shared_alloc(worker, size, sizeof(int32_t));
    if (!bud->table_owner)
        return;
    atomic_init(&bud->table_owner->users, 1);
    dti_samples samples = dti_bud_samples(bud);
    int32_t *entries = bud->table_owner->entries;
    bud->table = is_presorted ? dti_select_table(entries, presorted, features, &samples, worker)
                              : dti_sort_table(entries, features, &samples, worker);
}

static void count_bud(dti_bud *bud, const dti_worker *worker)
{
    const dti_growth *growth = bud->growth;
    int64_t size = dti_class_size(growth->features, bud->frame.words);
    bud->histogram = dti_shared_alloc(worker, size * DTI_MAX(growth->training->rules.classes, 1),
                                      sizeof(int64_t));
    dti_histogram histogram = dti_bud_histogram(bud);
    dti_samples samples = dti_bud_samples(bud);
    if (bud->histogram)
        dti_fill_histogram(&histogram, &samples, worker);
}

static bool wants_histogram(const dti_bud *bud)
{
    const dti_growth *growth = bud->growth;
    return growth->prepared->bins.codes && dti_may_split(bud) &&
           dti_suits_bins(growth->prepared, growth->settings, bud->count,
                          levels_left(growth, bud->count, bud->depth) <= SHALLOW_LEVELS);
}

void dti_ensure_index(dti_bud *bud, const dti_worker *worker)
{
    if (bud->histogram || bud->table_owner)
        return;
    if (wants_histogram(bud))
        count_bud(bud, worker);
    else
        dti_sort_bud(bud, worker);
}

/* The largest child gets the parent's histogram less its siblings, if that is less to count. */
static void bequeath_histogram(dti_bud *parent, dti_bud *children, dti_bud *largest,
                               const dti_worker *worker)
{
    if (!wants_histogram(largest) || largest->count < parent->count / 2)
        return;
    dti_histogram histogram = dti_bud_histogram(parent);
    for (dti_bud *child = children; child != largest && !dti_stopped(worker); child = child->next) {
        dti_samples samples = dti_bud_samples(child);
        if (!wants_histogram(child)) {
            dti_remove_rows(&histogram, &samples, worker);
            continue;
        }
        count_bud(child, worker);
        if (!dti_stopped(worker))
            dti_subtract_histogram(&histogram, child->histogram, &samples);
    }
    largest->histogram = parent->histogram;
    parent->histogram = NULL;
}

void dti_bequeath_index(dti_bud *parent, const dti_division *division, dti_bud *children,
                        const dti_worker *worker)
{
    int32_t heirs = 0;
    dti_bud *child = children;
    for (int32_t branch = 0; branch < division->branches; branch++) {
        child = branch == 0 ? children : child->next;
        if (parent->table_owner && dti_may_split(child)) {
            child->table = dti_table_from(&parent->table, child->begin - parent->begin);
            child->table_owner = parent->table_owner;
            heirs++;
        }
    }
    if (parent->histogram)
        bequeath_histogram(parent, children, child, worker);
    if (heirs == 0)
        return;
    dti_divide_table(&parent->table, parent->growth->features, division, worker);
    if (heirs > 1)
        parent->table_owner->users += heirs - 1;
    parent->table_owner = NULL;
}
