/* dtree export: writes a model in another format. */
#include "base/memory.h"
#include "base/message.h"
#include "commands.h"
#include "input/model.h"

#include <string.h>
#include <strings.h>

/* The first is the default. */
static const struct {
    const char *name;
    int32_t code;
} formats[] = {
    {"text", DT_FORMAT_TEXT},   {"json", DT_FORMAT_JSON}, {"binary", DT_FORMAT_BINARY},
    {"rules", DT_FORMAT_RULES}, {"dot", DT_FORMAT_DOT},   {"c", DT_FORMAT_C},
    {"sql", DT_FORMAT_SQL},
};

/* Flags that go to dt_tree_write, which refuses one that the format lacks. */
static const struct {
    const char *flag, *option;
} passed_on[] = {
    {"max-depth", "max_depth"},
    {"prefix", "prefix"},
    {"table", "table"},
    {"dialect", "dialect"},
};

/* The default is text, which must not take the place of a model by an oversight. */
static bool check_format_is_meant(const struct arguments *arguments, const char *output)
{
    const char *extension = output ? strrchr(output, '.') : NULL;
    if (extension && !argument(arguments, "format") &&
        (strcasecmp(extension, ".json") == 0 || strcasecmp(extension, ".dtb") == 0))
        return fail_usage("-o %s is named like a model; say which --format to write", output);
    return true;
}

static bool run(const struct arguments *arguments)
{
    const char *names[COUNT_OF(formats) + 1] = {0}, *options[2 * COUNT_OF(passed_on) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        names[i] = formats[i].name;
    for (size_t i = 0, count = 0; i < COUNT_OF(passed_on); i++) {
        const char *value = argument(arguments, passed_on[i].flag);
        if (value) {
            options[count++] = passed_on[i].option;
            options[count++] = value;
        }
    }
    const char *path = arguments->operands[0], *output = argument(arguments, "output");
    int format = 0;
    dt_tree *tree = NULL;
    bool ok = argument_choice(arguments, "format", names, &format) &&
              model_check_output(output, path) && check_format_is_meant(arguments, output) &&
              model_load(&tree, path) &&
              model_write(tree, formats[format].code, options, output ? output : "-");
    dt_tree_free(tree);
    return ok;
}

static const struct flag_group export_flags = {
    "Options",
    (const struct flag[]){
        {"format", "FORMAT", "text (the default), rules, dot, json, binary, c or sql.", 0},
        {"output", "FILE", "Write here. Default: standard output.", 'o'},
        {"max-depth", "N", "For text and dot: show the tree only to this depth.", 0},
        {"prefix", "NAME", "For c: start every name with this.", 0},
        {"table", "NAME", "For sql: the table to score.", 0},
        {"dialect", "NAME", "For sql: standard (the default) or spark.", 0},
        {0},
    }};

const struct command export_command = {
    .name = "export",
    .operands = "MODEL",
    .operand_count = 1,
    .summary = "Write a model in another format",
    .examples = "  dtree export model.json --format text --max-depth 3\n",
    .groups = {&export_flags},
    .run = run,
};
