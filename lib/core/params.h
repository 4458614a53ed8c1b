/* The parameters of a fit. One table in params_table.c describes them all. */
#ifndef DTREE_CORE_PARAMS_H
#define DTREE_CORE_PARAMS_H

#include "core/heap.h"

enum dti_algorithm { DTI_CART, DTI_ID3, DTI_C45 };
enum dti_criterion { DTI_GINI, DTI_ENTROPY, DTI_GAIN_RATIO, DTI_SQUARED_ERROR, DTI_POISSON };
enum dti_categorical_split { DTI_BINARY, DTI_MULTIWAY };
enum dti_prune { DTI_PRUNE_NONE, DTI_PRUNE_ERROR, DTI_PRUNE_CV, DTI_PRUNE_CV_1SE };
enum dti_leaf_tie { DTI_TIE_PARENT, DTI_TIE_FIRST };
enum dti_split_tie { DTI_SPLIT_FIRST, DTI_SPLIT_MARGIN };
enum dti_search { DTI_GREEDY, DTI_OPTIMAL };
enum dti_class_weight { DTI_UNWEIGHTED, DTI_BALANCED };

/* The words that a numeric parameter may take in place of a number. */
#define DTI_NO_LIMIT INT32_MAX
#define DTI_FEATURES_SQRT (-1)
#define DTI_FEATURES_LOG2 (-2)
#define DTI_SMOOTHING_CV (-1)

/* The values in force: presets and defaults stand in for whatever is unset. */
typedef struct dti_settings {
    int32_t algorithm, criterion, categorical_split, prune, leaf_tie, split_tie, class_weight;
    int32_t search, tune, cv_folds, threads;
    int32_t max_depth, max_leaf_nodes;          /* or DTI_NO_LIMIT */
    double min_samples_split, min_samples_leaf; /* rows, or below 1 a share of them */
    double max_features; /* a count, a share below 1, DTI_FEATURES_*, or DTI_NO_LIMIT */
    double min_weight_fraction_leaf, min_impurity_decrease, ccp_alpha;
    double smoothing; /* or DTI_SMOOTHING_CV, which no fitted tree has */
    double time_limit;
    uint64_t seed;
} dti_settings;

/* Numbers attached to names, in byte order of the names. */
typedef struct dti_named_numbers {
    int32_t count;
    struct dti_named_number {
        char *name;
        double value;
    } * items;
} dti_named_numbers;

struct dt_params {
    dti_heap heap;
    dti_settings settings;
    uint64_t set; /* one bit per row of the table: the host chose this value */
    dti_named_numbers class_weights, monotonic;
    dt_progress_fn progress;
    void *progress_context;
};

/* The defaults, with malloc. It owns no memory, so it needs no release. */
dt_params dti_default_params(void);

/* Whether the host chose this parameter's value. */
bool dti_params_is_set(const dt_params *p, const char *name);

/* The settings for one task: an unset criterion is squared_error in regression. A setting that
 * does not fit the task is an error. */
dt_status dti_params_resolve(dti_settings *out, const dt_params *p, bool regression, dt_error *err);

/* Makes *out, which may lie inside another handle, a copy of p with a heap of its own on the given
 * allocator; dti_heap_release(&out->heap) ends it. On failure it owns no memory. */
dt_status dti_params_copy(dt_params *out, const dt_params *p, const dt_allocator *allocator,
                          dt_error *err);

/* Turns a copy into what a tree keeps, whether fitted or loaded: every stored parameter is set to
 * its value for the task, so that no later default can change it, while threads is unset and the
 * progress callback is gone. It fails as dti_params_resolve does. */
dt_status dti_params_pin(dt_params *p, bool regression, dt_error *err);

/* The name of the index-th parameter that a model stores (see dti_param), or NULL after the
 * last. Its value is written as text that dt_params_set accepts. */
const char *dti_params_stored(const dt_params *p, int32_t index, char value[DT_VALUE_SIZE]);

#endif
