/* The rules of choice: which cell of a trial wins, and which trial. */
#include "select/select.h"

#include "select/plain.h"
#include "select/trial.h"
#include "select/tune.h"

#include <math.h>

/* Under tune a leaf must save this share of one row's mean loss. Smoothing makes spare leaves
 * nearly harmless, so without a price the best score often goes to a tree twice as large as it need
 * be. */
#define LEAF_PRICE 0.5

/* What tune minimises. The Brier score is far steadier than the error count, but alone it will
 * trade right answers for modest probabilities. */
static double cost_of(const dti_trial *trial, const dti_folds *folds, int32_t cell)
{
    dti_figures figures = dti_pool(&trial->scores, cell);
    return (figures.loss + figures.error) *
           (1 + LEAF_PRICE * figures.leaves / folds->samples.count);
}

static double loss_of(const dti_trial *trial, const dti_folds *folds, int32_t cell)
{
    (void)folds;
    return dti_pool(&trial->scores, cell).loss;
}

/* Sums over a tree's nodes are rounded at the scale of the root's figure, so ties go by that. */
static double tolerance_of(const dti_trial *trial)
{
    return DTI_TOLERANCE * dti_pool(&trial->scores, trial->grid.alpha_count - 1).loss;
}

/* A tie goes to the smaller tree, and then to less smoothing. */
static int32_t least_cell(const dti_trial *trial, const dti_folds *folds,
                          double (*measure)(const dti_trial *, const dti_folds *, int32_t))
{
    int32_t sizes = trial->grid.alpha_count;
    double tolerance = tolerance_of(trial);
    int32_t best = 0;
    double least = HUGE_VAL;
    for (int32_t size = sizes - 1; size >= 0; size--) {
        for (int32_t cell = size; cell < trial->scores.cells; cell += sizes) {
            double value = measure(trial, folds, cell);
            best = value < least - tolerance ? cell : best;
            least = best == cell ? value : least;
        }
    }
    return best;
}

/* CART's rules, at the smoothing that reaches the least loss. */
static int32_t cell_by_error(const dti_trial *trial, const dti_folds *folds, bool one_se)
{
    int32_t sizes = trial->grid.alpha_count;
    int32_t first = least_cell(trial, folds, loss_of) / sizes * sizes;
    int32_t best = first;
    for (int32_t cell = first; cell < first + sizes; cell++)
        if (dti_pool(&trial->scores, cell).error <= dti_pool(&trial->scores, best).error)
            best = cell;
    double limit = dti_pool(&trial->scores, best).error + tolerance_of(trial) +
                   (one_se ? dti_standard_error(&trial->scores, folds, best) : 0);
    int32_t smallest = first + sizes - 1;
    while (smallest > best && dti_pool(&trial->scores, smallest).error > limit)
        smallest--;
    return smallest;
}

typedef struct search {
    const dt_params *given;
    dti_folds folds;
    int32_t fold_count;
    dt_params best; /* with its size and smoothing still open */
    double cost;
    dt_tree *tree;
} search;

static dt_status keep_if_best(search *s, dti_trial *trial, const dt_params *params,
                              const dti_worker *leader, dt_error *err)
{
    int32_t cell =
        s->given->settings.tune && !dti_size_is_open(&s->given->settings)
            ? least_cell(trial, &s->folds, cost_of)
            : cell_by_error(trial, &s->folds, params->settings.prune == DTI_PRUNE_CV_1SE);
    double cost = cost_of(trial, &s->folds, cell);
    if (s->tree && cost >= s->cost - tolerance_of(trial))
        return DT_OK;
    DTI_TRY(dti_settle_trial(trial, &s->folds, cell, leader, err));
    dt_tree_free(s->tree);
    s->tree = trial->tree;
    trial->tree = NULL;
    s->best = *params;
    s->cost = cost;
    return DT_OK;
}

static dt_status try_params(search *s, const dt_params *params, dti_worker scope, dt_error *err)
{
    dti_trial trial;
    dt_error error;
    dt_status status = dti_run_trial(&trial, &s->folds, s->fold_count, params, &scope, &error);
    if (status == DT_OK && !dti_stopped(&scope))
        status = keep_if_best(s, &trial, params, &scope, &error);
    dt_tree_free(trial.tree);
    /* A later move may not suit the data, as poisson does not suit a negative target. */
    if (status == DT_OK || (status == DT_ERR_DATA && s->tree))
        return DT_OK;
    return DTI_FAIL(err, status, "%s", error.message);
}

static dt_status try_moves(search *s, const dti_worker *leader, dt_error *err)
{
    const dt_dataset *data = s->folds.prepared->features.data;
    dti_settings tried[DTI_MOST_MOVES];
    for (int32_t move = 0; move < dti_move_count(data, s->given) && !dti_stopped(leader); move++) {
        dt_params params = s->best;
        dti_make_move(&params, move, data, s->given);
        tried[move] = params.settings;
        int32_t same = 0;
        while (!dti_grow_alike(&tried[same], &params.settings))
            same++;
        if (same == move)
            DTI_TRY(try_params(s, &params, *leader, err));
        else
            dti_add_progress(leader, (s->fold_count + 1) * (int64_t)data->rows);
    }
    return DT_OK;
}

static bool leaves_nothing_open(const dti_settings *settings)
{
    return !settings->tune && !dti_size_is_open(settings) &&
           settings->smoothing != DTI_SMOOTHING_CV;
}

static int32_t folds_to_score(const dti_settings *settings, int32_t rows)
{
    int32_t parts = DTI_MIN(settings->cv_folds, rows);
    return settings->tune ? dti_tune_folds(rows, parts) : parts;
}

int64_t dti_trees_to_select(const dt_dataset *data, const dt_params *params)
{
    if (leaves_nothing_open(&params->settings))
        return 1;
    return (int64_t)dti_move_count(data, params) *
           (folds_to_score(&params->settings, data->rows) + 1);
}

dt_status dti_select(dt_tree **out, const dti_prepared *prepared, const dt_params *params,
                     const bool *held_out, const dti_worker *leader, dt_error *err)
{
    if (leaves_nothing_open(&params->settings))
        return dti_train_plain(out, prepared, params, held_out, leader, err);
    *out = NULL;
    dti_worker scope = *leader;
    search s = {.given = params, .best = dti_first_params(params)};
    DTI_TRY(dti_gather_samples(&s.folds, prepared, params, held_out, &scope, err));
    if (dti_stopped(&scope))
        return DT_OK;
    if (s.folds.parts < 2) {
        dt_params closed = dti_closed_params(params);
        return dti_train_plain(out, prepared, &closed, held_out, &scope, err);
    }
    s.fold_count = folds_to_score(&params->settings, s.folds.samples.count);
    dti_deal_folds(&s.folds, s.fold_count, params->settings.seed, &scope);
    dt_status status = try_moves(&s, &scope, err);
    *out = s.tree;
    return status;
}
