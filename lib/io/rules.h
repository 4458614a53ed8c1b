/* The three parts of the rules export: which leaves merge (rules_merge.c), what a path asks of each
 * feature (rules_path.c), and the sentences (rules.c). */
#ifndef DTREE_IO_RULES_H
#define DTREE_IO_RULES_H

#include "io/condition.h"

/* Siblings whose leaves all predict one value form a group. Any other node is a group by itself. */
typedef struct dti_group {
    double prediction;   /* the class or value of every leaf below; NaN if they differ */
    int32_t first, next; /* the group's lowest node, and the member after this one or 0 */
} dti_group;

/* One for each node, or NULL if memory runs out. */
dti_group *dti_group_nodes(dti_heap *heap, const dt_tree *tree);

/* The values of one feature that can follow a path. */
typedef struct dti_range {
    double above, at_most; /* a number; an infinite bound is no bound */
    int32_t begin, end;    /* a category: a slice of its dti_level_order */
    bool asked, takes_missing, saw_missing;
} dti_range;

/* Narrowing a slice only swaps levels inside it, so going back up has nothing to undo here. A slice
 * that takes missing values runs to the last level, so what it excludes is a slice too. */
typedef struct dti_level_order {
    int32_t *levels, *positions;
} dti_level_order;

typedef struct dti_rule_path {
    dti_conditions conditions;
    const dti_group *groups;
    dti_range *ranges;       /* by feature */
    dti_level_order *orders; /* by feature */
    dti_range *replaced;     /* by depth: the range before that step */
    int32_t *asked;          /* features, in the order of their first questions */
    int32_t asked_count;
    int32_t *sorted; /* room for any feature's levels */
} dti_rule_path;

/* The path starts at the root. */
dt_status dti_path_init(dti_rule_path *out, dti_heap *heap, const dt_tree *tree, dt_error *err);

/* Steps down into the group that starts at a node, and says whether any row can follow. */
bool dti_path_enter(dti_rule_path *path, int32_t node);
void dti_path_leave(dti_rule_path *path, int32_t node);

/* A slice of a feature's levels, in rising order. It lasts until the next call. */
const int32_t *dti_path_levels(const dti_rule_path *path, int32_t feature, int32_t begin,
                               int32_t end);

static inline bool dti_range_has_values(const dti_range *range, const dti_feature *feature)
{
    return feature->categorical ? range->begin < range->end : range->above < range->at_most;
}

#endif
