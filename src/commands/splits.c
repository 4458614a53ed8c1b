/* dtree splits: every feature's best question at one node. */
#include "base/memory.h"
#include "base/message.h"
#include "commands.h"
#include "csv/number.h"
#include "input/model.h"
#include "input/parameters.h"
#include "input/replay.h"
#include "input/training.h"
#include "output/progress.h"
#include "views/questions.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Gains are sorted in steps of this share of the node's impurity, so rounding breaks no tie. */
#define GAIN_STEP 1e-12

static int32_t keep_split(void *context, const dt_split *split)
{
    struct questions *questions = context;
    dt_tree *copy = NULL;
    dt_tree_prune(&copy, split->tree, 0, NULL); /* alpha 0 prunes nothing */
    questions->splits =
        reserve(questions->splits, &questions->capacity, questions->count + 1, sizeof *split);
    questions->splits[questions->count] = *split;
    questions->splits[questions->count++].tree = allocated(copy);
    return 0;
}

static double rank_of(const dt_split *split)
{
    dt_node root = model_node(split->tree, 0);
    if (root.kind == DT_NODE_LEAF)
        return -1;
    return root.impurity > 0 ? round(split->gain / root.impurity / GAIN_STEP) : 0;
}

static int by_falling_gain(const void *first, const void *second)
{
    const dt_split *a = first, *b = second;
    double difference = rank_of(b) - rank_of(a);
    return difference > 0 ? 1 : difference < 0 ? -1 : a->feature - b->feature;
}

/* A model keeps neither its file nor its weights, so the wrong ones would go unnoticed. */
static void compare_with_model(const struct questions *questions)
{
    dt_node then = model_node(questions->model, questions->node);
    dt_node now = model_node(questions->splits[0].tree, 0);
    if (now.rows != then.rows || fabs(now.weight - then.weight) > 1e-9 * then.weight)
        notice("the node has %" PRId64 " row%s of weight %.10g here, but had %" PRId64
               " of weight %.10g in training; to retrace the fit, give its data and --weights",
               now.rows, plural(now.rows), now.weight, then.rows, then.weight);
}

static bool show(const dt_dataset *dataset, dt_params *params, const dt_tree *model, int32_t node,
                 const struct arguments *arguments)
{
    struct questions questions = {.model = model, .node = node};
    struct progress progress = progress_start("Searching");
    dt_error err;
    dt_params_set_progress(params, progress_update, &progress);
    dt_status status = dt_best_splits(dataset, params, model, node, keep_split, &questions, &err);
    dt_params_set_progress(params, NULL, NULL);
    progress_end(&progress);
    if (status == DT_OK && questions.count > 0) {
        if (model)
            compare_with_model(&questions);
        qsort(questions.splits, questions.count, sizeof(dt_split), by_falling_gain);
        (argument(arguments, "json") ? questions_write_json : questions_print)(&questions);
    }
    for (size_t i = 0; i < questions.count; i++)
        dt_tree_free((dt_tree *)questions.splits[i].tree);
    free(questions.splits);
    return training_succeeded(status, &err);
}

static bool choose_node(int32_t *node, const dt_tree *model, const char *given)
{
    struct number number = {0};
    int32_t last = dt_tree_node_count(model) - 1;
    if (given && !(number_read(given, '.', &number) && number.value >= 0 && number.value <= last &&
                   number.value == floor(number.value)))
        return fail_usage("--node: " QUOTED " is not one of the model's nodes, 0 to %" PRId32,
                          given, last);
    *node = (int32_t)number.value;
    return true;
}

/* The model's parameters, with those that flags give in their place. */
static bool override(dt_params **out, const dt_tree *model, const struct arguments *arguments)
{
    static const char *const fixed[] = {"algorithm", "class-weight", "monotonic", "drop",
                                        "task",      "categorical",  "numeric"};
    for (size_t i = 0; i < sizeof fixed / sizeof *fixed; i++)
        if (argument(arguments, fixed[i]))
            return fail_usage("--model fixes --%s", fixed[i]);
    dt_error err;
    dt_status status = dt_params_copy(out, dt_tree_params(model), &err);
    for (int32_t i = 0; status == DT_OK && dt_param_at(i); i++) {
        char *flag = flag_name_of(dt_param_at(i)->name);
        if (argument(arguments, flag))
            status = dt_params_set(*out, dt_param_at(i)->name, argument(arguments, flag), &err);
        free(flag);
    }
    return training_succeeded(status, &err);
}

static bool run_on_model(const struct arguments *arguments)
{
    struct arguments streaming = *arguments;
    streaming.operands = (char *[]){(char *)argument(arguments, "model"), arguments->operands[0]};
    struct stream stream;
    dt_params *params = NULL;
    dt_dataset *dataset = NULL;
    int32_t node = 0;
    bool ok = stream_open(&stream, &streaming) &&
              choose_node(&node, stream.tree, argument(arguments, "node")) &&
              override(&params, stream.tree, arguments) &&
              replay_load(&dataset, &stream, arguments) &&
              show(dataset, params, stream.tree, node, arguments);
    dt_dataset_free(dataset);
    dt_params_free(params);
    stream_close(&stream);
    return ok;
}

static bool run(const struct arguments *arguments)
{
    const char *node = argument(arguments, "node"), *tune = argument(arguments, "tune");
    if (tune && strcmp(tune, "false") != 0)
        return fail_usage(
            "splits does not tune: train with --tune, and give the result as --model");
    if (argument(arguments, "model"))
        return run_on_model(arguments);
    if (node && strcmp(node, "0") != 0)
        return fail_usage("--node needs --model");
    dt_params *params = NULL;
    struct training_set set = {0};
    bool ok = parameters_from_flags(&params, arguments) &&
              training_load(&set, arguments->operands[0], arguments, NULL) &&
              show(set.dataset, params, NULL, 0, arguments);
    dt_dataset_free(set.dataset);
    dt_params_free(params);
    return ok;
}

static const struct flag_group splits_flags = {
    "Options",
    (const struct flag[]){
        {"model", "MODEL", "Take the features, the task and the parameters from this model.", 0},
        {"node", "N", "The model's node, as `dtree explain` numbers them. Default: the root, 0.",
         0},
        {"json", NULL, "Print one JSON object.", 0},
        {0},
    }};

const struct command splits_command = {
    .name = "splits",
    .operands = "DATA",
    .operand_count = 1,
    .summary = "List each feature's best question at a node",
    .examples = "  dtree splits loans.csv --algorithm id3\n"
                "  dtree splits loans.csv --model model.json --node 2\n",
    .groups = {&splits_flags, &training_flags, &reading_flags, &constraint_flags},
    .takes_parameters = true,
    .run = run,
};
