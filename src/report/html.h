/* Writing HTML. Text from a model or a file reaches the page only through html_text_within. */
#ifndef CLI_REPORT_HTML_H
#define CLI_REPORT_HTML_H

#include <stdint.h>
#include <stdio.h>

/* Escapes text, for an element or a quoted attribute, and makes control characters visible. Past
 * `most` characters it is cut, with a mark that says so. */
void html_text_within(FILE *out, const char *text, size_t most);

/* The same, with room for any reasonable name. */
void html_text(FILE *out, const char *text);

/* Markup, then text, then markup. */
void html_wrap(FILE *out, const char *before, const char *text, const char *after);

/* 12,345, and then the noun that fits unless both are NULL. */
void html_count(FILE *out, int64_t count, const char *one, const char *many);

/* To a tenth of a percent, but never rounded to none or to all. NaN is n/a in both. */
void html_percent(FILE *out, double share);
void html_number(FILE *out, double value);

/* Starts a table, which is folded away if it has many rows. The titles are markup, and the row that
 * holds them stays open for more. Rows and cells need no end tags. */
void html_table(FILE *out, size_t rows, const char *titles);
void html_table_end(FILE *out, size_t rows);

/* Starts a row, with its heading. */
void html_row(FILE *out, const char *heading);

void html_count_cell(FILE *out, int64_t count);
void html_percent_cell(FILE *out, double share);
void html_number_cell(FILE *out, double value);

/* A bar whose length is the value's share of the greatest. */
void html_bar_cell(FILE *out, double value, double greatest);

#endif
