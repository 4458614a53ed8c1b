/* dtree eval: scores a model on rows whose targets are known. */
#include "commands.h"
#include "metrics/collect.h"
#include "views/evaluation.h"

static bool run(const struct arguments *arguments)
{
    struct stream stream;
    struct outcomes outcomes = {0};
    bool ok = stream_open(&stream, arguments) &&
              outcomes_collect(&outcomes, &stream, argument(arguments, "target"),
                               argument(arguments, "by"));
    if (ok)
        (argument(arguments, "json") ? evaluation_write_json : evaluation_print)(&outcomes);
    outcomes_free(&outcomes);
    stream_close(&stream);
    return ok;
}

static const struct flag_group eval_flags = {
    "Options",
    (const struct flag[]){
        {"target", "COL", "The column of true values. Default: as in training.", 0},
        {"by", "COL",
         "Also give the errors for each value of this column, which need not be a feature.", 0},
        {"json", NULL, "Print one JSON object.", 0},
        {0},
    }};

const struct command eval_command = {
    .name = "eval",
    .operands = "MODEL DATA",
    .operand_count = 2,
    .summary = "Score a model on rows whose targets are known",
    .examples = "  dtree eval model.json test.csv\n"
                "  dtree eval model.json test.csv --by region\n"
                "  dtree eval model.json test.csv --target outcome --json\n",
    .groups = {&eval_flags, &reading_flags},
    .run = run,
};
