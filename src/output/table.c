/* Aligned tables. */
#include "table.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void table_add(struct table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *cell = format_arguments(format, arguments);
    va_end(arguments);
    table->cells = reserve(table->cells, &table->capacity, table->count + 1, sizeof(char *));
    table->cells[table->count++] = text_printable(cell);
    free(cell);
}

void table_add_all(struct table *table, const char *const *texts)
{
    for (; *texts; texts++)
        table_add(table, "%s", *texts);
}

void table_decimals(struct table *table, int decimals, double value)
{
    table_add(table, isnan(value) ? "n/a" : "%.*f", decimals, value);
}

void table_number(struct table *table, double value)
{
    table_add(table, isnan(value) ? "n/a" : "%.6g", value);
}

void table_finish(struct table *table)
{
    size_t *widths = allocate(table->columns, sizeof *widths);
    for (size_t i = 0; i < table->count; i++) {
        size_t width = text_width(table->cells[i]);
        if (width > widths[i % table->columns])
            widths[i % table->columns] = width;
    }
    for (size_t i = 0; i < table->count; i++) {
        size_t column = i % table->columns;
        int padding = (int)(widths[column] - text_width(table->cells[i]));
        bool last = column + 1 == table->columns, left = column < table->text_columns;
        printf("%*s%s%*s%s", left ? 0 : padding, "", table->cells[i], left && !last ? padding : 0,
               "", last ? "\n" : "  ");
        free(table->cells[i]);
    }
    free(widths);
    free(table->cells);
}
