/* Some training rows, with every question that can divide them.
 *
 * Costs are whole numbers held in doubles, so sums are exact: the weight of the misclassified rows,
 * plus a price for each question that is too small to outweigh any error. */
#ifndef DTREE_OPTIMAL_PROBLEM_H
#define DTREE_OPTIMAL_PROBLEM_H

#include "split/features.h"
#include "split/order.h"

#include <math.h>

/* A row goes right if its number is at least the value, or its level is the value. With a value of
 * NaN that holds for no row, which asks whether it is missing. */
typedef struct dti_question {
    bool asked;
    bool missing_right;
    int32_t feature;
    double value;
} dti_question;

/* A chain of ever smaller sets of rows that go right: each is the entries from a gap to the end.
 * Rows that never go right are not listed, which saves most of the work on sparse features. A
 * number has a chain for each side of its missing values, and a category has such for each level.
 */
typedef struct dti_chain {
    int32_t feature;
    bool missing_right;
    int32_t length, cut_count;
    int32_t *entries; /* as in order.h; the first is after a gap */
    struct dti_chain_cut {
        int32_t entry;
        double weight; /* that goes right */
    } * cuts;
} dti_chain;

typedef struct dti_problem {
    const dt_dataset *data;
    dti_samples samples; /* with whole weights, and with labels renumbered to the classes present */
    int32_t classes;
    double weight;
    int32_t chain_count;
    dti_chain *chains;
} dti_problem;

/* These two take their arrays from the worker's scratch. The first scales the weights, and returns
 * false if the chains would pass DTI_MAX_OPTIMAL_ENTRIES. */
bool dti_pose_problem(dti_problem *problem, const dt_dataset *data, const dti_samples *samples,
                      double scale, dti_worker *worker);

/* The part whose rows have this side, 0 or 1, in `sides`. */
void dti_pose_part(dti_problem *part, const dti_problem *whole, const uint8_t *sides, int32_t side,
                   dti_worker *worker);

static inline bool dti_goes_right(const dt_dataset *data, const dti_question *question, int32_t row)
{
    double value = dti_column_value(&data->columns[question->feature], row);
    if (isnan(value))
        return question->missing_right;
    return data->schema.features[question->feature].categorical ? value == question->value
                                                                : value >= question->value;
}

dti_question dti_question_at(const dti_problem *problem, const dti_chain *chain, int32_t cut);

#endif
