/* The combinations of parameter values that --grid asks for. */
#ifndef CLI_INPUT_GRID_H
#define CLI_INPUT_GRID_H

#include "arguments.h"

/* With no parameters there is one combination, which changes nothing. */
struct grid {
    struct words names;   /* of parameters, as the library spells them */
    struct words *values; /* for each name */
    size_t combinations;
};

/* Checks every name and value. Free the grid whatever the result. */
bool grid_from_flags(struct grid *grid, const struct arguments *arguments);

/* From one combination to the next, the last parameter changes fastest. */
const char *grid_value(const struct grid *grid, size_t combination, size_t parameter);

bool grid_tries(const struct grid *grid, const char *name, const char *value);

bool grid_apply(const struct grid *grid, size_t combination, dt_params *params);

void grid_free(struct grid *grid);

#endif
