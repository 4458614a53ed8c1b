/* Reads a training file once, and decides what each column is. */
#include "sheet.h"

#include "base/memory.h"
#include "base/message.h"
#include "csv/screen.h"
#include "output/progress.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { MOST_INFERRED_CLASSES = 10, ROWS_PER_PROGRESS = 4096 };

static bool give_role(struct sheet *sheet, size_t column, enum role role)
{
    static const char *const roles[] = {"a feature", "the target", "the weights", "dropped"};
    enum role before = sheet->columns[column].role;
    sheet->columns[column].role = role;
    return before == ROLE_FEATURE || before == role ||
           fail_usage("column " QUOTED " cannot be both %s and %s", sheet_name(sheet, column),
                      roles[before], roles[role]);
}

static bool declare_kind(struct sheet *sheet, size_t index, enum kind kind)
{
    struct sheet_column *column = &sheet->columns[index];
    if (column->declared && column->kind != kind)
        return fail_usage("the options make column " QUOTED " both numeric and categorical",
                          sheet_name(sheet, index));
    column->kind = kind;
    column->declared = true;
    column->cells.verbatim = kind == KIND_CATEGORICAL;
    return true;
}

/* KIND_UNKNOWN drops the columns. */
static bool apply_list(struct sheet *sheet, const struct arguments *arguments, const char *flag,
                       enum kind kind)
{
    size_t *listed, count;
    bool ok = datafile_columns(&sheet->data, arguments, flag, &listed, &count);
    for (size_t i = 0; ok && i < count; i++)
        ok = kind == KIND_UNKNOWN ? give_role(sheet, listed[i], ROLE_DROPPED)
                                  : declare_kind(sheet, listed[i], kind);
    free(listed);
    return ok;
}

static bool apply_flags(struct sheet *sheet, const struct arguments *arguments)
{
    static const char *const tasks[] = {"classify", "regress", NULL};
    const char *target = argument(arguments, "target"), *weights = argument(arguments, "weights");
    size_t column;
    int task = -1;
    if (!argument_choice(arguments, "task", tasks, &task) ||
        !apply_list(sheet, arguments, "drop", KIND_UNKNOWN) ||
        !apply_list(sheet, arguments, "categorical", KIND_CATEGORICAL) ||
        !apply_list(sheet, arguments, "numeric", KIND_NUMERIC))
        return false;
    if (weights &&
        !(datafile_column(&sheet->data, "weights", weights, &column) &&
          give_role(sheet, column, ROLE_WEIGHTS) && declare_kind(sheet, column, KIND_NUMERIC)))
        return false;
    sheet->target = sheet->data.reader.last_column;
    while (sheet->target > 0 && sheet->columns[sheet->target].role != ROLE_FEATURE)
        sheet->target--;
    return (!target || datafile_column(&sheet->data, "target", target, &sheet->target)) &&
           give_role(sheet, sheet->target, ROLE_TARGET) &&
           (task < 0 || declare_kind(sheet, sheet->target, task ? KIND_NUMERIC : KIND_CATEGORICAL));
}

static void add_row(struct sheet *sheet)
{
    const struct reader *reader = &sheet->data.reader;
    for (size_t i = 0; i < sheet->count; i++)
        if (sheet->columns[i].role != ROLE_DROPPED)
            column_add(&sheet->columns[i].cells, &reader->conventions, reader_cell(reader, i));
    sheet->lines = reserve(sheet->lines, &sheet->line_capacity, sheet->rows + 1, sizeof(int64_t));
    sheet->lines[sheet->rows++] = reader->line;
}

static bool read_rows(struct sheet *sheet)
{
    struct reader *reader = &sheet->data.reader;
    struct stat status;
    bool sized = fstat(fileno(sheet->data.file), &status) == 0 && status.st_size > 0;
    struct progress progress = progress_start("Reading");
    int64_t skipped = 0, first_skipped = 0;
    while (reader_next(reader)) {
        if (!cell_is_missing(&reader->conventions, reader_cell(reader, sheet->target)))
            add_row(sheet);
        else if (!skipped++)
            first_skipped = reader->line;
        if (sized && reader->rows % ROWS_PER_PROGRESS == 0)
            progress_update(&progress, (double)ftello(sheet->data.file) / (double)status.st_size);
    }
    progress_end(&progress);
    if (reader->failed)
        return false;
    if (!sheet->rows)
        return fail_at(reader->path, 0,
                       "the target, " QUOTED ", is missing in every row; "
                       "choose another with --target",
                       sheet_name(sheet, sheet->target));
    notice_missing_targets(skipped, first_skipped);
    return true;
}

