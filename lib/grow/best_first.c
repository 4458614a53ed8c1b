/* Growth under max_leaf_nodes: the bud with the greatest decrease is split next.
 *
 * Ties go to the leftmost, and buds lie left to right in the order of their rows. So the waiting
 * buds are kept in buckets by first row, under a tournament that knows each stretch's greatest
 * decrease; the leftmost that reaches a given decrease is then one descent away. */
#include "grow/grow.h"

#define BUCKET_ROWS 64

typedef struct frontier {
    int32_t size;      /* buckets, a power of two */
    dti_bud **buckets; /* lists */
    double *greatest;  /* stretch 1 is everything, stretch i has the halves 2i and 2i + 1 */
} frontier;

static void update_bucket(const frontier *waiting, int32_t bucket)
{
    int64_t stretch = waiting->size + bucket;
    double *greatest = waiting->greatest;
    greatest[stretch] = DTI_NO_GAIN;
    for (const dti_bud *bud = waiting->buckets[bucket]; bud; bud = bud->next)
        greatest[stretch] = DTI_MAX(greatest[stretch], bud->decrease);
    while ((stretch /= 2) > 0)
        greatest[stretch] = DTI_MAX(greatest[2 * stretch], greatest[2 * stretch + 1]);
}

static void add_bud(const frontier *waiting, dti_bud *bud)
{
    dti_bud **link = &waiting->buckets[bud->begin / BUCKET_ROWS];
    while (*link && (*link)->begin < bud->begin)
        link = &(*link)->next;
    bud->next = *link;
    *link = bud;
    update_bucket(waiting, bud->begin / BUCKET_ROWS);
}

static dti_bud **leftmost_reaching(const frontier *waiting, double decrease)
{
    int64_t stretch = 1;
    while (stretch < waiting->size)
        stretch = 2 * stretch + (waiting->greatest[2 * stretch] < decrease);
    dti_bud **link = &waiting->buckets[stretch - waiting->size];
    while ((*link)->decrease < decrease)
        link = &(*link)->next;
    return link;
}

/* NULL if none is waiting. */
static dti_bud *take_best(const frontier *waiting)
{
    double greatest = waiting->greatest[1];
    if (greatest == DTI_NO_GAIN)
        return NULL;
    double tolerance = (*leftmost_reaching(waiting, greatest))->tolerance;
    dti_bud **link = leftmost_reaching(waiting, greatest - tolerance);
    dti_bud *bud = *link;
    *link = bud->next;
    update_bucket(waiting, bud->begin / BUCKET_ROWS);
    return bud;
}

static void open_buds(const frontier *waiting, dti_bud *buds, bool room_for_more,
                      const dti_worker *leader)
{
    while (buds && !dti_stopped(leader)) {
        dti_bud *bud = buds;
        buds = bud->next;
        dti_worker scope = *leader;
        dti_summary node;
        if (dti_describe_bud(bud, &node, &scope) && room_for_more &&
            dti_choose_split(bud, &node, &scope))
            add_bud(waiting, bud);
        else
            dti_drop_bud(bud, leader);
    }
}

static dti_bud *split_bud(dti_bud *bud, dti_worker scope)
{
    dti_summary node;
    return dti_describe_bud(bud, &node, &scope) ? dti_split_bud(bud, &node, NULL, &scope) : NULL;
}

void dti_grow_best_first(dti_bud *root, const dti_worker *leader)
{
    int64_t rows = root->count;
    int32_t limit = (int32_t)DTI_MIN(root->growth->settings->max_leaf_nodes, rows);
    dti_worker scope = *leader;
    frontier waiting = {.size = 2 << dti_exponent(1 + root->count / (double)BUCKET_ROWS)};
    waiting.buckets = DTI_SCRATCH(&scope, dti_bud *, waiting.size);
    waiting.greatest = DTI_SCRATCH(&scope, double, 2 * (int64_t)waiting.size);
    if (dti_stopped(leader))
        return;
    for (int32_t bucket = 0; bucket < waiting.size; bucket++) {
        waiting.buckets[bucket] = NULL;
        waiting.greatest[bucket] = waiting.greatest[waiting.size + bucket] = DTI_NO_GAIN;
    }

    int32_t leaves = 1;
    int64_t reported = 0;
    open_buds(&waiting, root, leaves < limit, &scope);
    for (dti_bud *bud = NULL; !dti_stopped(leader) && (bud = take_best(&waiting));) {
        if (bud->split.branches - 1 <= limit - leaves) {
            leaves += bud->split.branches - 1;
            open_buds(&waiting, split_bud(bud, scope), leaves < limit, &scope);
            dti_add_progress(leader, rows * leaves / limit - reported);
            reported = rows * leaves / limit;
            dti_report_progress(leader);
        }
        dti_drop_bud(bud, leader);
    }
    dti_add_progress(leader, rows - reported);
}
