/* Fit, then export. Every strategy of the engine must give the same tree, bit for bit. */
#include "fuzz/model.h"
#include "fuzz/problem.h"
#include "grow/strategy.h"

#include <math.h>
#include <stdlib.h>

static void compare_strategies(const problem *given, const dt_tree *tree, input *choices)
{
    static const dti_search_path paths[] = {DTI_ALWAYS_BINNED, DTI_ALWAYS_SORTED, DTI_SORTED_BELOW};
    static const int32_t bins[] = {0, 2, 3, 16};
    written expected = write_tree(tree, DT_FORMAT_BINARY, NULL);
    for (size_t i = 0; i < COUNT(paths); i++) {
        unsigned choice = take(choices, 256);
        dti_strategy strategy = {.isa = (dti_isa)(choice % ((unsigned)dti_best_isa() + 1)),
                                 .path = paths[i],
                                 .switch_rows = 2 + (int32_t)(choice / 8),
                                 .max_bins = bins[choice / 4 % COUNT(bins)],
                                 .min_thread_work = 1};
        dt_tree *other;
        require_ok(dt_params_set(given->params, "threads", choice >= 240 ? "2" : "1", &err));
        require_ok(dti_fit(&other, given->data, given->params, &strategy, &err));
        require_written_as(other, DT_FORMAT_BINARY, expected);
        dt_tree_free(other);
    }
    free(expected.bytes);
}

static int32_t check_split(void *context, const dt_split *split)
{
    (void)context;
    require(isfinite(split->gain) && isfinite(split->gain_ratio));
    free(write_tree(split->tree, DT_FORMAT_TEXT, NULL).bytes);
    return 0;
}

static void check_cross_validation(const problem *given)
{
    dt_cv_score score;
    if (accepted(dt_cross_validate(given->data, given->params, &score, &err)))
        require(score.leaves >= 1 && score.score <= 1 && score.standard_error >= 0 &&
                score.loss >= 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { CHOICE_BYTES = 4 };
    if (size < CHOICE_BYTES)
        return 0;
    input choices = {data, CHOICE_BYTES}, rest = {data + CHOICE_BYTES, size - CHOICE_BYTES};
    problem given;
    dt_tree *tree = NULL;
    if (take_problem(&given, &rest) && accepted(dt_fit(&tree, given.data, given.params, &err))) {
        check_model(tree);
        unsigned extra = take(&choices, 256);
        if (extra % 4 == 1)
            check_cross_validation(&given);
        if (extra % 4 == 2)
            require_ok(dt_best_splits(given.data, NULL, tree,
                                      (int32_t)(extra / 4) % dt_tree_node_count(tree), check_split,
                                      NULL, &err));
        compare_strategies(&given, tree, &choices);
    }
    dt_tree_free(tree);
    dt_params_free(given.params);
    dt_dataset_free(given.data);
    return 0;
}
