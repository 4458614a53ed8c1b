/* What one tree is grown from: the rows that have weight, and the parameters as plain numbers. */
#ifndef DTREE_GROW_TRAINING_H
#define DTREE_GROW_TRAINING_H

#include "core/params.h"
#include "split/rules.h"
#include "split/samples.h"

typedef struct dti_training {
    dti_samples samples; /* growth reorders them */
    double weight;
    dti_rules rules;
    int32_t min_split_rows;
    int32_t drawn_features; /* searched at a time */
} dti_training;

static inline bool dti_charges_for_cuts(const dti_settings *settings)
{
    return settings->algorithm == DTI_C45 && settings->criterion != DTI_GINI;
}

/* Checks that the parameters suit the data. The arrays are in the worker's scratch; if that runs
 * out, the team is stopped and the status is still DT_OK. */
dt_status dti_prepare_training(dti_training *training, const dt_dataset *data, const bool *held_out,
                               const dt_params *params, const dti_settings *settings,
                               dti_worker *worker, dt_error *err);

#endif
