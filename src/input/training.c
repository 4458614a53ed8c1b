/* Hands a sheet's columns to the library one at a time and frees each, so that the numbers are
 * never held twice. */
#include "training.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "csv/limits.h"
#include "csv/screen.h"
#include "sheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const struct flag_group training_flags = {
    "Columns, each by name or by its number from 1",
    (const struct flag[]){
        {"target", "COL",
         "The column to predict. Default: the last that is not dropped or the weights.", 0},
        {"task", "TASK",
         "classify or regress. Default: classify if the target is text or at most 10 distinct "
         "whole numbers.",
         0},
        {"drop", "COLS", "Leave these columns out.", 0},
        {"categorical", "COLS", "Use these columns, as categories.", 0},
        {"numeric", "COLS", "Use these columns, as numbers.", 0},
        {"weights", "COL", "The column that holds each row's weight.", 0},
        {0},
    }};

enum { NAMES_LISTED = 12 };

static bool succeeded(dt_status status, const struct sheet *sheet, size_t column,
                      const dt_error *err)
{
    return status == DT_OK || fail_at(sheet->data.reader.path, 0, "column " QUOTED ": %s",
                                      sheet_name(sheet, column), err->message);
}

/* Each row's word, or NULL. The caller frees the array. */
static const char **words_by_row(const struct column *column)
{
    const char **words = allocate(column->rows, sizeof *words);
    for (size_t row = 0; row < column->rows; row++)
        words[row] = column_word(column, row);
    return words;
}

static dt_status declare_classes(dt_dataset *dataset, const struct words *labels, dt_error *err)
{
    const char **classes = allocate(labels->count, sizeof *classes);
    for (size_t i = 0; i < labels->count; i++)
        classes[i] = labels->text[i];
    cell_sort_levels(classes, labels->count);
    dt_status status = dt_dataset_declare_classes(dataset, classes, (int64_t)labels->count, err);
    free(classes);
    return status;
}

static bool add_words(dt_dataset *dataset, const struct sheet *sheet, size_t index)
{
    const struct sheet_column *column = &sheet->columns[index];
    const char *name = sheet_name(sheet, index);
    if (column->cells.overflowed)
        return fail_at(sheet->data.reader.path, 0,
                       "column " QUOTED " is over the limit of %zu levels", name, MAX_LEVELS);
    screen_similar_levels(&column->cells, name);
    dt_error err;
    dt_status status;
    const char **words = words_by_row(&column->cells);
    if (column->role == ROLE_FEATURE)
        status = dt_dataset_add_strings(dataset, name, words, (int64_t)sheet->rows, &err);
    else if ((status = declare_classes(dataset, &column->cells.words, &err)) == DT_OK)
        status = dt_dataset_set_labels(dataset, words, (int64_t)sheet->rows, &err);
    free(words);
    return succeeded(status, sheet, index, &err);
}

static bool add_numbers(dt_dataset *dataset, const struct sheet *sheet, size_t index)
{
    const double *values = sheet->columns[index].cells.values;
    const char *name = sheet_name(sheet, index);
    enum role role = sheet->columns[index].role;
    /* The library would name the row, but people need the line. */
    for (size_t row = 0; role == ROLE_WEIGHTS && row < sheet->rows; row++)
        if (!(values[row] >= 0))
            return fail_at(sheet->data.reader.path, sheet->lines[row],
                           "the weight in column " QUOTED " is %s", name,
                           isnan(values[row]) ? "missing" : "negative");
    dt_error err;
    int64_t rows = (int64_t)sheet->rows;
    dt_status status = role == ROLE_TARGET ? dt_dataset_set_targets(dataset, values, rows, &err)
                       : role == ROLE_WEIGHTS
                           ? dt_dataset_set_weights(dataset, values, rows, &err)
                           : dt_dataset_add_numbers(dataset, name, values, rows, &err);
    return succeeded(status, sheet, index, &err);
}

static void leave_out_unfit(struct sheet *sheet, size_t index)
{
    struct sheet_column *column = &sheet->columns[index];
    const struct reader *reader = &sheet->data.reader;
    if (column->role != ROLE_FEATURE || column->declared)
        return;
    const char *name = sheet_name(sheet, index);
    const char *reason = screen_reason_to_leave_out(
        &column->cells, column->kind, name, reader->unnamed[index] || index > reader->last_column);
    if (!reason)
        return;
    column->role = ROLE_DROPPED;
    notice("left out " QUOTED ": it is %s (name it in --%s to use it)", name, reason,
           column->kind == KIND_NUMERIC ? "numeric" : "categorical");
}

