/* The weakest-link path in one bottom-up pass.
 *
 * A link is a split together with the splits below it that go at the same moment. Its strength is
 * their gain for each leaf that they add. A split starts as a link of its own, and takes in the
 * strongest link below it for as long as that one would outlast it. The links that nothing takes in
 * are the path. They wait in skew heaps, which merge in amortised O(log n) whatever the shape. */
#include "prune/path.h"

#include "core/error.h"
#include "prune/prune.h"
#include "split/impurity.h"

#include <float.h>
#include <math.h>

#define NONE (-1)

/* The relative rounding error of a stored impurity, with room to spare. */
#define IMPURITY_ERROR (8 * DBL_EPSILON)

/* It has the number of its topmost split. */
typedef struct prune_link {
    double strength, gain;
    int32_t added_leaves;
    int32_t left, right; /* in the heap */
} prune_link;

static double divergence_from(const dt_tree *tree, int32_t parent, int32_t child)
{
    int32_t criterion = tree->params->settings.criterion;
    double sum = 0;
    for (int32_t k = 0; k < tree->width; k++) {
        double base = dti_observed_share(tree, parent, k);
        if (base != 0 || !dti_uses_logarithms(criterion))
            sum += dti_divergence(criterion, dti_observed_share(tree, child, k) - base, base);
    }
    return sum;
}

/* The fall in cost loses its digits when it is small beside the cost. The sum of divergences does
 * not, but suffers when means are large beside their spread. So it is used where the two agree. */
static double gain_of(const dt_tree *tree, int32_t index)
{
    const dti_node *node = &tree->nodes[index];
    double cost = dti_node_cost(tree, index);
    dti_sum remainder = {cost, 0};
    double divergence = 0;
    for (int32_t child = node->first_child; child < node->first_child + node->child_count;
         child++) {
        dti_sum_add(&remainder, -dti_node_cost(tree, child));
        divergence += dti_weight_share(tree, child) * divergence_from(tree, index, child);
    }
    double fall = dti_sum_value(remainder);
    double gain = fabs(divergence - fall) <= IMPURITY_ERROR * cost ? divergence : fall;
    return DTI_MAX(gain, 0);
}

/* Equal links keep the order of their nodes. Sums are then made in an order that pruning does not
 * change, so a pruned tree's alphas are the last of the whole tree's, bit for bit. */
static bool is_stronger(const prune_link *links, int32_t a, int32_t b)
{
    return links[a].strength > links[b].strength ||
           (links[a].strength == links[b].strength && a < b);
}

/* Returns the top of the merged heap, which is its strongest link. */
static int32_t merge(prune_link *links, int32_t a, int32_t b)
{
    int32_t top = NONE;
    int32_t *slot = &top;
    while (a != NONE && b != NONE) {
        int32_t stronger = is_stronger(links, a, b) ? a : b;
        b = stronger == a ? b : a;
        a = links[stronger].right;
        links[stronger].right = links[stronger].left;
        *slot = stronger;
        slot = &links[stronger].left;
    }
    *slot = a != NONE ? a : b;
    return top;
}

static int32_t without_top(prune_link *links, int32_t top)
{
    return merge(links, links[top].left, links[top].right);
}

/* Afterwards the split's link is the top of a heap of all the links in its subtree. */
static void form_link(prune_link *links, const dt_tree *tree, int32_t index)
{
    const dti_node *node = &tree->nodes[index];
    int32_t below = NONE;
    for (int32_t child = node->first_child; child < node->first_child + node->child_count; child++)
        if (tree->nodes[child].kind != DT_NODE_LEAF)
            below = merge(links, below, child);
    double tolerance = DTI_TOLERANCE * dti_node_cost(tree, index);
    double gain = gain_of(tree, index);
    int32_t added_leaves = node->child_count - 1;
    for (;; below = without_top(links, below)) {
        double strength = gain / added_leaves > tolerance ? gain / added_leaves : 0;
        if (below == NONE || links[below].strength < strength) {
            links[index] = (prune_link){strength, gain, added_leaves, below, NONE};
            return;
        }
        gain += links[below].gain;
        added_leaves += links[below].added_leaves;
    }
}

