/* Adds rows to the totals, at a cost that does not depend on the number of classes. */
#include "outcomes.h"

#include "base/memory.h"
#include "input/model.h"

#include <float.h>
#include <stdlib.h>

void outcomes_init(struct outcomes *outcomes, const dt_tree *tree)
{
    size_t classes = (size_t)dt_tree_class_count(tree);
    *outcomes = (struct outcomes){
        .tree = tree,
        .classes = (int32_t)classes,
        .leaves = allocate((size_t)dt_tree_node_count(tree), sizeof(struct leaf_outcomes)),
        .by_class = allocate(classes, sizeof(struct class_counts)),
    };
    if (classes && classes <= MOST_CLASSES_IN_MATRIX)
        outcomes->confusion = allocate(classes * classes, sizeof(int64_t));
}

/* The mean and spread are updated by Welford's method, which a large mean does not disturb. */
static void tally_value(struct tally *tally, long double truth, long double predicted)
{
    long double error = predicted - truth, step = truth - tally->mean;
    tally->rows++;
    tally->error += error;
    tally->absolute_error += fabsl(error);
    tally->squared_error += error * error;
    tally->mean += step / (long double)tally->rows;
    tally->spread += step * (truth - tally->mean);
}

static void tally_class(struct tally *tally, int32_t classes, int32_t truth, int32_t predicted)
{
    tally->rows++;
    tally->errors += truth != predicted;
    if (classes == 2 && truth >= 0) {
        tally->rows_of[truth]++;
        tally->errors_of[truth] += truth != predicted;
    }
}

static void add_class(struct outcomes *outcomes, int32_t truth, int32_t node)
{
    struct leaf_outcomes *leaf = &outcomes->leaves[node];
    const double *probabilities = dt_tree_estimate(outcomes->tree, node);
    if (!leaf->tally.rows) {
        leaf->predicted_class = model_node(outcomes->tree, node).predicted_class;
        for (int32_t i = 0; i < outcomes->classes; i++)
            leaf->squares += probabilities[i] * probabilities[i];
    }
    int32_t predicted = leaf->predicted_class;
    double chance = truth < 0 ? 0 : probabilities[truth];
    outcomes->brier += (leaf->squares - chance * chance) + (1 - chance) * (1 - chance);
    outcomes->log_loss -= log(fmax(chance, DBL_EPSILON));
    outcomes->ruled_out += chance < DBL_EPSILON;
    outcomes->by_class[predicted].predicted++;
    if (truth < 0)
        return;
    outcomes->by_class[truth].rows++;
    outcomes->by_class[truth].right += truth == predicted;
    if (outcomes->confusion)
        outcomes->confusion[truth * outcomes->classes + predicted]++;
}

static void add_to(struct tally *tally, const struct outcomes *outcomes, double truth, int32_t leaf)
{
    if (outcomes->classes)
        tally_class(tally, outcomes->classes, (int32_t)truth,
                    outcomes->leaves[leaf].predicted_class);
    else
        tally_value(tally, truth, *dt_tree_estimate(outcomes->tree, leaf));
}

void outcomes_add(struct outcomes *outcomes, double truth, int32_t leaf, size_t group)
{
    if (outcomes->classes)
        add_class(outcomes, (int32_t)truth, leaf);
    add_to(&outcomes->all, outcomes, truth, leaf);
    add_to(&outcomes->leaves[leaf].tally, outcomes, truth, leaf);
    if (outcomes->groups.title)
        add_to(&outcomes->groups.tallies[group], outcomes, truth, leaf);
}

void outcomes_free(struct outcomes *outcomes)
{
    free(outcomes->leaves);
    free(outcomes->by_class);
    free(outcomes->confusion);
    groups_free(&outcomes->groups);
}
