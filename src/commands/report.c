/* dtree report: one HTML page about a model and how it does on a file. */
#include "report/report.h"

#include "base/memory.h"
#include "base/message.h"
#include "commands.h"
#include "input/model.h"
#include "metrics/collect.h"
#include "report/file.h"

#include <stdlib.h>
#include <string.h>

static bool check_output(const char *output, const struct arguments *arguments)
{
    if (!output)
        return fail_usage("say where the report goes, with -o FILE.html");
    for (int i = 0; i < report_command.operand_count; i++)
        if (!model_check_output(output, arguments->operands[i]))
            return false;
    return true;
}

/* The page is finished in memory first, so that a failure writes nothing. */
static bool save_page(struct report report, const char *output)
{
    char *page = NULL;
    size_t size;
    report.out = allocated(open_memstream(&page, &size));
    bool ok = report_write(&report);
    bool whole = !ferror(report.out);
    allocated(fclose(report.out) == 0 && whole ? page : NULL);
    ok = ok && file_replace(output, page, size);
    free(page);
    return ok;
}

static bool run(const struct arguments *arguments)
{
    const char *output = argument(arguments, "output");
    if (!check_output(output, arguments))
        return false;
    struct stream stream;
    struct outcomes outcomes = {0};
    bool ok = stream_open(&stream, arguments) &&
              outcomes_collect(&outcomes, &stream, argument(arguments, "target"),
                               argument(arguments, "by")) &&
              save_page((struct report){.tree = stream.tree,
                                        .outcomes = &outcomes,
                                        .encoders = stream.encoders,
                                        .model_path = arguments->operands[0],
                                        .data_path = arguments->operands[1]},
                        output);
    outcomes_free(&outcomes);
    stream_close(&stream);
    return ok;
}

static const struct flag_group report_flags = {
    "Options", (const struct flag[]){
                   {"output", "FILE", "Where the page goes. Required; - is standard output.", 'o'},
                   {"by", "COL", "Add the errors for each value of this column.", 0},
                   {"target", "COL", "The column of true values. Default: as in training.", 0},
                   {0},
               }};

const struct command report_command = {
    .name = "report",
    .operands = "MODEL DATA",
    .operand_count = 2,
    .summary = "Write one HTML page with the tree, its rules and its scores",
    .examples = "  dtree report model.json test.csv -o report.html\n"
                "  dtree report model.json test.csv -o report.html --by region\n",
    .groups = {&report_flags, &reading_flags},
    .run = run,
};
