/* dt_fit and dt_cross_validate: check the arguments, start a team, prepare the data once. */
#include "core/error.h"
#include "optimal/optimal.h"
#include "select/score.h"
#include "select/select.h"

/* Waking a thread takes about as long as this many visits to a value. */
#define MIN_SHARED_WORK 32768

typedef struct call {
    dt_params params; /* shares the host's memory; its settings are resolved for the task */
    int64_t trees;    /* the progress of one fit, in greedy trees */
    dti_worker leader;
    dti_prepared prepared;
} call;

/* If this succeeds, end_call must follow. */
static dt_status begin_call(call *c, const dt_dataset *d, const dt_params *p,
                            const dti_strategy *strategy, bool for_each_fold, dt_error *err)
{
    DTI_REQUIRE(d, err);
    if (d->schema.feature_names.count == 0)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "the dataset has no features");
    if (!d->labels && !d->targets)
        return DTI_FAIL(err, DT_ERR_ARGUMENT,
                        "the dataset has no target: set its classes, labels or targets");
    c->params = p ? *p : dti_default_params();
    dti_settings *settings = &c->params.settings;
    DTI_TRY(dti_params_resolve(settings, &c->params, d->targets != NULL, err));
    c->trees = dti_trees_to_select(d, &c->params);
    int64_t all_trees = c->trees * (for_each_fold ? DTI_MIN(settings->cv_folds, d->rows) : 1);

    int64_t values = (int64_t)d->rows * d->schema.feature_names.count;
    bool optimal = settings->search == DTI_OPTIMAL;
    int64_t weight = optimal ? DTI_OPTIMAL_PROGRESS : 1;
    c->trees *= weight;
    dti_team_plan plan = {settings->threads,
                          values * weight * DTI_MIN(all_trees, settings->cv_folds),
                          strategy->min_thread_work ? strategy->min_thread_work : MIN_SHARED_WORK,
                          c->params.progress,
                          c->params.progress_context,
                          optimal && all_trees == 1};
    if (!dti_team_start(&c->leader, &c->params.heap, &plan))
        return DTI_NO_MEMORY(err);
    dti_expect_progress(&c->leader, all_trees * weight * d->rows + 1);
    dti_report_progress(&c->leader);
    dti_prepare(&c->prepared, d, settings, strategy, all_trees > 1, &c->leader);
    return DT_OK;
}

/* The work's own failure, or else the reason why the team stopped. */
static dt_status end_call(const call *c, dt_status status, dt_error *err)
{
    if (status == DT_OK) {
        dti_add_progress(&c->leader, INT64_MAX / 2); /* whatever is left */
        dti_report_progress(&c->leader);
    }
    dt_status stop = dti_team_end(&c->leader, status == DT_OK ? err : NULL);
    return status == DT_OK ? stop : status;
}

dt_status dti_fit(dt_tree **out, const dt_dataset *d, const dt_params *p,
                  const dti_strategy *strategy, dt_error *err)
{
    DTI_REQUIRE(out, err);
    *out = NULL;
    call c;
    DTI_TRY(begin_call(&c, d, p, strategy, false, err));
    dt_tree *tree = NULL;
    dt_status status = dti_select(&tree, &c.prepared, &c.params, NULL, &c.leader, err);
    if (status == DT_OK && !dti_stopped(&c.leader))
        status = dti_tree_finish(tree, err);
    status = end_call(&c, status, err);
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

typedef struct validation {
    const dt_params *params;
    dti_folds folds;
    dti_scores scores;
} validation;

static dt_status validate_fold(void *context, int32_t fold, const bool *held_out,
                               dti_worker *leader, dt_error *err)
{
    const validation *job = context;
    dt_tree *tree = NULL;
    dt_status status = dti_select(&tree, job->folds.prepared, job->params, held_out, leader, err);
    if (status == DT_OK && !dti_stopped(leader)) {
        dti_grid as_it_is = {1, 1, &tree->params->settings.smoothing, &(double){0}};
        status = dti_score_fold(&job->scores, &job->folds, fold, tree, &as_it_is, *leader, err);
    }
    dt_tree_free(tree);
    return status;
}

static dt_status validate(dt_cv_score *out, const call *c, dti_worker scope, dt_error *err)
{
    validation job = {.params = &c->params};
    DTI_TRY(dti_gather_samples(&job.folds, &c->prepared, &c->params, NULL, &scope, err));
    if (dti_stopped(&scope))
        return DT_OK;
    if (job.folds.parts < 2)
        return DTI_FAIL(err, DT_ERR_DATA,
                        "cross-validation needs at least 2 rows that have weight");
    dti_deal_folds(&job.folds, job.folds.parts, c->params.settings.seed, &scope);
    job.scores = dti_new_scores(job.folds.parts, 1, &scope);
    DTI_TRY(
        dti_run_folds(&job.folds, 0, job.folds.parts, c->trees, validate_fold, &job, &scope, err));
    if (!dti_stopped(&scope))
        *out = dti_cv_score(&job.scores, &job.folds, 0);
    return DT_OK;
}

dt_status dt_cross_validate(const dt_dataset *d, const dt_params *p, dt_cv_score *out,
                            dt_error *err)
{
    DTI_REQUIRE(out, err);
    call c;
    DTI_TRY(begin_call(&c, d, p, &(dti_strategy){.isa = dti_best_isa()}, true, err));
    dt_cv_score score = {0};
    DTI_TRY(end_call(&c, validate(&score, &c, c.leader, err), err));
    *out = score;
    return DT_OK;
}
