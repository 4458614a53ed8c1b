/* Each feature's best question, as a table and as JSON. */
#include "questions.h"

#include "base/text.h"
#include "input/model.h"
#include "node.h"
#include "output/table.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One long cell would widen every row. JSON has everything. */
enum { MOST_CELL_BYTES = 72, MOST_BRANCHES_SHOWN = 50 };

enum { BRANCH_COLUMNS = 4 };

/* Adds a text, and frees it. */
static void add_shortened(struct table *table, char *text)
{
    int length = (int)strnlen(text, MOST_CELL_BYTES);
    while (((unsigned char)text[length] & 0xC0) == 0x80)
        length--;
    table_add(table, "%.*s%s", length, text, text[length] ? "..." : "");
    free(text);
}

static void add_blanks(struct table *table, size_t count)
{
    while (count--)
        table_add(table, "%s", "");
}

/* A row for each branch, with the question's own figures on the first. */
static void add_question(struct table *table, const dt_split *split, bool charged)
{
    size_t figures = table->columns - BRANCH_COLUMNS;
    int32_t branches = model_node(split->tree, 0).child_count;
    table_add(table, "%s", split->chosen ? "*" : "");
    table_number(table, split->gain);
    if (charged)
        table_number(table, split->charge);
    table_number(table, split->split_information);
    table_number(table, split->gain_ratio);
    for (int32_t child = 1; child <= branches && child <= MOST_BRANCHES_SHOWN; child++) {
        dt_node node = model_node(split->tree, child);
        add_blanks(table, child > 1 ? figures : 0);
        add_shortened(table, node_condition(split->tree, child));
        add_shortened(table, node_contents(split->tree, child));
        table_add(table, "%" PRId64, node.rows);
        table_number(table, node.impurity);
    }
    if (branches > MOST_BRANCHES_SHOWN) {
        add_blanks(table, figures);
        table_add(table, "and %" PRId32 " more", branches - MOST_BRANCHES_SHOWN);
        add_blanks(table, BRANCH_COLUMNS - 1);
    }
}

static bool has_split(const dt_split *split)
{
    return dt_tree_node_count(split->tree) > 1;
}

static void print_table(const struct questions *questions)
{
    bool charged = false;
    for (size_t i = 0; i < questions->count; i++)
        charged |= questions->splits[i].charge > 0;
    struct table table = {.columns = 8 + (size_t)charged, .text_columns = 6 + (size_t)charged};
    table_titles(&table, "", "Gain");
    if (charged)
        table_titles(&table, "Charge");
    table_titles(&table, "Split info", "Ratio", "Branch",
                 dt_tree_class_count(questions->splits[0].tree) ? "Counts" : "Target", "Rows",
                 "Impurity");
    for (size_t i = 0; i < questions->count; i++)
        if (has_split(&questions->splits[i]))
            add_question(&table, &questions->splits[i], charged);
    table_finish(&table);
    putchar('\n');
}

static void print_unsplit(const struct questions *questions)
{
    size_t listed = 0;
    for (size_t i = 0; i < questions->count; i++) {
        if (has_split(&questions->splits[i]))
            continue;
        char *name = text_printable(dt_tree_feature_name(questions->splits[i].tree, 0));
        printf("%s%s", listed++ ? ", " : "No split: ", name);
        free(name);
    }
    if (listed)
        putchar('\n');
}

static const char *feature_in_model(const struct questions *questions)
{
    return dt_tree_feature_name(questions->model,
                                model_node(questions->model, questions->node).feature);
}

static const char *chosen_feature(const struct questions *questions)
{
    for (size_t i = 0; i < questions->count; i++)
        if (questions->splits[i].chosen)
            return dt_tree_feature_name(questions->splits[i].tree, 0);
    return NULL;
}

static void print_verdict(const struct questions *questions)
{
    puts(chosen_feature(questions) ? "* Greedy growth chooses this question."
                                   : "Greedy growth chooses no question here.");
    if (!questions->model)
        return;
    if (!feature_in_model(questions)) {
        puts("In the model this node is a leaf.");
        return;
    }
    char *first =
        node_condition(questions->model, model_node(questions->model, questions->node).first_child);
    printf("The model's first branch here is %s.\n", first);
    free(first);
}

void questions_print(const struct questions *questions)
{
    node_print("Node", questions->node, questions->splits[0].tree, 0);
    putchar('\n');
    if (has_split(&questions->splits[0]))
        print_table(questions);
    print_unsplit(questions);
    print_verdict(questions);
}

static void write_question(struct json *json, const dt_split *split)
{
    dt_node root = model_node(split->tree, 0);
    json_open(json, NULL, '{');
    json_string(json, "feature", dt_tree_feature_name(split->tree, 0));
    if (root.kind == DT_NODE_THRESHOLD)
        json_number(json, "threshold", root.threshold);
    json_number(json, "gain", split->gain);
    json_number(json, "charge", split->charge);
    json_number(json, "split_information", split->split_information);
    json_number(json, "gain_ratio", split->gain_ratio);
    json_open(json, "branches", '[');
    for (int32_t child = 1; child <= root.child_count; child++) {
        char *condition = node_condition(split->tree, child);
        json_open(json, NULL, '{');
        json_string(json, "condition", condition);
        node_write_json(json, split->tree, child);
        json_close(json, '}');
        free(condition);
    }
    json_close(json, ']');
    json_close(json, '}');
}

void questions_write_json(const struct questions *questions)
{
    struct json json = {0};
    json_open(&json, NULL, '{');
    json_number(&json, "node", questions->node);
    node_write_json(&json, questions->splits[0].tree, 0);
    json_string(&json, "chosen", chosen_feature(questions));
    if (questions->model)
        json_string(&json, "in_model", feature_in_model(questions));
    json_open(&json, "splits", '[');
    for (size_t i = 0; i < questions->count; i++)
        write_question(&json, &questions->splits[i]);
    json_close(&json, ']');
    json_close(&json, '}');
}
