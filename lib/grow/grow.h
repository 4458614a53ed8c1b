/* Growing one tree. */
#ifndef DTREE_GROW_GROW_H
#define DTREE_GROW_GROW_H

#include "grow/bud.h"

/* Gives a tree with its questions and figures, but no estimates, and not yet finished. It adds one
 * unit of progress for each training row. growth->stores is set here. If the team stops, *out is
 * NULL and the status is still DT_OK. */
dti_grower dti_grow;

/* The same, with the growth from the root's bud left to the caller. */
typedef void dti_growth_order(dti_bud *root, const dti_worker *leader);
dt_status dti_grow_by(dt_tree **out, dti_growth *growth, const dt_params *params,
                      dti_growth_order *order, const dti_worker *leader, dt_error *err);

/* The two orders of growth. Each ends with every bud dropped, unless the team stops. */
void dti_grow_depth_first(dti_bud *root, const dti_worker *leader);
void dti_grow_best_first(dti_bud *root, const dti_worker *leader);

#endif
