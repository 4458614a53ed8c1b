/* Scores of a tree's predictions. There is always at least one outcome. */
#include "scores.h"

#include "base/memory.h"

#include <math.h>

static double accuracy(const struct outcomes *outcomes)
{
    size_t right = 0;
    for (size_t i = 0; i < outcomes->count; i++)
        right += outcomes->rows[i].truth == outcomes->rows[i].predicted;
    return (double)right / (double)outcomes->count;
}

static double root_mean_squared_error(const struct outcomes *outcomes)
{
    double sum = 0;
    for (size_t i = 0; i < outcomes->count; i++) {
        double error = outcomes->rows[i].truth - outcomes->rows[i].predicted;
        sum += error * error;
    }
    return sqrt(sum / (double)outcomes->count);
}

static const struct score scores[] = {
    {"accuracy", "Accuracy", true, accuracy},
    {"rmse", "RMSE", false, root_mean_squared_error},
};

const struct score *score_at(const dt_tree *tree, size_t index)
{
    for (size_t i = 0; i < COUNT_OF(scores); i++)
        if (scores[i].for_classes == (dt_tree_class_count(tree) > 0) && index-- == 0)
            return &scores[i];
    return NULL;
}
