/* The metrics that are one number. A new one is a function and a row of the table in scores.c. */
#ifndef CLI_METRICS_SCORES_H
#define CLI_METRICS_SCORES_H

#include "outcomes.h"

struct score {
    const char *key, *title; /* in JSON, and for people */
    bool for_classes;        /* or for regression */
    double (*compute)(const struct outcomes *outcomes);
};

/* The scores that fit the tree's task in turn, then NULL. */
const struct score *score_at(const dt_tree *tree, size_t index);

#endif
