/* What `dtree explain` says of one row. */
#ifndef CLI_VIEWS_EXPLANATION_H
#define CLI_VIEWS_EXPLANATION_H

#include "input/stream.h"

struct explanation {
    const struct stream *stream; /* its reader holds the row's cells */
    const double *row;
    int64_t number; /* from 1 */
    dt_step *path;
    int64_t steps;
    int32_t width; /* the classes, or 1 */
    double *contributions;
    int32_t *asked, asked_count; /* the path's features, each once */
    char **conditions;           /* by node, worded when a row first passes there */
};

void explanation_print(const struct explanation *explanation);
void explanation_write_json(const struct explanation *explanation);

#endif
