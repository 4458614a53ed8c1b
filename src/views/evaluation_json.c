/* An evaluation as one JSON object. */
#include "base/message.h"
#include "evaluation.h"
#include "metrics/scores.h"
#include "output/json.h"

static void write_classes(struct json *json, const struct outcomes *outcomes)
{
    json_names(json, "classes", outcomes->tree, dt_tree_class_name);
    json_open(json, "per_class", '[');
    for (int32_t i = 0; i < outcomes->classes; i++) {
        struct class_scores scores = scores_of_class(outcomes, i);
        json_open(json, NULL, '{');
        json_string(json, "class", dt_tree_class_name(outcomes->tree, i));
        json_number(json, "rows", (double)outcomes->by_class[i].rows);
        json_number(json, "precision", scores.precision);
        json_number(json, "recall", scores.recall);
        json_number(json, "f1", scores.f1);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_confusion(struct json *json, const struct outcomes *outcomes)
{
    const int64_t *count = outcomes->confusion;
    if (!count) {
        notice("the confusion matrix is left out above %d classes", MOST_CLASSES_IN_MATRIX);
        return;
    }
    json_open(json, "confusion", '[');
    for (int32_t truth = 0; truth < outcomes->classes; truth++) {
        json_open(json, NULL, '[');
        for (int32_t predicted = 0; predicted < outcomes->classes; predicted++)
            json_number(json, NULL, (double)*count++);
        json_close(json, ']');
    }
    json_close(json, ']');
}

static void write_group(struct json *json, int32_t classes, const char *name,
                        const struct tally *tally)
{
    json_open(json, NULL, '{');
    json_string(json, "group", *name ? name : NULL);
    json_number(json, "rows", (double)tally->rows);
    if (classes) {
        json_number(json, "errors", (double)tally->errors);
        json_number(json, "error_rate", tally_error_rate(tally));
    } else {
        json_number(json, "rmse", tally_rmse(tally));
        json_number(json, "mae", tally_mae(tally));
        json_number(json, "bias", tally_bias(tally));
    }
    if (classes == 2) {
        json_number(json, "negatives", (double)tally->rows_of[0]);
        json_number(json, "false_positive_rate", tally_error_rate_of(tally, 0));
        json_number(json, "positives", (double)tally->rows_of[1]);
        json_number(json, "false_negative_rate", tally_error_rate_of(tally, 1));
    }
    json_close(json, '}');
}

static void write_groups(struct json *json, const struct outcomes *outcomes)
{
    const struct groups *groups = &outcomes->groups;
    json_string(json, "by", groups->title);
    if (outcomes->classes == 2) {
        json_string(json, "negative_class", dt_tree_class_name(outcomes->tree, 0));
        json_string(json, "positive_class", dt_tree_class_name(outcomes->tree, 1));
    }
    json_open(json, "groups", '[');
    for (size_t i = 0; i < groups->names.count; i++)
        write_group(json, outcomes->classes, groups->names.text[i], &groups->tallies[i]);
    json_close(json, ']');
}

void evaluation_write_json(const struct outcomes *outcomes)
{
    struct json json = {0};
    const struct score *score;
    json_open(&json, NULL, '{');
    json_number(&json, "rows", (double)outcomes->all.rows);
    for (size_t i = 0; (score = score_at(outcomes->tree, i)); i++)
        json_number(&json, score->key, score->compute(outcomes));
    if (outcomes->classes) {
        write_classes(&json, outcomes);
        write_confusion(&json, outcomes);
    }
    if (outcomes->groups.title)
        write_groups(&json, outcomes);
    json_close(&json, '}');
}
