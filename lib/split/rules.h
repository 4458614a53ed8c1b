/* What makes a split legal and the best, worked out once for a fit. */
#ifndef DTREE_SPLIT_RULES_H
#define DTREE_SPLIT_RULES_H

#include <stdbool.h>
#include <stdint.h>

typedef struct dti_rules {
    int32_t criterion;
    int32_t classes; /* 0 in regression */
    bool multiway;
    bool one_level; /* a category is asked about one level against the rest */
    int32_t min_leaf_rows;
    double min_leaf_weight;
    const int8_t *monotonic; /* by feature: 1, -1 or 0 */

    bool c45;
    bool charges_for_cuts;   /* c45, with gains in bits */
    int32_t classes_present; /* in the training rows */
    const bool *out_of_mean; /* by feature, under c45: too many levels to count in the mean gain */
} dti_rules;

#endif
