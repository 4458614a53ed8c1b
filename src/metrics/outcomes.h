/* What happened to the rows of a labelled file, as totals: no row is kept. Every metric is a
 * function of this, and nothing in this folder prints a result. */
#ifndef CLI_METRICS_OUTCOMES_H
#define CLI_METRICS_OUTCOMES_H

#include "groups.h"

/* The matrix grows with the square of the classes. */
enum { MOST_CLASSES_IN_MATRIX = 2000 };

struct class_counts {
    int64_t rows, predicted, right;
};

struct leaf_outcomes {
    struct tally tally;
    int32_t predicted_class;
    double squares; /* the sum of its squared probabilities */
};

struct outcomes {
    const dt_tree *tree;
    int32_t classes; /* 0 for regression */
    struct tally all;
    struct leaf_outcomes *leaves; /* by node */
    struct groups groups;

    /* Classification. A label that the model does not know is an error of probability 0, and has no
     * place among the classes. */
    struct class_counts *by_class;
    int64_t *confusion;          /* truth x predicted; NULL above MOST_CLASSES_IN_MATRIX */
    long double log_loss, brier; /* sums */
    int64_t ruled_out;           /* rows whose probability was raised to give a finite log loss */
};

void outcomes_init(struct outcomes *outcomes, const dt_tree *tree);

/* The truth is a value, a class or UNKNOWN_CODE. The group is ignored if there are none. */
void outcomes_add(struct outcomes *outcomes, double truth, int32_t leaf, size_t group);

void outcomes_free(struct outcomes *outcomes);

#endif
