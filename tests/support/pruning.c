#include "pruning.h"

#include "check.h"
#include "table.h"

pruning_path path_of(const dt_tree *tree)
{
    int32_t leaves = dt_tree_leaf_count(tree);
    dt_prune_step *steps = zeroed(leaves, sizeof *steps);
    int64_t count = 0;
    assert_ok(dt_tree_pruning_path(tree, steps, leaves, &count, &err));
    assert_same_double(steps[0].alpha, 0);
    assert_int_equal(steps[0].leaves, leaves);
    assert_int_equal(steps[count - 1].leaves, 1);
    for (int64_t i = 1; i < count; i++) {
        assert_true(steps[i].alpha > steps[i - 1].alpha);
        assert_true(steps[i].leaves < steps[i - 1].leaves);
        assert_true(steps[i].impurity >= steps[i - 1].impurity);
    }
    return (pruning_path){steps, count};
}

dt_tree *pruned_at(const dt_tree *tree, double alpha)
{
    dt_tree *pruned = NULL;
    assert_ok(dt_tree_prune(&pruned, tree, alpha, &err));
    return pruned;
}
