/* A tree while it grows. A bud is a node that has its rows but not yet its question. Opening one
 * records its figures and finds its best split; splitting it makes its children's buds. Buds share
 * nothing that changes, so they can be taken in any order, on any thread. */
#ifndef DTREE_GROW_BUD_H
#define DTREE_GROW_BUD_H

#include "binned/histogram.h"
#include "core/team.h"
#include "grow/prepared.h"
#include "grow/training.h"
#include "sorted/table.h"
#include "split/contest.h"
#include "tree/tree.h"

/* Nodes get their numbers only when growth is over. */
typedef struct dti_grown {
    dti_node node;
    struct dti_grown *children;
    dti_route *routes;
    double *observed;
} dti_grown;

/* What one worker has added to the tree. */
typedef struct dti_store {
    _Alignas(DTI_VECTOR_BYTES) dti_heap heap;
    dti_chunk no_chunk;
    dti_worker arena; /* scratch memory that is never given back */
    struct dti_bud *spare_buds;
    int64_t nodes, routes;
} dti_store;

typedef struct dti_growth {
    const dti_prepared *prepared;
    const dti_features *features; /* the prepared data's */
    const dti_training *training;
    const dti_settings *settings;
    dti_store *stores; /* by worker */
} dti_growth;

typedef struct dti_bud {
    dti_task task;
    struct dti_bud *next;
    const dti_growth *growth;
    dti_grown *grown;
    int32_t begin, count, depth;
    uint64_t seed;
    dti_frame frame;
    double target_unit; /* its samples' targets are in this unit: 1, unless they are minute */

    /* Its rows are indexed by at most one of these; see index.h. */
    int64_t *histogram;
    dti_table table;
    struct dti_shared_table *table_owner;

    dti_candidate split;
    double decrease, tolerance; /* as shares of the whole tree's weight */
} dti_bud;

static inline dti_samples dti_bud_samples(const dti_bud *bud)
{
    return dti_slice(&bud->growth->training->samples, bud->begin, bud->count);
}

/* An impurity or a gain of the bud's samples, in the dataset's units. */
static inline double dti_in_true_units(const dti_bud *bud, double impurity)
{
    bool squared = bud->growth->settings->criterion == DTI_SQUARED_ERROR;
    return impurity * bud->target_unit * (squared ? bud->target_unit : 1);
}

/* Makes `count` adjacent nodes. NULL if the team has stopped. */
dti_grown *dti_new_nodes(const dti_growth *growth, int32_t count, const dti_worker *worker);

/* NULL if the team has stopped. */
dti_bud *dti_new_bud(const dti_growth *growth, dti_grown *grown, const dti_worker *worker);
void dti_drop_bud(dti_bud *bud, const dti_worker *worker);

/* False if the bud is a leaf whatever its features hold. */
bool dti_may_split(const dti_bud *bud);

/* Fills *node from the worker's scratch, and records the bud's figures. Returns true, with the node
 * ready for scoring, unless it is a leaf whatever its features hold. */
bool dti_describe_bud(dti_bud *bud, dti_summary *node, dti_worker *worker);

/* Enters every feature that takes part in an open contest. The bud must have an index. */
void dti_enter_features(dti_contest *contest, dti_bud *bud, const dti_worker *worker);

/* Returns true if it finds a split that is worth making. */
bool dti_choose_split(dti_bud *bud, const dti_summary *node, const dti_worker *worker);

/* Makes the chosen split. Returns the children in front of the list `rest`, the largest last. */
dti_bud *dti_split_bud(dti_bud *bud, const dti_summary *node, dti_bud *rest,
                       const dti_worker *worker);

#endif
