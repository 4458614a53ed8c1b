/* The library's parameters, from the flags of a command that takes them. */
#ifndef CLI_INPUT_PARAMETERS_H
#define CLI_INPUT_PARAMETERS_H

#include "arguments.h"

extern const struct flag_group constraint_flags;

/* Free *out whatever the result. */
bool parameters_from_flags(dt_params **out, const struct arguments *arguments);

#endif
