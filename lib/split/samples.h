/* The training rows in play, as parallel arrays. A node is a range of them, and a row's position is
 * its place in that range. Splitting a node reorders its range stably, so in every node the rows
 * stand by class, and then in the dataset's order. */
#ifndef DTREE_SPLIT_SAMPLES_H
#define DTREE_SPLIT_SAMPLES_H

#include "core/arithmetic.h"
#include "core/worker.h"
#include "data/dataset.h"

typedef struct dti_samples {
    int32_t count;
    int32_t *rows;    /* row numbers in the dataset */
    uint16_t *labels; /* exactly one of labels and targets is set */
    double *targets;
    double *weights; /* all above zero, with class weights applied; NULL if every one is 1 */
} dti_samples;

static inline dti_samples dti_slice(const dti_samples *samples, int32_t begin, int32_t count)
{
    return (dti_samples){.count = count,
                         .rows = samples->rows + begin,
                         .labels = samples->labels ? samples->labels + begin : NULL,
                         .targets = samples->targets ? samples->targets + begin : NULL,
                         .weights = samples->weights ? samples->weights + begin : NULL};
}

/* In the worker's scratch. */
dti_samples dti_copy_samples(const dti_samples *samples, dti_worker *worker);

static inline double dti_weight_at(const dti_samples *samples, int32_t position)
{
    return samples->weights ? samples->weights[position] : 1;
}

double dti_weight_between(const dti_samples *samples, int32_t begin, int32_t end);

/* One past the last position with the same class as `begin`; in regression, the count. */
int32_t dti_class_end(const dti_samples *samples, int32_t begin);

/* Where a split sends each row. */
typedef struct dti_division {
    int32_t branches;
    int32_t *branch_of; /* by position */
    int32_t *begin;     /* each branch's first position after the move, and then the count */
    int32_t *moved_to;  /* with over two branches: by position, the row's position in its child */
} dti_division;

/* Moves the rows to their branches, and fills in begin and moved_to from the worker's scratch. */
void dti_move_samples(const dti_samples *samples, dti_division *division, dti_worker *worker);

/* The values of one column in some rows. */
void dti_read_rows(const dti_column *column, const int32_t *rows, int32_t count, double *values);

#endif
