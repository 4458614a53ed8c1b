/* What happened to each row of a labelled file. Every metric is a function of this. */
#ifndef CLI_METRICS_OUTCOMES_H
#define CLI_METRICS_OUTCOMES_H

#include "input/stream.h"

struct outcome {
    double truth;     /* a value, a class, or UNKNOWN_CODE */
    double predicted; /* a value or a class */
    int32_t leaf;     /* dt_tree_estimate gives its probabilities */
};

struct outcomes {
    const dt_tree *tree;
    struct outcome *rows;
    size_t count, capacity;
};

/* Reads the stream to its end, skipping rows whose target is missing. The target column is NULL
 * for the model's own. Free outcomes->rows whatever the result. */
bool outcomes_collect(struct outcomes *outcomes, struct stream *stream, const char *target);

#endif
