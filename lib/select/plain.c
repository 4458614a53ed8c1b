#include "select/plain.h"

#include "core/error.h"
#include "optimal/optimal.h"
#include "prune/path.h"
#include "prune/prune.h"
#include "select/margin.h"

dt_params dti_closed_params(const dt_params *params)
{
    dt_params closed = *params;
    closed.settings.tune = false;
    if (dti_size_is_open(&params->settings))
        closed.settings.prune = DTI_PRUNE_NONE;
    if (params->settings.smoothing == DTI_SMOOTHING_CV)
        closed.settings.smoothing = 0;
    return closed;
}

static dt_status prune_by_error(dt_tree **tree, dti_worker scope, dt_error *err)
{
    dt_tree *grown = *tree;
    bool *cut = DTI_SCRATCH(&scope, bool, grown->node_count);
    if (dti_stopped(&scope))
        return DT_OK;
    DTI_TRY(dti_mark_by_error(cut, grown, err));
    dt_status status = dti_cut_tree(tree, grown, cut, grown->params, err);
    dt_tree_free(grown);
    return status;
}

dt_status dti_prune_in_place(dt_tree **tree, double alpha, dt_error *err)
{
    if (alpha == 0)
        return DT_OK;
    dt_tree *whole = *tree;
    *tree = NULL;
    dti_settings *stored = &whole->params->settings;
    stored->ccp_alpha = DTI_MAX(stored->ccp_alpha, alpha);
    dti_path path;
    dt_status status = dti_find_path(&path, whole, &whole->heap, err);
    if (status == DT_OK)
        status = dti_cut_at_alpha(tree, whole, &path, alpha, whole->params, err);
    dt_tree_free(whole);
    return status;
}

dt_status dti_train_plain(dt_tree **out, const dti_prepared *prepared, const dt_params *params,
                          const bool *held_out, const dti_worker *leader, dt_error *err)
{
    dti_grower *grow = params->settings.search == DTI_OPTIMAL ? dti_grow_optimally : dti_grow;
    DTI_TRY(dti_train(out, prepared, params, held_out, grow, leader, err));
    if (*out && params->settings.split_tie == DTI_SPLIT_MARGIN)
        DTI_TRY(dti_widen_margins(out, prepared->features.data, held_out, *leader, err));
    if (*out && params->settings.prune == DTI_PRUNE_ERROR)
        DTI_TRY(prune_by_error(out, *leader, err));
    return *out ? dti_prune_in_place(out, params->settings.ccp_alpha, err) : DT_OK;
}
