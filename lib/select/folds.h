/* Dividing rows into folds, and running one job for each fold. */
#ifndef DTREE_SELECT_FOLDS_H
#define DTREE_SELECT_FOLDS_H

#include "core/team.h"
#include "grow/prepared.h"
#include "split/samples.h"

/* The rows are dealt into `parts` once or several times. Fold f holds out part f % parts of deal
 * f / parts, and trains on the other parts. */
typedef struct dti_folds {
    const dti_prepared *prepared;
    const bool *excluded;    /* by row: in no fold, and in no training; may be NULL */
    dti_samples samples;     /* the rows that take part */
    const int8_t *monotonic; /* by feature */
    double weight;           /* of all the samples */
    double variance;         /* of their targets, in regression */
    int32_t parts;           /* cv_folds, unless there are fewer samples */
    uint16_t *part_of;       /* by deal, then by position */
} dti_folds;

/* Making folds takes two steps, since how many to make may depend on the samples. The arrays are in
 * the worker's scratch. As everywhere in this folder, a stopped team is not reported in a status.
 */
dt_status dti_gather_samples(dti_folds *folds, const dti_prepared *prepared,
                             const dt_params *params, const bool *excluded, dti_worker *worker,
                             dt_error *err);
void dti_deal_folds(dti_folds *folds, int32_t count, uint64_t seed, dti_worker *worker);

static inline bool dti_holds_out(const dti_folds *folds, int32_t fold, int32_t position)
{
    ptrdiff_t first = (ptrdiff_t)(fold / folds->parts) * folds->samples.count;
    return folds->part_of[first + position] == fold % folds->parts;
}

/* A sample's weight, scaled so that no sum of weighted squares overflows. The scale is a power of
 * two, so whole weights still add up exactly. */
static inline double dti_scaled_weight(const dti_folds *folds, int32_t position)
{
    return dti_weight_at(&folds->samples, position) *
           dti_power_of_two(-dti_exponent(folds->weight));
}

/* held_out marks the rows that the fold must not train on. The worker leads a team. */
typedef dt_status dti_fold_fn(void *context, int32_t fold, const bool *held_out, dti_worker *leader,
                              dt_error *err);

/* Runs folds `first` to `end` - 1, perhaps at the same time. Each adds the progress of growing
 * `trees` trees. If several fail, the first one's error is reported. */
dt_status dti_run_folds(const dti_folds *folds, int32_t first, int32_t end, int64_t trees,
                        dti_fold_fn *run, void *context, const dti_worker *leader, dt_error *err);

#endif
