/* An evaluation as tables. */
#include "base/message.h"
#include "evaluation.h"
#include "metrics/scores.h"
#include "output/table.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_CLASSES_ACROSS = 50, DECIMALS = 4 };

static void print_classes(const struct outcomes *outcomes)
{
    struct table table = {.columns = 5, .text_columns = 1};
    table_titles(&table, "Class", "Rows", "Precision", "Recall", "F1");
    for (int32_t i = 0; i < outcomes->classes; i++) {
        struct class_scores scores = scores_of_class(outcomes, i);
        table_pair(&table, dt_tree_class_name(outcomes->tree, i), "%" PRId64,
                   outcomes->by_class[i].rows);
        table_decimals(&table, DECIMALS, scores.precision);
        table_decimals(&table, DECIMALS, scores.recall);
        table_decimals(&table, DECIMALS, scores.f1);
    }
    putchar('\n');
    table_finish(&table);
}

static void print_confusion(const struct outcomes *outcomes)
{
    int32_t classes = outcomes->classes;
    if (classes > MOST_CLASSES_ACROSS) {
        notice("the confusion matrix is left out above %d classes, or %d with --json",
               MOST_CLASSES_ACROSS, MOST_CLASSES_IN_MATRIX);
        return;
    }
    struct table table = {.columns = (size_t)classes + 1, .text_columns = 1};
    table_add(&table, "Truth \\ predicted");
    for (int32_t i = 0; i < classes; i++)
        table_add(&table, "%s", dt_tree_class_name(outcomes->tree, i));
    for (int32_t truth = 0; truth < classes; truth++) {
        table_add(&table, "%s", dt_tree_class_name(outcomes->tree, truth));
        for (int32_t predicted = 0; predicted < classes; predicted++)
            table_add(&table, "%" PRId64, outcomes->confusion[truth * classes + predicted]);
    }
    putchar('\n');
    table_finish(&table);
}

static void add_group_titles(struct table *table, const struct outcomes *outcomes)
{
    table_titles(table, outcomes->groups.title, "Rows");
    if (outcomes->classes)
        table_titles(table, "Errors", "Error rate");
    else
        table_titles(table, "RMSE", "MAE", "Bias");
    for (int32_t truth = 0; outcomes->classes == 2 && truth < 2; truth++) {
        const char *name = dt_tree_class_name(outcomes->tree, truth);
        table_add(table, "Truly %s", name);
        table_add(table, "%s called %s", name, dt_tree_class_name(outcomes->tree, 1 - truth));
    }
}

static void add_group(struct table *table, int32_t classes, const char *name,
                      const struct tally *tally)
{
    table_pair(table, name, "%" PRId64, tally->rows);
    if (classes) {
        table_add(table, "%" PRId64, tally->errors);
        table_decimals(table, DECIMALS, tally_error_rate(tally));
    } else {
        table_number(table, tally_rmse(tally));
        table_number(table, tally_mae(tally));
        table_number(table, tally_bias(tally));
    }
    for (int32_t truth = 0; classes == 2 && truth < 2; truth++) {
        table_add(table, "%" PRId64, tally->rows_of[truth]);
        table_decimals(table, DECIMALS, tally_error_rate_of(tally, truth));
    }
}

static void print_groups(const struct outcomes *outcomes)
{
    const struct groups *groups = &outcomes->groups;
    struct table table = {.text_columns = 1};
    add_group_titles(&table, outcomes);
    table.columns = table.count;
    for (size_t i = 0; i < groups->names.count; i++) {
        const char *name = groups->names.text[i];
        add_group(&table, outcomes->classes, *name ? name : "(missing)", &groups->tallies[i]);
    }
    add_group(&table, outcomes->classes, "(all)", &outcomes->all);
    putchar('\n');
    table_finish(&table);
}

void evaluation_print(const struct outcomes *outcomes)
{
    struct table table = {.columns = 2, .text_columns = 2};
    const struct score *score;
    table_pair(&table, "Rows", "%" PRId64, outcomes->all.rows);
    for (size_t i = 0; (score = score_at(outcomes->tree, i)); i++) {
        table_add(&table, "%s", score->title);
        table_number(&table, score->compute(outcomes));
    }
    table_finish(&table);
    if (outcomes->classes) {
        print_classes(outcomes);
        print_confusion(outcomes);
    }
    if (outcomes->groups.title)
        print_groups(outcomes);
}
