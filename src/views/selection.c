/* Cross-validated scores as tables and as JSON. */
#include "selection.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { DECIMALS = 4 };

struct wording {
    const char *key, *score, *loss;
};

static struct wording wording_for(bool classifies)
{
    return classifies ? (struct wording){"accuracy", "accuracy", "Brier"}
                      : (struct wording){"r2", "R²", "MSE"};
}

static void write_score(struct json *json, const dt_cv_score *score)
{
    json_number(json, "leaves", score->leaves);
    json_number(json, "training_score", score->training_score);
    json_number(json, "score", score->score);
    json_number(json, "standard_error", score->standard_error);
    json_number(json, "loss", score->loss);
}

void comparison_print(const struct comparison *comparison)
{
    const struct grid *grid = &comparison->grid;
    struct wording wording = wording_for(comparison->classifies);
    struct table table = {.text_columns = 1 + grid->names.count};
    table_add(&table, "Best");
    for (size_t i = 0; i < grid->names.count; i++)
        table_add(&table, "%s", grid->names.text[i]);
    table_add(&table, "Leaves");
    table_add(&table, "Training %s", wording.score);
    table_add(&table, "Held-out %s", wording.score);
    table_add(&table, "Std. error");
    table_add(&table, "Held-out %s", wording.loss);
    table.columns = table.count;
    for (size_t row = 0; row < grid->combinations; row++) {
        const dt_cv_score *score = &comparison->scores[row];
        table_add(&table, "%s", row == comparison->winner ? "*" : "");
        for (size_t i = 0; i < grid->names.count; i++)
            table_add(&table, "%s", grid_value(grid, row, i));
        table_decimals(&table, 1, score->leaves);
        table_decimals(&table, DECIMALS, score->training_score);
        table_decimals(&table, DECIMALS, score->score);
        table_decimals(&table, DECIMALS, score->standard_error);
        if (comparison->classifies)
            table_decimals(&table, DECIMALS, score->loss);
        else
            table_number(&table, score->loss);
    }
    table_finish(&table);
}

void comparison_write_json(const struct comparison *comparison)
{
    const struct grid *grid = &comparison->grid;
    struct json json = {0};
    json_open(&json, NULL, '{');
    json_string(&json, "metric", wording_for(comparison->classifies).key);
    json_number(&json, "best", (double)comparison->winner);
    json_open(&json, "results", '[');
    for (size_t row = 0; row < grid->combinations; row++) {
        json_open(&json, NULL, '{');
        json_open(&json, "parameters", '{');
        for (size_t i = 0; i < grid->names.count; i++)
            json_string(&json, grid->names.text[i], grid_value(grid, row, i));
        json_close(&json, '}');
        write_score(&json, &comparison->scores[row]);
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_close(&json, '}');
}

/* The name is the library's own, so the call cannot fail. */
static const char *value_of(const dt_params *params, const char *name, char text[DT_VALUE_SIZE])
{
    return dt_params_get(params, name, text, DT_VALUE_SIZE, NULL) == DT_OK ? text : "";
}

static bool is_one_of(const char *text, const char *list)
{
    return text_in_list(text, strlen(text), list);
}

/* The value that the fit chose for a parameter, or NULL if it was not left to the fit. */
static const char *choice(const char *name, const dt_tree *tree, const dt_params *asked,
                          const struct arguments *arguments, char text[DT_VALUE_SIZE])
{
    char before[DT_VALUE_SIZE], prune[DT_VALUE_SIZE], *flag = flag_name_of(name);
    bool tuned = argument(arguments, "tune") && !argument(arguments, flag);
    free(flag);
    value_of(asked, name, before);
    const char *after = value_of(dt_tree_params(tree), name, text);
    /* Tuning may settle on a default, so a change alone would not show all its choices. */
    if (tuned &&
        (strcmp(before, after) != 0 ||
         is_one_of(name,
                   "criterion categorical_split min_samples_leaf split_tie ccp_alpha smoothing")))
        return after;
    if (strcmp(name, "ccp_alpha") == 0)
        return is_one_of(value_of(asked, "prune", prune), "cv cv_1se") ? after : NULL;
    return strcmp(name, "smoothing") == 0 && strcmp(before, "cv") == 0 ? after : NULL;
}

void choices_add_rows(struct table *table, const dt_tree *tree, const dt_params *asked,
                      const struct arguments *arguments)
{
    const dt_cv_score *score = dt_tree_cv_score(tree);
    if (!score)
        return;
    struct wording wording = wording_for(dt_tree_class_count(tree) > 0);
    table_add(table, "Held-out %s", wording.score);
    table_add(table, "%.6g (standard error %.2g)", score->score, score->standard_error);
    table_add(table, "Held-out %s", wording.loss);
    table_number(table, score->loss);
    const dt_param_info *info;
    char text[DT_VALUE_SIZE];
    for (int32_t i = 0; (info = dt_param_at(i)); i++) {
        const char *value = choice(info->name, tree, asked, arguments, text);
        if (value) {
            table_add(table, "Chosen %s", info->name);
            table_add(table, "%s", value);
        }
    }
}

void choices_write_json(struct json *json, const dt_tree *tree, const dt_params *asked,
                        const struct arguments *arguments)
{
    const dt_cv_score *score = dt_tree_cv_score(tree);
    if (!score)
        return;
    json_open(json, "cv", '{');
    json_string(json, "metric", wording_for(dt_tree_class_count(tree) > 0).key);
    write_score(json, score);
    json_close(json, '}');
    json_open(json, "chosen", '{');
    const dt_param_info *info;
    char text[DT_VALUE_SIZE];
    for (int32_t i = 0; (info = dt_param_at(i)); i++) {
        const char *value = choice(info->name, tree, asked, arguments, text);
        if (value)
            json_string(json, info->name, value);
    }
    json_close(json, '}');
}
