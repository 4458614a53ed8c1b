/* dtree prune: cuts a saved model back, or lists the sizes that it can be cut to. */
#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "commands.h"
#include "csv/number.h"
#include "input/model.h"
#include "output/table.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* At most one is given, and the other stays NaN. */
struct goal {
    double alpha, leaves;
};

static bool read_amount(const struct arguments *arguments, const char *flag, bool counts,
                        double *out)
{
    const char *text = argument(arguments, flag);
    struct number number = {NAN, 0};
    if (text &&
        !(number_read(text, '.', &number) && isfinite(number.value) &&
          (counts ? number.value >= 1 && number.value == floor(number.value) : number.value >= 0)))
        return fail_usage("--%s takes %s, not " QUOTED, flag,
                          counts ? "a whole number from 1" : "a number from 0", text);
    *out = number.value;
    return true;
}

static bool is_given(struct goal goal)
{
    return !isnan(goal.alpha) || !isnan(goal.leaves);
}

static bool read_goal(struct goal *goal, const struct arguments *arguments)
{
    if (!read_amount(arguments, "ccp-alpha", false, &goal->alpha) ||
        !read_amount(arguments, "max-leaf-nodes", true, &goal->leaves))
        return false;
    if (!isnan(goal->alpha) && !isnan(goal->leaves))
        return fail_usage("give --ccp-alpha or --max-leaf-nodes, not both");
    if (!is_given(*goal) && argument(arguments, "output"))
        return fail_usage("-o needs --ccp-alpha or --max-leaf-nodes, to say how far to prune");
    return true;
}

static bool print_path(const dt_tree *tree)
{
    dt_error err;
    int64_t count = dt_tree_leaf_count(tree);
    dt_prune_step *steps = allocate((size_t)count, sizeof *steps);
    bool ok =
        dt_tree_pruning_path(tree, steps, count, &count, &err) == DT_OK || fail("%s", err.message);
    if (ok) {
        struct table table = {.columns = 3, .text_columns = 1};
        table_add(&table, "alpha");
        table_add(&table, "leaves");
        table_add(&table, "impurity");
        for (int64_t i = 0; i < count; i++) {
            char text[NUMBER_TEXT_SIZE];
            table_add(&table, "%s", text_of_number(steps[i].alpha, text));
            table_add(&table, "%" PRId64, steps[i].leaves);
            table_add(&table, "%.6g", steps[i].impurity);
        }
        table_finish(&table);
    }
    free(steps);
    return ok;
}

static bool deliver(const dt_tree *pruned, const dt_tree *whole, const char *output)
{
    if (output && !model_save(pruned, output))
        return false;
    if (output && strcmp(output, "-") == 0)
        return true;
    char alpha[DT_VALUE_SIZE] = "";
    dt_params_get(dt_tree_params(pruned), "ccp_alpha", alpha, sizeof alpha, NULL);
    struct table table = {.columns = 2, .text_columns = 2};
    table_pair(&table, "Alpha", "%s", alpha);
    table_pair(&table, "Leaves", "%" PRId32 " of %" PRId32, dt_tree_leaf_count(pruned),
               dt_tree_leaf_count(whole));
    table_pair(&table, "Depth", "%" PRId32, dt_tree_depth(pruned));
    table_finish(&table);
    if (!output)
        notice("the pruned model was not saved; -o MODEL saves it");
    return true;
}

static bool prune(const dt_tree *tree, struct goal goal, const char *output)
{
    dt_error err;
    dt_tree *pruned = NULL;
    dt_status status =
        isnan(goal.leaves)
            ? dt_tree_prune(&pruned, tree, goal.alpha, &err)
            : dt_tree_prune_to_leaves(&pruned, tree, (int64_t)fmin(goal.leaves, INT32_MAX), &err);
    bool ok = status == DT_OK ? deliver(pruned, tree, output) : fail("%s", err.message);
    dt_tree_free(pruned);
    return ok;
}

static bool run(const struct arguments *arguments)
{
    const char *path = arguments->operands[0], *output = argument(arguments, "output");
    struct goal goal;
    dt_tree *tree = NULL;
    bool ok = read_goal(&goal, arguments) && model_check_output(output, path) &&
              model_load(&tree, path) &&
              (is_given(goal) ? prune(tree, goal, output) : print_path(tree));
    dt_tree_free(tree);
    return ok;
}

static const struct flag_group prune_flags = {
    "Options",
    (const struct flag[]){
        {"ccp-alpha", "A", "Prune to the last step whose alpha is at most this.", 0},
        {"max-leaf-nodes", "N", "Prune to the first step with at most this many leaves.", 0},
        {"output", "MODEL", "Save the pruned model here: JSON, or binary for *.dtb.", 'o'},
        {0},
    }};

const struct command prune_command = {
    .name = "prune",
    .operands = "MODEL",
    .operand_count = 1,
    .summary = "Cut a model back, or list the sizes it can take",
    .examples = "  dtree prune model.json\n"
                "  dtree prune model.json --max-leaf-nodes 8 -o small.json\n",
    .groups = {&prune_flags},
    .run = run,
};