/* Turns the root's heap into a list through `right`, and returns its head, the weakest link. */
static int32_t list_weakest_first(prune_link *links, const dt_tree *tree)
{
    int32_t head = NONE;
    for (int32_t top = tree->node_count > 1 ? 0 : NONE; top != NONE;) {
        int32_t rest = without_top(links, top);
        links[top].right = head;
        head = top;
        top = rest;
    }
    return head;
}

/* A link that is tied with the one that opened a step goes in that step. */
static void add_steps(dti_path *path, const dt_tree *tree, prune_link *links, dti_sum impurity)
{
    dt_prune_step *step = path->steps;
    for (int32_t i = list_weakest_first(links, tree); i != NONE; i = links[i].right) {
        double tolerance = DTI_TOLERANCE * dti_node_cost(tree, i);
        if (step == path->steps || links[i].strength > step->alpha + tolerance) {
            step[1] = step[0];
            step++;
            step->alpha = DTI_MAX(links[i].strength, DBL_TRUE_MIN);
        }
        dti_sum_add(&impurity, links[i].gain);
        step->impurity = dti_sum_value(impurity);
        step->leaves -= links[i].added_leaves;
        path->collapse[i] = step->alpha;
    }
    path->count = (int32_t)(step - path->steps) + 1;
}

/* A split that a link took in goes when its parent does. */
static void pass_collapse_down(double *collapse, const dt_tree *tree)
{
    for (int32_t i = 0; i < tree->node_count; i++) {
        const dti_node *node = &tree->nodes[i];
        for (int32_t child = node->first_child; child < node->first_child + node->child_count;
             child++)
            collapse[child] = DTI_MIN(collapse[child], collapse[i]);
    }
}

dt_status dti_find_path(dti_path *path, const dt_tree *tree, dti_heap *heap, dt_error *err)
{
    /* Under half of the nodes are splits, and each opens at most one step. */
    *path = (dti_path){.collapse = DTI_NEW(heap, double, tree->node_count),
                       .steps = DTI_NEW(heap, dt_prune_step, tree->node_count / 2 + 1)};
    prune_link *links = DTI_NEW(heap, prune_link, tree->node_count);
    if (!path->collapse || !path->steps || !links)
        return DTI_NO_MEMORY(err);
    int64_t leaves = 0;
    dti_sum impurity = {0};
    for (int32_t i = tree->node_count - 1; i >= 0; i--) {
        if (tree->nodes[i].kind == DT_NODE_LEAF) {
            path->collapse[i] = 0;
            leaves++;
            dti_sum_add(&impurity, dti_node_cost(tree, i));
        } else {
            path->collapse[i] = INFINITY;
            form_link(links, tree, i);
        }
    }
    path->steps[0] = (dt_prune_step){0, leaves, dti_sum_value(impurity), NAN, NAN};
    add_steps(path, tree, links, impurity);
    pass_collapse_down(path->collapse, tree);
    dti_free(heap, links);
    return DT_OK;
}

dt_status dti_cut_at_alpha(dt_tree **out, const dt_tree *tree, const dti_path *path, double alpha,
                           const dt_params *params, dt_error *err)
{
    *out = NULL;
    dti_heap heap = dti_heap_like(&tree->heap);
    bool *cut = DTI_NEW(&heap, bool, tree->node_count);
    if (!cut)
        return DTI_NO_MEMORY(err);
    for (int32_t i = 0; i < tree->node_count; i++)
        cut[i] = path->collapse[i] <= alpha;
    dt_status status = dti_cut_tree(out, tree, cut, params, err);
    dti_heap_release(&heap);
    return status;
}
