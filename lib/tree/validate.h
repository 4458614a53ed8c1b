/* The rules that a tree from outside must keep, for every loader and for the view. */
#ifndef DTREE_TREE_VALIDATE_H
#define DTREE_TREE_VALIDATE_H

#include "tree/records.h"

/* The number of a feature's levels, or -1 if it is numeric. */
typedef int32_t dti_level_count_fn(const void *schema, int32_t feature);

/* One forward pass, which needs neither memory nor the C library. A breach is DT_ERR_FORMAT, and
 * names the node. */
dt_status dti_validate_records(const dti_records *records, dti_level_count_fn *level_count,
                               const void *schema, dt_error *err);

/* DTI_FAIL for code that has no printf. In the text, # stands for the number. */
dt_status dti_refuse(dt_error *err, dt_status status, const char *text, uint32_t number);

static inline int32_t dti_level_count_of(const void *schema, int32_t feature)
{
    const dti_feature *described = &((const dti_schema *)schema)->features[feature];
    return described->categorical ? described->levels.count : -1;
}

/* Checks a tree's four arrays, before dti_tree_finish. */
static inline dt_status dti_tree_validate(const dt_tree *tree, dt_error *err)
{
    dti_records records = {.feature_count = tree->schema.feature_names.count,
                           .class_count = tree->schema.classes.count,
                           .node_count = tree->node_count,
                           .route_count = tree->route_count,
                           .nodes = (const uint8_t *)tree->nodes,
                           .routes = (const uint8_t *)tree->routes,
                           .observed = (const uint8_t *)tree->observed,
                           .estimates = (const uint8_t *)tree->estimates,
                           .host_order = true};
    return dti_validate_records(&records, dti_level_count_of, &tree->schema, err);
}

#endif