static void describe_task(const struct sheet *sheet)
{
    const struct sheet_column *target = &sheet->columns[sheet->target];
    const char *name = sheet_name(sheet, sheet->target);
    const char *advice = target->declared ? "" : "; --task overrides this";
    size_t classes = target->cells.words.count;
    if (target->kind == KIND_NUMERIC)
        notice("target " QUOTED ": regression%s", name, advice);
    else
        notice("target " QUOTED ": classification, %zu class%s%s", name, classes,
               classes == 1 ? "" : "es", advice);
    if (classes > 20 && 2 * classes > sheet->rows)
        notice("most rows have a class of their own; is " QUOTED " the right --target?", name);
}

static size_t describe_features(const struct sheet *sheet, enum kind kind)
{
    struct words names = {0};
    for (size_t i = 0; i < sheet->count; i++)
        if (sheet->columns[i].role == ROLE_FEATURE && sheet->columns[i].kind == kind)
            words_add(&names, sheet_name(sheet, i));
    size_t count = names.count;
    char *list = words_listed(&names, NAMES_LISTED);
    if (count)
        notice("%zu %s feature%s: %s", count, kind == KIND_NUMERIC ? "numeric" : "categorical",
               plural((int64_t)count), list);
    free(list);
    words_free(&names);
    return count;
}

static bool build(struct training_set *set, struct sheet *sheet)
{
    const struct reader *reader = &sheet->data.reader;
    describe_task(sheet);
    for (size_t i = 0; i < sheet->count; i++)
        leave_out_unfit(sheet, i);
    size_t numeric = describe_features(sheet, KIND_NUMERIC);
    if (numeric + describe_features(sheet, KIND_CATEGORICAL) == 0)
        return fail_at(reader->path, 0, "there is no feature besides the target%s",
                       sheet->count == 1 ? "; if the file has several columns, give --sep" : "");
    set->rows = (int64_t)sheet->rows;
    set->classifies = sheet->columns[sheet->target].kind != KIND_NUMERIC;
    set->headerless_columns = reader->has_header ? 0 : reader->last_column + 1;
    dt_error err;
    if (dt_dataset_new_empty(&set->dataset, set->rows, NULL, &err) != DT_OK ||
        dt_dataset_set_target_name(set->dataset, sheet_name(sheet, sheet->target), &err) != DT_OK)
        return fail_at(reader->path, 0, "%s", err.message);
    for (size_t i = 0; i < sheet->count; i++) {
        struct sheet_column *column = &sheet->columns[i];
        if (column->role != ROLE_DROPPED &&
            !(column->kind == KIND_NUMERIC ? add_numbers : add_words)(set->dataset, sheet, i))
            return false;
        column_free(&column->cells);
    }
    return true;
}

static bool weighs_nothing(const struct sheet *sheet, size_t row)
{
    for (size_t i = 0; i < sheet->count; i++)
        if (sheet->columns[i].role == ROLE_WEIGHTS)
            return sheet->columns[i].cells.values[row] == 0;
    return false;
}

/* As with weights, the library's row number would point at the wrong line. */
static bool suits_criterion(const struct sheet *sheet, const char *criterion,
                            const struct grid *grid)
{
    bool poisson = criterion ? strcmp(criterion, "poisson") == 0
                             : grid && grid_tries(grid, "criterion", "poisson");
    const struct sheet_column *target = &sheet->columns[sheet->target];
    if (!poisson || target->kind != KIND_NUMERIC)
        return true;
    for (size_t row = 0; row < sheet->rows; row++)
        if (target->cells.values[row] < 0 && !weighs_nothing(sheet, row))
            return fail_at(sheet->data.reader.path, sheet->lines[row],
                           "the target is negative, which --criterion poisson does not take");
    return true;
}

bool training_load(struct training_set *set, const char *path, const struct arguments *arguments,
                   const struct grid *grid)
{
    struct sheet sheet;
    *set = (struct training_set){0};
    bool ok = sheet_load(&sheet, path, arguments) &&
              suits_criterion(&sheet, argument(arguments, "criterion"), grid) && build(set, &sheet);
    sheet_free(&sheet);
    return ok;
}

bool training_succeeded(dt_status status, const dt_error *err)
{
    if (status == DT_ERR_ARGUMENT)
        return fail_usage("%s", err->message);
    return status == DT_OK || fail("%s", err->message);
}

bool training_annotate(dt_tree *tree, const struct training_set *set,
                       const struct arguments *arguments)
{
    dt_error err;
    char text[NUMBER_TEXT_SIZE];
    if (set->headerless_columns &&
        dt_tree_set_note(tree, COLUMNS_NOTE, text_of_number((double)set->headerless_columns, text),
                         &err) != DT_OK)
        return fail("%s", err.message);
    return datafile_note_flags(tree, arguments);
}
