/* dt_fit: prepare, grow, estimate, prune. */
#include "core/error.h"
#include "core/team.h"
#include "grow/prepared.h"
#include "prune/prune.h"

/* Waking a thread takes about as long as this many visits to a value. */
#define MIN_SHARED_WORK 32768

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

/* As with dti_train, a stopped team is not reported here. */
static dt_status train(dt_tree **tree, const dt_dataset *data, const dt_params *params,
                       const dti_settings *settings, const dti_strategy *strategy,
                       dti_worker *leader, dt_error *err)
{
    dti_expect_progress(leader, (int64_t)data->rows + 1);
    dti_report_progress(leader);
    dti_prepared prepared;
    dti_prepare(&prepared, data, settings, strategy, false, leader);
    DTI_TRY(dti_train(tree, &prepared, params, NULL, leader, err));
    if (*tree && settings->prune == DTI_PRUNE_ERROR)
        DTI_TRY(prune_by_error(tree, *leader, err));
    if (dti_stopped(leader))
        return DT_OK;
    DTI_TRY(dti_tree_finish(*tree, err));
    dti_add_progress(leader, 1);
    dti_report_progress(leader);
    return DT_OK;
}

dt_status dti_fit(dt_tree **out, const dt_dataset *d, const dt_params *p,
                  const dti_strategy *strategy, dt_error *err)
{
    DTI_REQUIRE(out, err);
    *out = NULL;
    DTI_REQUIRE(d, err);
    if (d->schema.feature_names.count == 0)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "the dataset has no features");
    if (!d->labels && !d->targets)
        return DTI_FAIL(err, DT_ERR_ARGUMENT,
                        "the dataset has no target: set its classes, labels or targets");
    dt_params defaults = dti_default_params();
    const dt_params *params = p ? p : &defaults;
    dti_settings settings;
    DTI_TRY(dti_params_resolve(&settings, params, d->targets != NULL, err));

    dti_team_plan plan = {settings.threads, (int64_t)d->rows * d->schema.feature_names.count,
                          strategy->min_thread_work ? strategy->min_thread_work : MIN_SHARED_WORK,
                          params->progress, params->progress_context};
    dti_worker leader;
    if (!dti_team_start(&leader, &params->heap, &plan))
        return DTI_NO_MEMORY(err);
    dt_tree *tree = NULL;
    dt_status status = train(&tree, d, params, &settings, strategy, &leader, err);
    dt_status stop = dti_team_end(&leader, status == DT_OK ? err : NULL);
    status = status == DT_OK ? stop : status;
    if (status == DT_OK)
        *out = tree;
    else
        dt_tree_free(tree);
    return status;
}

dt_status dt_fit(dt_tree **out, const dt_dataset *d, const dt_params *p, dt_error *err)
{
    return dti_fit(out, d, p, &(dti_strategy){.isa = dti_best_isa()}, err);
}
