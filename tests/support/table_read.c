/* Reading clean CSV files into tables. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "table.h"

static char *read_text(const char *path)
{
    FILE *file = fopen(path, "r");
    char *text = NULL;
    size_t capacity = 0;
    if (!file || getdelim(&text, &capacity, '\0', file) < 0 || fclose(file) != 0) {
        print_error("cannot read %s\n", path);
        abort();
    }
    return text;
}

static int32_t count_before(const char *text, char wanted, char end)
{
    int32_t count = 0;
    for (; *text != end; text++)
        count += *text == wanted;
    return count;
}

/* False if a cell holds text. */
static bool read_numbers(double *out, char **cells, int32_t rows)
{
    for (int32_t row = 0; row < rows; row++) {
        char *end = cells[row];
        out[row] = *end ? strtod(cells[row], &end) : (double)NAN;
        if (*end)
            return false;
    }
    return true;
}

static int in_byte_order(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Returns the number of distinct names. */
static int32_t read_codes(double *out, char **cells, int32_t rows)
{
    char **names = zeroed(rows, sizeof *names);
    memcpy(names, cells, (size_t)rows * sizeof *names);
    qsort(names, (size_t)rows, sizeof *names, in_byte_order);
    int32_t count = 0;
    for (int32_t row = 0; row < rows; row++)
        if (*names[row] && (count == 0 || strcmp(names[row], names[count - 1]) != 0))
            names[count++] = names[row];
    for (int32_t row = 0; row < rows; row++) {
        char **found = bsearch(&cells[row], names, (size_t)count, sizeof *names, in_byte_order);
        out[row] = found ? (double)(found - names) : (double)NAN;
    }
    free(names);
    return count;
}

/* Takes over the text. */
static table parse(char *text, int options)
{
    int32_t rows = count_before(text, '\n', '\0') - 1;
    int32_t features = count_before(text, ',', '\n');
    char **cells = zeroed((int64_t)rows * (features + 1), sizeof *cells);
    char *rest = strchr(text, '\n') + 1;
    for (int32_t row = 0; row < rows; row++)
        for (int32_t column = 0; column <= features; column++)
            cells[column * rows + row] = strsep(&rest, column < features ? "," : "\n");
    assert_string_equal(rest, "");

    table t = table_new(rows, features, 0);
    t.features = 0;
    char **column = cells;
    for (int32_t i = 0; i < features; i++, column += rows) {
        double *values = table_column(&t, t.features);
        if (read_numbers(values, column, rows))
            t.features++;
        else if (!(options & READ_NUMBERS_ONLY))
            t.levels[t.features++] = read_codes(values, column, rows);
    }
    if (options & READ_REGRESSION)
        assert_true(read_numbers(t.targets, column, rows));
    else
        t.classes = read_codes(t.targets, column, rows);
    free(cells);
    free(text);
    return t;
}

table table_read(const char *path, int options)
{
    return parse(read_text(path), options);
}

char *read_public_text(const char *folder, const char *name, const char *extension)
{
    const char *root = getenv("DTREE_DATA");
    if (!root)
        fail_msg("set DTREE_DATA to the folder of the public tables");
    char *path = NULL;
    assert_true(asprintf(&path, "%s/%s/%s.%s", root, folder, name, extension) > 0);
    char *text = read_text(path);
    free(path);
    return text;
}

table table_read_public(const char *folder, const char *name, int options)
{
    return parse(read_public_text(folder, name, "csv"), options);
}
