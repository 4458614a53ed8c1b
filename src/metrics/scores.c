/* Scores of a tree's predictions. There is always at least one row. */
#include "scores.h"

#include "base/memory.h"

#include <stdlib.h>

static double accuracy(const struct outcomes *outcomes)
{
    return share(outcomes->all.rows - outcomes->all.errors, outcomes->all.rows);
}

static double log_loss(const struct outcomes *outcomes)
{
    return (double)outcomes->log_loss / (double)outcomes->all.rows;
}

static double brier(const struct outcomes *outcomes)
{
    return (double)outcomes->brier / (double)outcomes->all.rows;
}

struct ranked_leaf {
    double chance, negatives, positives;
};

static int by_chance(const void *a, const void *b)
{
    const struct ranked_leaf *left = a, *right = b;
    return (left->chance > right->chance) - (left->chance < right->chance);
}

/* The share of pairs of a positive and a negative row that the tree puts in the right order, where
 * a tie counts half. A leaf's rows share one probability, so it is the leaves that are sorted. */
static double area_under_curve(const struct outcomes *outcomes)
{
    int32_t nodes = dt_tree_node_count(outcomes->tree);
    struct ranked_leaf *leaves = allocate((size_t)nodes, sizeof *leaves);
    size_t count = 0;
    for (int32_t i = 0; i < nodes; i++) {
        const struct tally *tally = &outcomes->leaves[i].tally;
        if (tally->rows)
            leaves[count++] =
                (struct ranked_leaf){dt_tree_estimate(outcomes->tree, i)[1],
                                     (double)tally->rows_of[0], (double)tally->rows_of[1]};
    }
    qsort(leaves, count, sizeof *leaves, by_chance);
    double in_order = 0, negatives_below = 0;
    for (size_t i = 0; i < count;) {
        struct ranked_leaf tied = leaves[i++];
        for (; i < count && leaves[i].chance == tied.chance; i++) {
            tied.negatives += leaves[i].negatives;
            tied.positives += leaves[i].positives;
        }
        in_order += tied.positives * (negatives_below + tied.negatives / 2);
        negatives_below += tied.negatives;
    }
    free(leaves);
    double pairs = negatives_below * (double)outcomes->all.rows_of[1];
    return pairs > 0 ? in_order / pairs : NAN;
}

static double rmse(const struct outcomes *outcomes)
{
    return tally_rmse(&outcomes->all);
}

static double mae(const struct outcomes *outcomes)
{
    return tally_mae(&outcomes->all);
}

static double r_squared(const struct outcomes *outcomes)
{
    const struct tally *all = &outcomes->all;
    return all->spread > 0 ? (double)(1 - all->squared_error / all->spread) : NAN;
}

static const struct score scores[] = {
    {"accuracy", "Accuracy", TWO_CLASSES | OTHER_CLASSES, accuracy},
    {"log_loss", "Log loss", TWO_CLASSES | OTHER_CLASSES, log_loss},
    {"brier", "Brier score", TWO_CLASSES | OTHER_CLASSES, brier},
    {"auc", "AUC", TWO_CLASSES, area_under_curve},
    {"rmse", "RMSE", REGRESSION, rmse},
    {"mae", "MAE", REGRESSION, mae},
    {"r2", "R²", REGRESSION, r_squared},
};

const struct score *score_at(const dt_tree *tree, size_t index)
{
    int32_t classes = dt_tree_class_count(tree);
    int task = classes == 0 ? REGRESSION : classes == 2 ? TWO_CLASSES : OTHER_CLASSES;
    for (size_t i = 0; i < COUNT_OF(scores); i++)
        if ((scores[i].tasks & task) && index-- == 0)
            return &scores[i];
    return NULL;
}

struct class_scores scores_of_class(const struct outcomes *outcomes, int32_t class_index)
{
    struct class_counts counts = outcomes->by_class[class_index];
    return (struct class_scores){share(counts.right, counts.predicted),
                                 share(counts.right, counts.rows),
                                 share(2 * counts.right, counts.rows + counts.predicted)};
}
