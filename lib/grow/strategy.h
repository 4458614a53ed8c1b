/* How the engine goes about its work. No field changes the tree, only the time that it takes;
 * tests set them to force each path. */
#ifndef DTREE_GROW_STRATEGY_H
#define DTREE_GROW_STRATEGY_H

#include "core/cpu.h"
#include "dtree.h"

typedef enum dti_search_path {
    DTI_BY_COST,       /* bins for large nodes, sorted columns for small ones */
    DTI_ALWAYS_BINNED, /* bins and refinement down to the leaves */
    DTI_ALWAYS_SORTED, /* sorted columns from the root */
    DTI_SORTED_BELOW   /* sorted columns in nodes of fewer than switch_rows rows */
} dti_search_path;

typedef struct dti_strategy {
    dti_isa isa;
    dti_search_path path;
    int32_t switch_rows;
    int32_t max_bins;        /* 2 to 255 value bins a feature; 0 for the default */
    int32_t min_thread_work; /* the least values worth a thread; 0 for the default, 1 for any */
} dti_strategy;

/* dt_fit is this with the best instruction set and every other field zero. */
dt_status dti_fit(dt_tree **out, const dt_dataset *d, const dt_params *p,
                  const dti_strategy *strategy, dt_error *err);

#endif
