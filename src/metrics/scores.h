/* The figures made from outcomes. One that has no value is NaN. */
#ifndef CLI_METRICS_SCORES_H
#define CLI_METRICS_SCORES_H

#include "outcomes.h"

enum task { REGRESSION = 1, TWO_CLASSES = 2, OTHER_CLASSES = 4 };

/* A figure for the whole file. A new one is a function and a row of the table in scores.c. */
struct score {
    const char *key, *title; /* in JSON, and for people */
    int tasks;               /* the set of those that it fits */
    double (*compute)(const struct outcomes *outcomes);
};

/* The scores that fit the tree's task in turn, then NULL. */
const struct score *score_at(const dt_tree *tree, size_t index);

struct class_scores {
    double precision, recall, f1;
};

struct class_scores scores_of_class(const struct outcomes *outcomes, int32_t class_index);

#endif
