/* A subcommand's description, and its command line once parsed. */
#ifndef CLI_INPUT_ARGUMENTS_H
#define CLI_INPUT_ARGUMENTS_H

#include "base/words.h"

#include <dtree.h>
#include <stdbool.h>

struct flag {
    const char *name;
    const char *value; /* its placeholder in the help, or NULL if it takes none */
    const char *help;
    char letter;
};

struct flag_group {
    const char *title;
    const struct flag *flags; /* ends with a NULL name */
};

struct arguments {
    char **operands; /* as many as the command takes */
    struct given {
        char *name;
        const char *value; /* "true" for a flag that takes none */
    } * given;
    size_t count;
    bool help;
};

enum { MOST_GROUPS = 4 };

struct command {
    const char *name, *operands, *summary, *examples;
    int operand_count;
    const struct flag_group *groups[MOST_GROUPS]; /* unused ones are NULL */
    bool takes_parameters;                        /* each of the library's is a flag too */
    bool (*run)(const struct arguments *arguments);
};

/* argv[0] is the subcommand. Free the arguments whatever the result. */
bool arguments_parse(struct arguments *arguments, const struct command *command, int argc,
                     char **argv);
void arguments_free(struct arguments *arguments);

/* The flag's last value, or NULL. */
const char *argument(const struct arguments *arguments, const char *name);

/* Adds the items of a comma-separated list, from every use of the flag. Items may be quoted. */
bool argument_list(const struct arguments *arguments, const char *name, struct words *items);

/* The place of the flag's value among the choices, which end with NULL. *out is left alone if the
 * flag is absent. */
bool argument_choice(const struct arguments *arguments, const char *name,
                     const char *const *choices, int *out);

/* Adds the items of one list. The name is for messages. */
bool list_split(const char *list, const char *name, struct words *items);

/* max-depth for max_depth. The caller frees it. */
char *flag_name_of(const char *parameter);

/* Whether its flag takes no value, and means true. */
bool parameter_is_switch(const dt_param_info *info);

#endif
