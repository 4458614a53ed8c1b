/* Reads a labelled file into outcomes. */
#ifndef CLI_METRICS_COLLECT_H
#define CLI_METRICS_COLLECT_H

#include "input/stream.h"
#include "outcomes.h"

/* Reads the stream to its end, skipping rows whose target is missing; at least one row is left.
 * `target` is a column, or NULL for the model's own, and `by` the column of groups, or NULL. The
 * outcomes borrow from the stream. Free them whatever the result. */
bool outcomes_collect(struct outcomes *outcomes, struct stream *stream, const char *target,
                      const char *by);

#endif
