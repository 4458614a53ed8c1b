/* Scoring a fold's tree at every size and every smoothing, with one pass over its held-out rows. */
#ifndef DTREE_SELECT_SCORE_H
#define DTREE_SELECT_SCORE_H

#include "select/folds.h"

/* The trees that one grown tree stands for: a cell for each smoothing, then each alpha. */
typedef struct dti_grid {
    int32_t smoothing_count, alpha_count;
    const double *smoothings;
    const double *alphas; /* never falling */
} dti_grid;

typedef struct dti_figures {
    double leaves, training_score;
    double error; /* held out: the share misclassified, or the mean squared error */
    double loss;  /* held out: the Brier score, or the mean squared error */
} dti_figures;

typedef struct dti_scores {
    int32_t folds, cells;
    double *weights;      /* by fold: how much was held out */
    dti_figures *figures; /* by fold, then by cell */
} dti_scores;

/* The arrays are in the worker's scratch. */
dti_scores dti_new_scores(int32_t folds, int32_t cells, dti_worker *worker);

/* Gives a tree, not yet finished, the estimates of another smoothing. */
void dti_resmooth(dt_tree *tree, double smoothing, const dti_folds *folds,
                  const dti_worker *worker);

/* Fills in one fold's scores. The tree is left with the last smoothing. */
dt_status dti_score_fold(const dti_scores *scores, const dti_folds *folds, int32_t fold,
                         dt_tree *tree, const dti_grid *grid, dti_worker scope, dt_error *err);

/* A cell's figures over all folds; the held-out ones are pooled by weight. */
dti_figures dti_pool(const dti_scores *scores, int32_t cell);

/* The standard error of the pooled error, from its spread between folds. Further deals use the
 * same rows again, so they make it steadier but no smaller. */
double dti_standard_error(const dti_scores *scores, const dti_folds *folds, int32_t cell);

dt_cv_score dti_cv_score(const dti_scores *scores, const dti_folds *folds, int32_t cell);

#endif
