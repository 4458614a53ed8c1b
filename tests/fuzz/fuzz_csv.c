/* The command's CSV reader, from bytes to typed columns. Two bytes choose the reading flags, and
 * the rest is the file. */
#include "base/memory.h"
#include "csv/kind.h"
#include "csv/reader.h"
#include "csv/screen.h"
#include "fuzz/harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct choices {
    struct reader_settings settings;
    bool own_missing, keep_empty_rows;
    enum kind first_kind; /* what a flag declares for the first column */
} choices;

/* Two zero bytes give the defaults. */
static choices take_choices(input *in)
{
    static const char separators[] = {0, ',', ';', '\t'}, marks[] = {0, 0, '.', ','};
    static const char *const encodings[] = {NULL, NULL, "WINDOWS-1252", "UTF-16"};
    unsigned layout = take(in, 256), meaning = take(in, 256);
    return (choices){.settings = {.separator = separators[layout % 4],
                                  .mark = marks[layout / 4 % 4],
                                  .encoding = encodings[layout / 16 % 4],
                                  .header = (enum header)(layout / 64 % 3),
                                  .percent = (enum percent)(meaning % 3)},
                     .first_kind = (enum kind)(meaning / 3 % 3),
                     .own_missing = meaning / 9 % 2,
                     .keep_empty_rows = meaning / 18 % 2};
}

static void check_typed(const struct column *column, enum kind kind)
{
    require(kind != KIND_UNKNOWN);
    for (size_t row = 0; row < column->rows; row++) {
        const char *word = column_word(column, row);
        if (kind == KIND_NUMERIC)
            require(!isinf(column->values[row]));
        else if (column->forms[row] != FORM_MISSING)
            require(word && word[0] && is_text(word, strlen(word)));
    }
    if (kind == KIND_NUMERIC) {
        (void)screen_is_total(column, column->rows - 1);
        return;
    }
    size_t count = column->words.count;
    const char **levels = exact_block(count, sizeof *levels);
    for (size_t i = 0; i < count; i++)
        levels[i] = column->words.text[i];
    cell_sort_levels(levels, count);
    for (size_t i = 1; i < count; i++)
        require(strcmp(levels[i - 1], levels[i]) != 0);
    free(levels);
}

static void read_columns(struct reader *reader, enum kind first_kind)
{
    size_t count = reader->names.count, rows = 0, capacity = 0;
    struct column *columns = exact_block(count, sizeof *columns);
    int64_t *lines = NULL;
    require(reader->last_column < count);
    columns[0].verbatim = first_kind == KIND_CATEGORICAL;
    for (; reader_next(reader); rows++) {
        for (size_t i = 0; i < count; i++)
            column_add(&columns[i], &reader->conventions, reader_cell(reader, i));
        lines = reserve(lines, &capacity, rows + 1, sizeof *lines);
        lines[rows] = reader->line;
        require(rows == 0 || lines[rows] > lines[rows - 1]);
    }
    for (size_t i = 0; i < count; i++) {
        const char *name = reader->names.text[i];
        struct origin origin = {&reader->conventions, reader->path, name, lines};
        enum kind kind = i == 0 ? first_kind : KIND_UNKNOWN;
        require(name[0] && is_text(name, strlen(name)) && columns[i].rows == rows);
        if (!reader->failed && rows > 0 && kind_settle(&columns[i], &origin, &kind))
            check_typed(&columns[i], kind);
        column_free(&columns[i]);
    }
    free(lines);
    free(columns);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    input in = {data, size};
    choices chosen = take_choices(&in);
    struct words missing = {0};
    if (chosen.own_missing) {
        words_add(&missing, "-200");
        words_add(&missing, "none");
        chosen.settings.missing = &missing;
    }
    FILE *file = fmemopen((void *)in.next, in.left, "r");
    require(file);
    struct reader reader;
    if (reader_open(&reader, file, "input.csv", &chosen.settings)) {
        reader.keep_empty_rows = chosen.keep_empty_rows;
        read_columns(&reader, chosen.first_kind);
    }
    reader_close(&reader);
    fclose(file);
    words_free(&missing);
    return 0;
}
