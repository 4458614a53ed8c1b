/* The one description of what a row must satisfy to pass from a node's parent to the node. */
#ifndef DTREE_IO_CONDITION_H
#define DTREE_IO_CONDITION_H

#include "io/sink.h"
#include "tree/tree.h"

typedef enum dti_test {
    DTI_AT_MOST,
    DTI_ABOVE,
    DTI_AMONG,
    DTI_IS_PRESENT,
    DTI_IS_MISSING,
    DTI_IS_NOTHING /* a branch that no value takes, in an edited model */
} dti_test;

typedef struct dti_condition {
    dti_test test;
    int32_t feature;
    double threshold;
    const int32_t *levels; /* DTI_AMONG: in rising order */
    int32_t level_count;
    bool takes_missing; /* missing values and unseen levels come here too */
    bool saw_missing;   /* some did in training, so a reader should be told */
} dti_condition;

/* The levels of all routes, grouped by the child that they lead to, so that describing every
 * branch of a wide split takes linear time. */
typedef struct dti_conditions {
    const dt_tree *tree;
    int32_t *levels;
    int32_t *starts; /* a node's levels run from starts[node] to starts[node + 1] */
} dti_conditions;

dt_status dti_conditions_init(dti_conditions *out, dti_heap *heap, const dt_tree *tree,
                              dt_error *err);

/* For any node but the root. */
dti_condition dti_condition_of(const dti_conditions *conditions, int32_t node);

/* In words, such as `job in {a, b}` or `x <= 3 or missing`. */
void dti_put_condition(dti_sink *sink, const dti_schema *schema, const dti_condition *condition);

/* A name for a reader: escaped, and quoted if it could be mistaken for the text around it. */
void dti_put_name(dti_sink *sink, const char *name);

#endif
