/* A file as a dataset with a model's own features, levels and classes, in the model's order, so
 * that a search of it settles ties as the fit did. */
#ifndef CLI_INPUT_REPLAY_H
#define CLI_INPUT_REPLAY_H

#include "stream.h"

/* Reads the rest of an open stream, as --target and --weights say. Free *out whatever the result.
 */
bool replay_load(dt_dataset **out, struct stream *stream, const struct arguments *arguments);

#endif
