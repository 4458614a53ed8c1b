/* dtree eval: scores a model on rows whose targets are known. */
#include "commands.h"
#include "metrics/confusion.h"
#include "metrics/scores.h"
#include "output/table.h"

#include <stdlib.h>

static void print_report(const struct outcomes *outcomes)
{
    struct table table = {.columns = 2, .text_columns = 2};
    const struct score *score;
    table_pair(&table, "Rows", "%zu", outcomes->count);
    for (size_t i = 0; (score = score_at(outcomes->tree, i)); i++)
        table_pair(&table, score->title, "%.6g", score->compute(outcomes));
    table_finish(&table);
    confusion_print(outcomes);
}

static void write_json(const struct outcomes *outcomes)
{
    struct json json = {0};
    const struct score *score;
    json_open(&json, NULL, '{');
    json_number(&json, "rows", (double)outcomes->count);
    for (size_t i = 0; (score = score_at(outcomes->tree, i)); i++)
        json_number(&json, score->key, score->compute(outcomes));
    confusion_write_json(outcomes, &json);
    json_close(&json, '}');
}

static bool run(const struct arguments *arguments)
{
    struct stream stream;
    struct outcomes outcomes = {0};
    bool ok = stream_open(&stream, arguments) &&
              outcomes_collect(&outcomes, &stream, argument(arguments, "target"));
    if (ok)
        (argument(arguments, "json") ? write_json : print_report)(&outcomes);
    free(outcomes.rows);
    stream_close(&stream);
    return ok;
}

static const struct flag_group eval_flags = {
    "Options", (const struct flag[]){
                   {"target", "COL", "The column of true values. Default: as in training.", 0},
                   {"json", NULL, "Print one JSON object.", 0},
                   {0},
               }};

const struct command eval_command = {
    .name = "eval",
    .operands = "MODEL DATA",
    .operand_count = 2,
    .summary = "Score a model on rows whose targets are known",
    .examples = "  dtree eval model.json test.csv\n"
                "  dtree eval model.json test.csv --target outcome --json\n",
    .groups = {&eval_flags, &reading_flags},
    .run = run,
};
