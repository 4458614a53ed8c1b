#include "select/folds.h"

#include "core/random.h"
#include "grow/training.h"
#include "split/order.h"
#include "split/summary.h"

/* Up to this many rows each fold has a thread to itself. Above it one tree keeps a team busy, and
 * folds take turns so that their memory does not add up. */
#define MOST_ROWS_SIDE_BY_SIDE 65536

static void shuffle(int32_t *order, int32_t begin, int32_t end, uint64_t seed)
{
    for (int32_t i = end - 1; i > begin; i--) {
        int32_t other = begin + (int32_t)(dti_draw(seed, (uint64_t)i) % (uint64_t)(i - begin + 1));
        int32_t kept = order[i];
        order[i] = order[other];
        order[other] = kept;
    }
}

/* Shuffles each stratum, a class or a run of neighbouring targets, and deals round the table.
 * Draws go by position, so that a row without weight cannot move another. */
static void deal(const dti_folds *folds, int32_t *order, uint64_t seed, uint16_t *part_of)
{
    const dti_samples *samples = &folds->samples;
    for (int32_t begin = 0, end = 0; begin < samples->count; begin = end) {
        end = samples->labels ? dti_class_end(samples, begin)
                              : DTI_MIN(begin + folds->parts, samples->count);
        shuffle(order, begin, end, seed);
    }
    for (int32_t i = 0; i < samples->count; i++)
        part_of[order[i]] = (uint16_t)(i % folds->parts);
}

static void deal_all(dti_folds *folds, int32_t deals, uint64_t seed, dti_worker scope)
{
    const dti_samples *samples = &folds->samples;
    int32_t *order = DTI_SCRATCH(&scope, int32_t, samples->count);
    if (dti_stopped(&scope))
        return;
    for (int32_t position = 0; position < samples->count; position++)
        order[position] = position;
    if (samples->targets) {
        dti_order_values(samples->targets, samples->count, order, &scope);
        dti_summary all = {0};
        dti_summarize(&all, samples, DTI_SQUARED_ERROR, 0, &scope);
        folds->variance = all.variance;
    }
    for (int32_t i = 0; i < deals && !dti_stopped(&scope); i++)
        deal(folds, order, dti_draw(~seed, (uint64_t)i),
             folds->part_of + (ptrdiff_t)i * samples->count);
}

dt_status dti_gather_samples(dti_folds *folds, const dti_prepared *prepared,
                             const dt_params *params, const bool *excluded, dti_worker *worker,
                             dt_error *err)
{
    *folds = (dti_folds){.prepared = prepared, .excluded = excluded};
    dti_training training;
    DTI_TRY(dti_prepare_training(&training, prepared->features.data, excluded, params,
                                 &params->settings, worker, err));
    folds->samples = training.samples;
    folds->monotonic = training.rules.monotonic;
    folds->weight = training.weight;
    folds->parts = DTI_MIN(params->settings.cv_folds, training.samples.count);
    return DT_OK;
}

void dti_deal_folds(dti_folds *folds, int32_t count, uint64_t seed, dti_worker *worker)
{
    int32_t deals = (count + folds->parts - 1) / folds->parts;
    folds->part_of = DTI_SCRATCH(worker, uint16_t, (int64_t)deals * folds->samples.count);
    deal_all(folds, deals, seed, *worker);
}

typedef struct jobs {
    const dti_folds *folds;
    dti_fold_fn *run;
    void *context;
    int32_t first;
    int64_t progress;             /* of each */
    _Atomic int32_t first_failed; /* written under the lock, with error */
    dt_error error;
} jobs;

static dt_status run_fold(const jobs *all, int32_t fold, dti_worker scope, dt_error *err)
{
    const dti_folds *folds = all->folds;
    int32_t rows = folds->prepared->features.data->rows;
    bool *held_out = DTI_SCRATCH(&scope, bool, rows);
    if (dti_stopped(&scope))
        return DT_OK;
    if (folds->excluded)
        memcpy(held_out, folds->excluded, (size_t)rows * sizeof *held_out);
    else
        memset(held_out, 0, (size_t)rows * sizeof *held_out);
    for (int32_t position = 0; position < folds->samples.count; position++)
        held_out[folds->samples.rows[position]] = dti_holds_out(folds, fold, position);
    dt_status status = all->run(all->context, fold, held_out, &scope, err);
    return status == DT_ERR_DATA ? dti_located(status, "fold", fold, err) : status;
}

/* The progress callback of a fold's own team: it keeps in touch with the whole call's team. */
static int32_t relay(void *worker, double done)
{
    (void)done;
    dti_report_progress(worker);
    return dti_stopped(worker);
}

static void run_fold_alone(void *context, int32_t item, dti_worker *worker)
{
    jobs *all = context;
    int32_t fold = all->first + item;
    if (fold > all->first_failed)
        return;
    dti_team_plan plan = {
        .threads = 1, .min_shared_work = INT32_MAX, .progress = relay, .progress_context = worker};
    dti_worker leader;
    if (!dti_team_start(&leader, worker->heap, &plan)) {
        dti_stop(worker, DT_ERR_MEMORY);
        return;
    }
    dt_error error = {0};
    dt_status status = run_fold(all, fold, leader, &error);
    dt_status stop = dti_team_end(&leader, NULL);
    if (stop != DT_OK)
        dti_stop(worker, stop);
    dti_add_progress(worker, all->progress);
    dti_lock(worker);
    if (status != DT_OK && fold < all->first_failed) {
        all->first_failed = fold;
        all->error = error;
    }
    dti_unlock(worker);
}

dt_status dti_run_folds(const dti_folds *folds, int32_t first, int32_t end, int64_t trees,
                        dti_fold_fn *run, void *context, const dti_worker *leader, dt_error *err)
{
    int32_t rows = folds->prepared->features.data->rows;
    jobs all = {folds, run, context, first, trees * rows, end, {0}};
    if (dti_team_size(leader) > 1 && end - first > 1 && rows <= MOST_ROWS_SIDE_BY_SIDE) {
        dti_loop(leader, end - first, INT64_MAX, run_fold_alone, &all);
        if (all.error.status != DT_OK && err)
            *err = all.error;
        return all.error.status;
    }
    for (int32_t fold = first; fold < end && !dti_stopped(leader); fold++)
        DTI_TRY(run_fold(&all, fold, *leader, err));
    return DT_OK;
}
