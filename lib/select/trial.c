#include "select/trial.h"

#include "core/error.h"
#include "prune/path.h"
#include "select/plain.h"

#include <float.h>
#include <math.h>

/* Folds cannot tell apart two sizes that differ by less than this share of their leaves. Skipping
 * those keeps the table to a few hundred rows however large the tree. */
#define LEAST_SIZE_CHANGE 0.02

/* With this many rows, one fold shows roughly where the best size lies. Sizes many times larger are
 * then left out, which spares the other folds most of their growth. */
#define PILOT_ROWS 10000
#define PILOT_REACH 4
#define PILOT_LEAVES 256

/* The smoothings tried, in rows of mean weight. */
static const double smoothing_rows[] = {0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512};
#define SMOOTHING_COUNT ((int32_t)(sizeof smoothing_rows / sizeof *smoothing_rows))

static void list_smoothings(dti_grid *grid, const dti_folds *folds, double given,
                            dti_worker *worker)
{
    double *smoothings = DTI_SCRATCH(worker, double, SMOOTHING_COUNT);
    if (dti_stopped(worker))
        return;
    bool open = given == DTI_SMOOTHING_CV;
    grid->smoothings = smoothings;
    grid->smoothing_count = open ? SMOOTHING_COUNT : 1;
    for (int32_t i = 0; i < grid->smoothing_count; i++)
        smoothings[i] = open ? smoothing_rows[i] * (folds->weight / folds->samples.count) : given;
}

/* A step holds over a range of alphas, and the folds' trees are cut at its geometric middle. */
static double middle_alpha(const dti_path *path, int32_t step)
{
    if (step + 1 == path->count)
        return step > 0 ? DBL_MAX : 0;
    return sqrt(path->steps[step].alpha) * sqrt(path->steps[step + 1].alpha);
}

static void list_sizes(dti_trial *trial, const dti_path *path, dti_worker *worker)
{
    dt_prune_step *steps = trial->steps = DTI_SCRATCH(worker, dt_prune_step, path->count);
    double *alphas = DTI_SCRATCH(worker, double, path->count);
    if (dti_stopped(worker))
        return;
    int32_t count = 0;
    for (int32_t i = 0; i < path->count; i++) {
        if (count > 0 && (double)path->steps[i].leaves >
                             (double)steps[count - 1].leaves * (1 - LEAST_SIZE_CHANGE))
            continue;
        steps[count] = path->steps[i];
        alphas[count++] = middle_alpha(path, i);
    }
    trial->grid.alphas = alphas;
    trial->grid.alpha_count = count;
}

static dt_status lay_out_grid(dti_trial *trial, const dti_folds *folds,
                              const dti_settings *settings, dti_worker *worker, dt_error *err)
{
    dti_heap heap = dti_heap_like(worker->heap);
    dti_path path;
    dt_status status = dti_find_path(&path, trial->tree, &heap, err);
    if (status == DT_OK) {
        path.count = dti_size_is_open(settings) ? path.count : 1;
        list_sizes(trial, &path, worker);
        list_smoothings(&trial->grid, folds, settings->smoothing, worker);
    }
    dti_heap_release(&heap);
    return status;
}

typedef struct trying {
    const dti_trial *trial;
    const dti_folds *folds;
    const dt_params *params;
} trying;

static dt_status try_fold(void *context, int32_t fold, const bool *held_out, dti_worker *leader,
                          dt_error *err)
{
    const trying *job = context;
    dt_tree *tree = NULL;
    dt_status status =
        dti_train_plain(&tree, job->folds->prepared, job->params, held_out, leader, err);
    if (status == DT_OK && !dti_stopped(leader))
        status = dti_score_fold(&job->trial->scores, job->folds, fold, tree, &job->trial->grid,
                                *leader, err);
    dt_tree_free(tree);
    return status;
}

/* Drops the sizes far above those with the least error and the least loss in the first fold. */
static void narrow_grid(dti_trial *trial)
{
    dti_figures *figures = trial->scores.figures;
    int32_t sizes = trial->grid.alpha_count;
    int32_t by_error = 0;
    int32_t by_loss = 0;
    for (int32_t cell = 0; cell < trial->scores.cells; cell++) {
        by_error = figures[cell].error < figures[by_error].error ? cell : by_error;
        by_loss = figures[cell].loss < figures[by_loss].loss ? cell : by_loss;
    }
    int64_t best = trial->steps[DTI_MIN(by_error % sizes, by_loss % sizes)].leaves;
    while (trial->steps->leaves > DTI_MAX(PILOT_REACH * best, PILOT_LEAVES)) {
        trial->steps++;
        trial->grid.alphas++;
        trial->grid.alpha_count--;
    }
    int32_t kept = 0;
    for (int32_t cell = 0; cell < trial->scores.cells; cell++)
        if (cell % sizes >= sizes - trial->grid.alpha_count)
            figures[kept++] = figures[cell];
    trial->scores.cells = kept;
}

dt_status dti_run_trial(dti_trial *trial, const dti_folds *folds, int32_t fold_count,
                        const dt_params *params, dti_worker *leader, dt_error *err)
{
    *trial = (dti_trial){0};
    dt_params plain = dti_closed_params(params);
    DTI_TRY(dti_train_plain(&trial->tree, folds->prepared, &plain, folds->excluded, leader, err));
    if (dti_stopped(leader))
        return DT_OK;
    DTI_TRY(lay_out_grid(trial, folds, &params->settings, leader, err));
    int32_t cells = trial->grid.smoothing_count * trial->grid.alpha_count;
    trial->scores = dti_new_scores(fold_count, cells, leader);
    trying job = {trial, folds, &plain};
    bool has_pilot = folds->samples.count >= PILOT_ROWS && trial->grid.alpha_count > 1;
    if (has_pilot) {
        DTI_TRY(dti_run_folds(folds, 0, 1, 1, try_fold, &job, leader, err));
        if (dti_stopped(leader))
            return DT_OK;
        narrow_grid(trial);
        plain.settings.ccp_alpha = DTI_MAX(plain.settings.ccp_alpha, trial->steps->alpha);
    }
    return dti_run_folds(folds, has_pilot, fold_count, 1, try_fold, &job, leader, err);
}

dt_status dti_settle_trial(dti_trial *trial, const dti_folds *folds, int32_t cell,
                           const dti_worker *leader, dt_error *err)
{
    int32_t sizes = trial->grid.alpha_count;
    int32_t size = cell % sizes;
    double least_alpha = trial->tree->params->settings.ccp_alpha;
    DTI_TRY(dti_prune_in_place(&trial->tree, trial->steps[size].alpha, err));
    dt_tree *tree = trial->tree;
    dti_resmooth(tree, trial->grid.smoothings[cell / sizes], folds, leader);
    tree->cv_score = dti_cv_score(&trial->scores, folds, cell);
    tree->cv_steps = dti_copy(&tree->heap, trial->steps, sizes, sizeof *trial->steps);
    if (!tree->cv_steps)
        return DTI_NO_MEMORY(err);
    tree->cv_step_count = sizes;
    tree->cv_steps[0].alpha = DTI_MAX(tree->cv_steps[0].alpha, least_alpha);
    for (int32_t i = 0; i < sizes; i++) {
        tree->cv_steps[i].error = dti_pool(&trial->scores, cell - size + i).error;
        tree->cv_steps[i].standard_error =
            dti_standard_error(&trial->scores, folds, cell - size + i);
    }
    return DT_OK;
}
