/* The confusion matrix. */
#include "confusion.h"

#include "base/memory.h"
#include "base/message.h"
#include "output/table.h"

#include <stdlib.h>

enum { MOST_PRINTED = 50, MOST_IN_JSON = 2000 };

/* NULL if there is no matrix to show. The caller frees it. */
static size_t *count_pairs(const struct outcomes *outcomes, size_t classes, size_t most)
{
    if (classes > most)
        notice("the confusion matrix is left out above %d classes, or %d with --json", MOST_PRINTED,
               MOST_IN_JSON);
    if (classes == 0 || classes > most)
        return NULL;
    size_t *counts = allocate(classes * classes, sizeof *counts);
    for (size_t i = 0; i < outcomes->count; i++) {
        const struct outcome *row = &outcomes->rows[i];
        if (row->truth != UNKNOWN_CODE)
            counts[(size_t)row->truth * classes + (size_t)row->predicted]++;
    }
    return counts;
}

void confusion_print(const struct outcomes *outcomes)
{
    size_t classes = (size_t)dt_tree_class_count(outcomes->tree);
    size_t *counts = count_pairs(outcomes, classes, MOST_PRINTED);
    if (!counts)
        return;
    struct table table = {.columns = classes + 1, .text_columns = 1};
    table_add(&table, "Truth \\ predicted");
    for (size_t i = 0; i < classes; i++)
        table_add(&table, "%s", dt_tree_class_name(outcomes->tree, (int32_t)i));
    for (size_t truth = 0; truth < classes; truth++) {
        table_add(&table, "%s", dt_tree_class_name(outcomes->tree, (int32_t)truth));
        for (size_t predicted = 0; predicted < classes; predicted++)
            table_add(&table, "%zu", counts[truth * classes + predicted]);
    }
    putchar('\n');
    table_finish(&table);
    free(counts);
}

void confusion_write_json(const struct outcomes *outcomes, struct json *json)
{
    size_t classes = (size_t)dt_tree_class_count(outcomes->tree);
    size_t *counts = count_pairs(outcomes, classes, MOST_IN_JSON);
    if (!counts)
        return;
    json_names(json, "classes", outcomes->tree, dt_tree_class_name);
    json_open(json, "confusion", '[');
    for (size_t truth = 0; truth < classes; truth++) {
        json_open(json, NULL, '[');
        for (size_t predicted = 0; predicted < classes; predicted++)
            json_number(json, NULL, (double)counts[truth * classes + predicted]);
        json_close(json, ']');
    }
    json_close(json, ']');
    free(counts);
}
