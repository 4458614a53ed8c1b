#include "grow/prepared.h"

#include "core/error.h"
#include "grow/estimate.h"
#include "grow/grow.h"
#include "grow/index.h"

/* Up to these many rows, bins do not repay their making: for one tree, and for many that can share
 * one sort. */
#define MOST_UNBINNED_ROWS 12288
#define MOST_PRESORTED_ROWS 65536

static void presort(dti_prepared *prepared, dti_worker *worker)
{
    dti_samples all = {.count = prepared->features.data->rows};
    int32_t *entries = DTI_SCRATCH(worker, int32_t, dti_table_size(&prepared->features, all.count));
    dti_worker scope = *worker;
    all.rows = DTI_SCRATCH(&scope, int32_t, all.count);
    if (dti_stopped(worker))
        return;
    for (int32_t row = 0; row < all.count; row++)
        all.rows[row] = row;
    prepared->sorted = dti_sort_table(entries, &prepared->features, &all, &scope);
}

void dti_prepare(dti_prepared *prepared, const dt_dataset *data, const dti_settings *settings,
                 const dti_strategy *strategy, bool many_trees, dti_worker *worker)
{
    *prepared = (dti_prepared){.strategy = *strategy};
    dti_line_up_features(&prepared->features, data, strategy->isa, worker);
    if (dti_stopped(worker))
        return;
    bool small = strategy->path == DTI_BY_COST &&
                 data->rows <= (many_trees ? MOST_PRESORTED_ROWS : MOST_UNBINNED_ROWS);
    if (!small && settings->max_depth > 0 && dti_suits_bins(prepared, settings, data->rows, false))
        dti_make_bins(&prepared->bins, &prepared->features,
                      strategy->max_bins ? strategy->max_bins : DTI_MISSING_BIN, worker);
    else if (many_trees && settings->max_depth > 0)
        presort(prepared, worker);
}

dt_status dti_train(dt_tree **out, const dti_prepared *prepared, const dt_params *params,
                    const bool *held_out, dti_grower *grow, const dti_worker *leader, dt_error *err)
{
    *out = NULL;
    const dt_dataset *data = prepared->features.data;
    dti_settings settings;
    DTI_TRY(dti_params_resolve(&settings, params, data->targets != NULL, err));
    dti_worker scope = *leader;
    dti_training training;
    DTI_TRY(dti_prepare_training(&training, data, held_out, params, &settings, &scope, err));
    if (dti_stopped(leader))
        return DT_OK;
    dti_add_progress(leader, data->rows - training.samples.count);
    dti_growth growth = {prepared, &prepared->features, &training, &settings, NULL};
    DTI_TRY(grow(out, &growth, params, &scope, err));
    if (*out)
        dti_estimate(*out, training.rules.monotonic, settings.smoothing, &scope);
    if (dti_stopped(leader)) {
        dt_tree_free(*out);
        *out = NULL;
    }
    return DT_OK;
}