static bool holds_few_whole_numbers(const struct column *column)
{
    double seen[MOST_INFERRED_CLASSES];
    size_t count = 0;
    for (size_t row = 0; row < column->rows; row++) {
        double value = column->values[row];
        size_t place = 0;
        while (place < count && seen[place] != value)
            place++;
        if (place == MOST_INFERRED_CLASSES || value != floor(value))
            return false;
        seen[place] = value;
        count += place == count;
    }
    return true;
}

/* A totals row may have no label, or have it in a column that is dropped. One column can end in
 * its own sum by chance, so a short file needs two. */
static bool check_total(const struct sheet *sheet, size_t row)
{
    size_t sums = 0, others = 0;
    for (size_t i = 0; i < sheet->count; i++) {
        const struct sheet_column *column = &sheet->columns[i];
        if (column->role == ROLE_DROPPED || column->cells.forms[row] == FORM_MISSING)
            continue;
        bool is_sum = column->kind == KIND_NUMERIC && screen_is_total(&column->cells, row);
        sums += is_sum;
        others += !is_sum;
    }
    if (sums > others && (sums > 1 || row >= 8))
        return fail_at(sheet->data.reader.path, sheet->lines[row],
                       "this looks like a totals row, as it sums the rows above; remove it");
    return true;
}

static bool settle_kinds(struct sheet *sheet)
{
    const struct reader *reader = &sheet->data.reader;
    for (size_t i = 0; i < sheet->count; i++) {
        struct sheet_column *column = &sheet->columns[i];
        struct origin origin = {&reader->conventions, reader->path, sheet_name(sheet, i),
                                sheet->lines};
        if (column->role != ROLE_DROPPED && !kind_settle(&column->cells, &origin, &column->kind))
            return false;
    }
    for (size_t row = sheet->rows > FOOTER_ROWS ? sheet->rows - FOOTER_ROWS : 0; row < sheet->rows;
         row++)
        if (!check_total(sheet, row))
            return false;
    return true;
}

/* From 2^53, different whole numbers can round to one double. */
static bool may_have_merged(const struct column *column)
{
    for (size_t row = 0; row < column->rows; row++)
        if (fabs(column->values[row]) >= 0x1p53)
            return true;
    return false;
}

/* Labels keep their spelling, such as 01 or +1, unless one number is spelled in two ways. */
static void numbers_to_classes(struct sheet_column *target, struct column *written,
                               const struct conventions *conventions, bool as_written)
{
    target->kind = KIND_CATEGORICAL;
    column_to_levels(&target->cells, conventions);
    column_to_levels(written, conventions);
    if (as_written || written->words.count == target->cells.words.count) {
        struct column plain = target->cells;
        target->cells = *written;
        *written = plain;
    }
}

static bool settle_task_and_kinds(struct sheet *sheet)
{
    struct sheet_column *target = &sheet->columns[sheet->target];
    struct column written = {0};
    size_t spellings = target->cells.words.count;
    if (spellings && spellings <= MOST_INFERRED_CLASSES)
        written = column_copy(&target->cells);
    bool ok = settle_kinds(sheet);
    if (ok && !target->declared && target->kind == KIND_NUMERIC &&
        holds_few_whole_numbers(&target->cells)) {
        bool as_written = spellings && may_have_merged(&target->cells);
        if (!as_written || spellings <= MOST_INFERRED_CLASSES)
            numbers_to_classes(target, &written, &sheet->data.reader.conventions, as_written);
    }
    column_free(&written);
    return ok;
}

bool sheet_load(struct sheet *sheet, const char *path, const struct arguments *arguments)
{
    *sheet = (struct sheet){0};
    if (!datafile_open(&sheet->data, path, arguments, NULL))
        return false;
    sheet->count = sheet->data.reader.names.count;
    sheet->columns = allocate(sheet->count, sizeof *sheet->columns);
    return apply_flags(sheet, arguments) && read_rows(sheet) && settle_task_and_kinds(sheet);
}

void sheet_free(struct sheet *sheet)
{
    for (size_t i = 0; i < sheet->count; i++)
        column_free(&sheet->columns[i].cells);
    free(sheet->columns);
    free(sheet->lines);
    datafile_close(&sheet->data);
}
