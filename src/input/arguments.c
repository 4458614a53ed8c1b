/* The command line, on getopt_long. */
#include "arguments.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "csv/records.h"

#include <dtree.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_LONG_ONLY = 256 };

/* What getopt_long needs to know of a command's flags. */
struct syntax {
    struct words names;
    struct option *options; /* in the same order, then zeros */
    size_t capacity;
    char letters[FIRST_LONG_ONLY];
};

static void add_option(struct syntax *syntax, const char *name, bool has_value, char letter)
{
    size_t place = words_add(&syntax->names, name);
    syntax->options =
        reserve(syntax->options, &syntax->capacity, syntax->names.count + 1, sizeof(struct option));
    syntax->options[place] =
        (struct option){syntax->names.text[place], has_value ? required_argument : no_argument,
                        NULL, letter ? letter : FIRST_LONG_ONLY + (int)place};
    syntax->options[syntax->names.count] = (struct option){0};
    if (letter) {
        char *end = strchr(syntax->letters, '\0');
        end[0] = letter;
        end[1] = has_value ? ':' : '\0';
    }
}

char *flag_name_of(const char *parameter)
{
    char *name = copy_text(parameter);
    for (char *at = name; (at = strchr(at, '_'));)
        *at = '-';
    return name;
}

bool parameter_is_switch(const dt_param_info *info)
{
    return strcmp(info->default_value, "false") == 0;
}

static void describe(struct syntax *syntax, const struct command *command)
{
    *syntax = (struct syntax){.letters = ":"};
    add_option(syntax, "help", false, 'h');
    for (size_t i = 0; i < MOST_GROUPS && command->groups[i]; i++)
        for (const struct flag *flag = command->groups[i]->flags; flag->name; flag++)
            add_option(syntax, flag->name, flag->value != NULL, flag->letter);
    const dt_param_info *info;
    for (int32_t i = 0; command->takes_parameters && (info = dt_param_at(i)); i++) {
        char *name = flag_name_of(info->name);
        add_option(syntax, name, !parameter_is_switch(info), 0);
        free(name);
    }
}

static const struct option *option_with_code(const struct syntax *syntax, int code)
{
    for (const struct option *option = syntax->options; option->name; option++)
        if (option->val == code)
            return option;
    return NULL;
}

static bool refuse_option(const struct syntax *syntax, const struct command *command,
                          const char *written)
{
    const struct option *option = option_with_code(syntax, optopt);
    if (option)
        return fail_usage("--%s %s", option->name,
                          option->has_arg ? "needs a value" : "takes no value");
    if (optopt)
        return fail_usage("unknown option -%c; see `dtree %s --help`", optopt, command->name);
    char *name = format_text("%.*s", (int)strcspn(written, "="), written);
    size_t nearest =
        text_nearest(name + strspn(name, "-"), words_array(&syntax->names), syntax->names.count);
    report_error(STATUS_USAGE, NULL, 0,
                 "unknown option " QUOTED "; the nearest is --%s, and `dtree %s --help` lists them",
                 name, syntax->names.text[nearest], command->name);
    free(name);
    return false;
}

bool arguments_parse(struct arguments *arguments, const struct command *command, int argc,
                     char **argv)
{
    struct syntax syntax;
    describe(&syntax, command);
    *arguments = (struct arguments){0};
    size_t capacity = 0;
    bool ok = true;
    int code;
    while (ok && (code = getopt_long(argc, argv, syntax.letters, syntax.options, NULL)) != -1) {
        const struct option *option = option_with_code(&syntax, code);
        if (!option) {
            ok = refuse_option(&syntax, command, argv[optind - 1]);
            continue;
        }
        arguments->help |= code == 'h';
        arguments->given =
            reserve(arguments->given, &capacity, arguments->count + 1, sizeof(struct given));
        arguments->given[arguments->count++] =
            (struct given){copy_text(option->name), option->has_arg ? optarg : "true"};
    }
    words_free(&syntax.names);
    free(syntax.options);
    arguments->operands = argv + optind;
    if (ok && !arguments->help && argc - optind != command->operand_count)
        return fail_usage(
            "`dtree %s` takes %s, and was given %d file name%s; see `dtree %s --help`",
            command->name, command->operands, argc - optind, plural(argc - optind), command->name);
    return ok;
}

void arguments_free(struct arguments *arguments)
{
    for (size_t i = 0; i < arguments->count; i++)
        free(arguments->given[i].name);
    free(arguments->given);
}

const char *argument(const struct arguments *arguments, const char *name)
{
    for (size_t i = arguments->count; i-- > 0;)
        if (strcmp(arguments->given[i].name, name) == 0)
            return arguments->given[i].value;
    return NULL;
}

bool list_split(const char *list, const char *name, struct words *items)
{
    struct records records;
    records_open(&records, list, strchr(list, '\0'), NULL, ',');
    while (records_next(&records))
        for (size_t i = 0; i < records.extent; i++)
            if (*records_cell(&records, i))
                words_add(items, records_cell(&records, i));
    records_close(&records);
    return !records.problem || fail_usage("--%s: %s", name, records.problem);
}

bool argument_list(const struct arguments *arguments, const char *name, struct words *items)
{
    for (size_t i = 0; i < arguments->count; i++)
        if (strcmp(arguments->given[i].name, name) == 0 &&
            !list_split(arguments->given[i].value, name, items))
            return false;
    return true;
}

bool argument_choice(const struct arguments *arguments, const char *name,
                     const char *const *choices, int *out)
{
    const char *value = argument(arguments, name);
    if (!value)
        return true;
    struct words valid = {0};
    for (; *choices; choices++)
        words_add(&valid, *choices);
    size_t place = words_find(&valid, value);
    if (place == NOT_FOUND) {
        char *list = words_listed(&valid, valid.count);
        report_error(STATUS_USAGE, NULL, 0, "--%s: " QUOTED " is not one of: %s", name, value,
                     list);
        free(list);
    } else {
        *out = (int)place;
    }
    words_free(&valid);
    return place != NOT_FOUND;
}
