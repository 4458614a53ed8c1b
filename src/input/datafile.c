/* From flags to a reader, and from the names that people type to its columns. */
#include "datafile.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define DECIMAL_NOTE "dtree.decimal"
#define MISSING_NOTE "dtree.missing"
#define PERCENT_NOTE "dtree.percent"

const struct flag_group reading_flags = {
    "Reading the data",
    (const struct flag[]){
        {"sep", "CHAR", "The separator, or tab. Default: comma, semicolon, tab or | as found.", 0},
        {"decimal", "MARK", "point or comma. Default: as found.", 0},
        {"no-header", NULL, "The first row is data. Columns are column1, column2 and so on.", 0},
        {"header", NULL, "The first row names the columns, even if it looks like data.", 0},
        {"encoding", "NAME", "Such as windows-1252 or utf-16. Default: UTF-8.", 0},
        {"missing", "WORDS",
         "What stands for a missing value, besides an empty cell. Replaces ?, NA, N/A, NaN, null "
         "and spreadsheet errors.",
         0},
        {"percent", "HOW", "Read 45% as a fraction (0.45) or as a number (45).", 0},
        {0},
    }};

/* Points are at the even places. */
static const char *const marks[] = {"point", "comma", ".", ",", NULL};

static bool choose_separator(const char *given, char *out)
{
    if (!given)
        return true;
    if (strcmp(given, "tab") == 0 || strcmp(given, "\\t") == 0)
        given = "\t";
    if (strlen(given) != 1 || strchr("\"\r\n", *given) || (unsigned char)*given >= 0x80)
        return fail_usage("--sep: " QUOTED " is not tab or one ASCII character that can separate",
                          given);
    *out = *given;
    return true;
}

static bool choose_settings(struct reader_settings *settings, const struct arguments *arguments,
                            const dt_tree *model)
{
    static const char *const percents[] = {"fraction", "number", NULL};
    const char *noted = dt_tree_note(model, PERCENT_NOTE);
    int mark = -1, percent = noted ? strcmp(noted, "number") == 0 : -1;
    if (!choose_separator(argument(arguments, "sep"), &settings->separator) ||
        !argument_choice(arguments, "decimal", marks, &mark) ||
        !argument_choice(arguments, "percent", percents, &percent))
        return false;
    if (mark >= 0)
        settings->mark = ".,"[mark % 2];
    settings->doubt_points = dt_tree_note(model, DECIMAL_NOTE) != NULL;
    if (percent >= 0)
        settings->percent = percent ? PERCENT_NUMBER : PERCENT_FRACTION;
    if (argument(arguments, "no-header") && argument(arguments, "header"))
        return fail_usage("give only one of --header and --no-header");
    settings->header = argument(arguments, "no-header") ? HEADER_ABSENT
                       : argument(arguments, "header")  ? HEADER_PRESENT
                                                        : HEADER_CHECKED;
    settings->encoding = argument(arguments, "encoding");
    return true;
}

/* Every use of --missing as one list, or NULL. The caller frees it. */
static char *missing_list(const struct arguments *arguments)
{
    char *list = NULL;
    for (size_t i = 0; i < arguments->count; i++) {
        if (strcmp(arguments->given[i].name, "missing") != 0)
            continue;
        char *longer =
            format_text("%s%s%s", list ? list : "", list ? "," : "", arguments->given[i].value);
        free(list);
        list = longer;
    }
    return list;
}

bool datafile_open(struct datafile *data, const char *path, const struct arguments *arguments,
                   const dt_tree *model)
{
    *data = (struct datafile){0};
    struct words missing = {0};
    char *given = missing_list(arguments);
    const char *list = given ? given : dt_tree_note(model, MISSING_NOTE);
    struct reader_settings settings = {.missing = list ? &missing : NULL};
    bool ok = choose_settings(&settings, arguments, model) &&
              (!list || list_split(list, "missing", &missing));
    if (ok) {
        data->file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
        ok = data->file ? reader_open(&data->reader, data->file,
                                      data->file == stdin ? "standard input" : path, &settings)
                        : fail_at(path, 0, "%s", strerror(errno));
    }
    if (ok)
        lookup_init(&data->columns, &data->reader.names, text_without_case);
    words_free(&missing);
    free(given);
    return ok;
}

bool datafile_note_flags(dt_tree *model, const struct arguments *arguments)
{
    int mark = 0;
    if (!argument_choice(arguments, "decimal", marks, &mark))
        return false;
    dt_error err;
    char *missing = missing_list(arguments);
    bool ok = dt_tree_set_note(model, DECIMAL_NOTE, mark % 2 ? "comma" : NULL, &err) == DT_OK &&
              dt_tree_set_note(model, MISSING_NOTE, missing, &err) == DT_OK &&
              dt_tree_set_note(model, PERCENT_NOTE, argument(arguments, "percent"), &err) == DT_OK;
    free(missing);
    return ok || fail("%s", err.message);
}

const char *datafile_nearest(const struct datafile *data, const char *name)
{
    const struct words *names = &data->reader.names;
    return names->text[text_nearest(name, words_array(names), names->count)];
}

bool datafile_column(const struct datafile *data, const char *flag, const char *given, size_t *out)
{
    char *name = text_normalised(given);
    *out = lookup_find(&data->columns, name ? name : given);
    free(name);
    if (*out != NOT_FOUND)
        return true;
    size_t count = data->reader.names.count;
    if (!*given || given[strspn(given, "0123456789")])
        return fail_at(data->reader.path, 0,
                       "--%s: there is no column " QUOTED "; the nearest is " QUOTED, flag, given,
                       datafile_nearest(data, given));
    *out = strtoul(given, NULL, 10) - 1;
    return *out < count ||
           fail_at(data->reader.path, 0, "--%s: there is no column %.80s; they run from 1 to %zu",
                   flag, given, count);
}

bool datafile_columns(const struct datafile *data, const struct arguments *arguments,
                      const char *flag, size_t **out, size_t *count)
{
    struct words items = {0};
    bool ok = argument_list(arguments, flag, &items);
    *out = allocate(items.count, sizeof **out);
    for (size_t i = 0; ok && i < items.count; i++)
        ok = datafile_column(data, flag, items.text[i], &(*out)[i]);
    *count = ok ? items.count : 0;
    words_free(&items);
    return ok;
}

void datafile_close(struct datafile *data)
{
    if (!data->file)
        return;
    lookup_free(&data->columns);
    reader_close(&data->reader);
    if (data->file != stdin)
        fclose(data->file);
}

void notice_missing_targets(int64_t rows, int64_t first_line)
{
    if (!rows)
        return;
    char *place = first_line ? format_text(", the first on line %" PRId64, first_line) : NULL;
    notice("skipped %" PRId64 " row%s with a missing target%s", rows, plural(rows),
           place ? place : "");
    free(place);
}
