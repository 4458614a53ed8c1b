/* A progress bar on stderr, shown only on a terminal and only once the work has proved long. */
#ifndef CLI_OUTPUT_PROGRESS_H
#define CLI_OUTPUT_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct progress {
    const char *label;
    double next_drawing; /* in seconds */
    bool drawn;
    size_t part, parts; /* of work that takes several calls; at first, 0 of 1 */
};

struct progress progress_start(const char *label);

/* A dt_progress_fn, whose context is a struct progress. It never cancels. */
int32_t progress_update(void *context, double done);

/* Rubs the bar out. */
void progress_end(struct progress *progress);

#endif
