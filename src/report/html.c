/* Text, figures and tables in HTML. */
#include "html.h"

#include "base/memory.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CHARACTERS = 300, MOST_ROWS_UNFOLDED = 30 };

static size_t bytes_of_characters(const char *text, size_t characters)
{
    size_t size = 0;
    for (; text[size]; size++) {
        bool continues = ((unsigned char)text[size] & 0xC0) == 0x80;
        if (!continues && characters-- == 0)
            break;
    }
    return size;
}

void html_text_within(FILE *out, const char *text, size_t most)
{
    size_t size = bytes_of_characters(text, most);
    char *kept = allocated(strndup(text, size)), *printable = text_printable(kept);
    for (const char *at = printable; *at; at++) {
        if (strchr("&<>\"'", *at))
            fprintf(out, "&#%d;", *at);
        else
            fputc(*at, out);
    }
    if (text[size])
        fputs("… [cut short]", out);
    free(printable);
    free(kept);
}

void html_text(FILE *out, const char *text)
{
    html_text_within(out, text, MOST_CHARACTERS);
}

void html_wrap(FILE *out, const char *before, const char *text, const char *after)
{
    fputs(before, out);
    html_text(out, text);
    fputs(after, out);
}

/* Puts commas between the thousands of a number's whole part. */
static void write_grouped(FILE *out, const char *number)
{
    if (*number == '-')
        fputc(*number++, out);
    size_t digits = strspn(number, "0123456789");
    for (size_t i = 0; i < digits; i++)
        fprintf(out, "%s%c", i > 0 && (digits - i) % 3 == 0 ? "," : "", number[i]);
    fputs(number + digits, out);
}

void html_count(FILE *out, int64_t count, const char *one, const char *many)
{
    char digits[NUMBER_TEXT_SIZE];
    snprintf(digits, sizeof digits, "%" PRId64, count);
    write_grouped(out, digits);
    if (one)
        fprintf(out, " %s", count == 1 ? one : many);
}

void html_percent(FILE *out, double share)
{
    if (isnan(share))
        fputs("n/a", out);
    else if (share > 0 && share < 0.0005)
        fputs("&lt;0.1%", out);
    else if (share >= 0.9995 && share < 1)
        fputs("&gt;99.9%", out);
    else
        fprintf(out, "%.1f%%", 100 * share);
}

void html_number(FILE *out, double value)
{
    char digits[NUMBER_TEXT_SIZE];
    snprintf(digits, sizeof digits, fabs(value) >= 1e4 && fabs(value) < 1e15 ? "%.0f" : "%.5g",
             value);
    write_grouped(out, isnan(value) ? "n/a" : digits);
}

void html_table(FILE *out, size_t rows, const char *titles)
{
    if (rows > MOST_ROWS_UNFOLDED) {
        fputs("<details><summary>A table of ", out);
        html_count(out, (int64_t)rows, "row", "rows");
        fputs("</summary>", out);
    }
    fprintf(out, "<div class=scroll><table>\n<tr class=titles>%s", titles);
}

void html_table_end(FILE *out, size_t rows)
{
    fprintf(out, "\n</table></div>%s\n", rows > MOST_ROWS_UNFOLDED ? "</details>" : "");
}

void html_row(FILE *out, const char *heading)
{
    html_wrap(out, "\n<tr><th scope=row>", heading, "");
}

void html_count_cell(FILE *out, int64_t count)
{
    fputs("<td>", out);
    html_count(out, count, NULL, NULL);
}

void html_percent_cell(FILE *out, double share)
{
    fputs("<td>", out);
    html_percent(out, share);
}

void html_number_cell(FILE *out, double value)
{
    fputs("<td>", out);
    html_number(out, value);
}

void html_bar_cell(FILE *out, double value, double greatest)
{
    double length = value / greatest;
    fprintf(out, "<td class=bar><i style=\"width:%.1f%%\"></i>", isnan(length) ? 0 : 100 * length);
}
