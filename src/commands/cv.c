/* dtree cv: compares parameters by cross-validation. */
#include "base/memory.h"
#include "base/message.h"
#include "commands.h"
#include "input/datafile.h"
#include "input/parameters.h"
#include "input/training.h"
#include "output/progress.h"
#include "views/selection.h"

#include <math.h>
#include <stdlib.h>

/* Scores are at most 1, and sums in another order may differ by this much. */
#define SCORE_TOLERANCE 1e-12

static int32_t cancel_at_once(void *context, double done)
{
    (void)context, (void)done;
    return 1;
}

/* Only the library knows whether values suit each other and the data. Starting each combination and
 * cancelling it finds a bad one now, and not after all those before it have run. */
static bool check_all(const struct grid *grid, const dt_dataset *dataset, dt_params *params)
{
    dt_params_set_progress(params, cancel_at_once, NULL);
    for (size_t i = 1; i < grid->combinations; i++) {
        dt_cv_score unused;
        dt_error err;
        if (!grid_apply(grid, i, params))
            return false;
        dt_status status = dt_cross_validate(dataset, params, &unused, &err);
        if (status != DT_ERR_CANCELLED && !training_succeeded(status, &err))
            return false;
    }
    return true;
}

static bool score_all(struct comparison *comparison, const dt_dataset *dataset, dt_params *params)
{
    const struct grid *grid = &comparison->grid;
    struct progress progress = progress_start("Cross-validating");
    progress.parts = grid->combinations;
    comparison->scores = allocate(grid->combinations, sizeof(dt_cv_score));
    dt_params_set_progress(params, progress_update, &progress);
    dt_status status = DT_OK;
    dt_error err;
    for (; status == DT_OK && progress.part < progress.parts &&
           grid_apply(grid, progress.part, params);
         progress.part++)
        status = dt_cross_validate(dataset, params, &comparison->scores[progress.part], &err);
    dt_params_set_progress(params, NULL, NULL);
    progress_end(&progress);
    return training_succeeded(status, &err) && progress.part == progress.parts;
}

static bool beats(const dt_cv_score *score, const dt_cv_score *best)
{
    if (fabs(score->score - best->score) > SCORE_TOLERANCE)
        return score->score > best->score;
    return score->leaves != best->leaves ? score->leaves < best->leaves : score->loss < best->loss;
}

static bool run(const struct arguments *arguments)
{
    struct comparison comparison = {0};
    struct training_set set = {0};
    dt_params *params = NULL;
    bool ok = parameters_from_flags(&params, arguments) &&
              grid_from_flags(&comparison.grid, arguments) &&
              training_load(&set, arguments->operands[0], arguments, &comparison.grid) &&
              check_all(&comparison.grid, set.dataset, params) &&
              score_all(&comparison, set.dataset, params);
    if (ok) {
        comparison.classifies = set.classifies;
        for (size_t i = 1; i < comparison.grid.combinations; i++)
            if (beats(&comparison.scores[i], &comparison.scores[comparison.winner]))
                comparison.winner = i;
        (argument(arguments, "json") ? comparison_write_json : comparison_print)(&comparison);
    }
    free(comparison.scores);
    grid_free(&comparison.grid);
    dt_dataset_free(set.dataset);
    dt_params_free(params);
    return ok;
}

static const struct flag_group cv_flags = {
    "Options",
    (const struct flag[]){
        {"grid", "PARAM=V1,V2",
         "Try each of these values. Repeat it to try every combination of several parameters.", 0},
        {"json", NULL, "Print one JSON object.", 0},
        {0},
    }};

const struct command cv_command = {
    .name = "cv",
    .operands = "DATA",
    .operand_count = 1,
    .summary = "Compare parameters by cross-validation",
    .examples =
        "  dtree cv loans.csv --grid max_depth=1,2,3,4,none\n"
        "  dtree cv loans.csv --grid criterion=gini,entropy --grid min_samples_leaf=1,5,25\n"
        "  dtree cv loans.csv --tune --cv-folds 5\n",
    .groups = {&cv_flags, &training_flags, &reading_flags, &constraint_flags},
    .takes_parameters = true,
    .run = run,
};
