/* Reads each --grid PARAM=V1,V2,... The library judges the names and values. */
#include "grid.h"

#include "base/memory.h"
#include "base/message.h"

#include <stdlib.h>
#include <string.h>

/* Each costs a tree per fold, so more than this is a slip. */
enum { MOST_COMBINATIONS = 10000 };

static bool set(dt_params *params, const char *name, const char *value)
{
    dt_error err;
    return dt_params_set(params, name, value, &err) == DT_OK ||
           fail_usage("--grid: %s", err.message);
}

static bool check_values(const char *name, const struct words *values)
{
    dt_params *trial;
    dt_error err;
    if (!values->count)
        return fail_usage("--grid: " QUOTED " has no values; write them as in max_depth=2,4,8",
                          name);
    bool ok = dt_params_new(&trial, NULL, &err) == DT_OK || fail("%s", err.message);
    for (size_t i = 0; ok && i < values->count; i++)
        ok = set(trial, name, values->text[i]);
    dt_params_free(trial);
    return ok;
}

static bool check_once(const char *name, const struct arguments *arguments)
{
    char *flag = flag_name_of(name);
    bool ok = !argument(arguments, flag) || fail_usage("%s is in both --grid and --%s", name, flag);
    free(flag);
    return ok;
}

/* A parameter that comes again gains values, as any list does. */
static bool add_list(struct grid *grid, const char *given)
{
    size_t length = strcspn(given, "=");
    char *name = format_text("%.*s", (int)length, given);
    for (char *at = name; (at = strchr(at, '-'));)
        *at = '_';
    size_t place = words_add(&grid->names, name);
    free(name);
    return !given[length] || list_split(given + length + 1, "grid", &grid->values[place]);
}

bool grid_from_flags(struct grid *grid, const struct arguments *arguments)
{
    *grid = (struct grid){{0}, allocate(arguments->count, sizeof(struct words)), 1};
    for (size_t i = 0; i < arguments->count; i++)
        if (strcmp(arguments->given[i].name, "grid") == 0 &&
            !add_list(grid, arguments->given[i].value))
            return false;
    for (size_t i = 0; i < grid->names.count; i++) {
        const char *name = grid->names.text[i];
        if (!check_values(name, &grid->values[i]) || !check_once(name, arguments))
            return false;
        if (grid->values[i].count > MOST_COMBINATIONS / grid->combinations)
            return fail_usage("--grid is over the limit of %d combinations", MOST_COMBINATIONS);
        grid->combinations *= grid->values[i].count;
    }
    return true;
}

const char *grid_value(const struct grid *grid, size_t combination, size_t parameter)
{
    for (size_t i = parameter + 1; i < grid->names.count; i++)
        combination /= grid->values[i].count;
    return grid->values[parameter].text[combination % grid->values[parameter].count];
}

bool grid_tries(const struct grid *grid, const char *name, const char *value)
{
    for (size_t i = 0; i < grid->names.count; i++)
        for (size_t j = 0; j < grid->values[i].count; j++)
            if (strcmp(grid->names.text[i], name) == 0 &&
                strcmp(grid->values[i].text[j], value) == 0)
                return true;
    return false;
}

bool grid_apply(const struct grid *grid, size_t combination, dt_params *params)
{
    for (size_t i = 0; i < grid->names.count; i++)
        if (!set(params, grid->names.text[i], grid_value(grid, combination, i)))
            return false;
    return true;
}

void grid_free(struct grid *grid)
{
    for (size_t i = 0; i < grid->names.count; i++)
        words_free(&grid->values[i]);
    free(grid->values);
    words_free(&grid->names);
}
