/* Fields of CSV output, on libcsv. */
#include "field.h"

#include "base/memory.h"
#include "base/text.h"
#include "csv/number.h"

#include <csv.h>
#include <string.h>
#include <unistd.h>

/* A signed number is no formula, and nor is a lone sign. */
static bool is_formula(const char *text)
{
    struct number number;
    return *text && text[1] && strchr("=+-@\t\r", *text) && !number_read(text, '.', &number) &&
           !number_read(text, ',', &number);
}

static bool on_terminal(void)
{
    static int answer = -1;
    if (answer < 0)
        answer = isatty(STDOUT_FILENO);
    return answer;
}

void field_write(FILE *out, const char *text)
{
    char *printable = on_terminal() ? text_printable(text) : NULL;
    char *guarded = is_formula(text) ? format_text("'%s", printable ? printable : text) : NULL;
    text = guarded ? guarded : printable ? printable : text;
    /* Semicolons and tabs are quoted too: some spreadsheets would start a new cell there. */
    if (strpbrk(text, ",;\t\"\r\n"))
        csv_fwrite(out, text, strlen(text));
    else
        fputs(text, out);
    free(guarded);
    free(printable);
}
