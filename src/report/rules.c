/* The library's rules export, as a list. */
#include "base/memory.h"
#include "base/message.h"
#include "html.h"
#include "report.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_RULES = 2000,
    MOST_BYTES_UNFOLDED = 2500, /* about a third of a page */
    MOST_CHARACTERS = 1500
};

struct list {
    FILE *out;
    int rules;
    bool cut, folded;
    size_t length, bytes; /* of this line, and of those before it */
    char *line;
    size_t capacity;
};

static void end_line(struct list *list)
{
    list->rules++;
    if (!list->folded && list->bytes > MOST_BYTES_UNFOLDED) {
        fprintf(list->out, "</ol><details><summary>More rules</summary><ol start=%d>\n",
                list->rules);
        list->folded = true;
    }
    list->bytes += list->length;
    list->line[list->length] = '\0';
    list->length = 0;
    fputs("<li>", list->out);
    /* The conditions and the conclusion are cut apart, so that a long rule keeps its point. */
    char *conclusion = list->line + strlen(list->line);
    for (char *found = list->line; (found = strstr(found, " then ")); found++)
        conclusion = found;
    char first = *conclusion;
    *conclusion = '\0';
    html_text_within(list->out, list->line, MOST_CHARACTERS);
    *conclusion = first;
    html_text_within(list->out, conclusion, MOST_CHARACTERS);
    fputc('\n', list->out);
}

/* Stops the export once the list is full. */
static int32_t take_bytes(void *context, const void *bytes, size_t size)
{
    struct list *list = context;
    const char *text = bytes;
    for (size_t i = 0; i < size; i++) {
        list->cut = list->rules == MOST_RULES;
        if (list->cut)
            return 1;
        list->line = reserve(list->line, &list->capacity, list->length + 1, 1);
        if (text[i] == '\n')
            end_line(list);
        else
            list->line[list->length++] = text[i];
    }
    return 0;
}

bool report_rules(const struct report *report)
{
    FILE *out = report->out;
    struct list list = {.out = out};
    dt_error err;
    fputs(
        "<p class=note>Sibling leaves that predict the same share a rule. Support is the training "
        "rows that meet it, and a class's confidence is its share of their weight. <q>May be "
        "missing</q> names features whose missing values would meet the rule too, though "
        "training saw none there.</p>\n<ol>\n",
        out);
    dt_status status = dt_tree_write(report->tree, DT_FORMAT_RULES, NULL, take_bytes, &list, &err);
    free(list.line);
    if (status != DT_OK && !list.cut)
        return fail("%s", err.message);
    fputs(list.folded ? "</ol></details>\n" : "</ol>\n", out);
    fputs(list.cut ? "<p class=note>Only the first " : "<p class=note>", out);
    html_count(out, list.rules, "rule", "rules");
    fputs(list.cut ? " are here; <code>dtree export --format rules</code> gives them all.</p>\n"
                   : " in all.</p>\n",
          out);
    return true;
}
