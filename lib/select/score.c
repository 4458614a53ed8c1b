/* Every figure is a sum over leaves. So each node is scored as if it were a leaf, and each split
 * adds the difference that it makes to the sizes at which it stands. */
#include "select/score.h"

#include "grow/estimate.h"
#include "prune/path.h"

#include <float.h>
#include <math.h>

/* Some weighted targets. In classification only the weight is used. */
typedef struct moments {
    double weight, mean, squares; /* of deviations from the mean */
} moments;

typedef struct scoring {
    const dt_tree *tree;
    moments *held_out;        /* by node */
    double *class_weights;    /* held out, by node and then class */
    double training_variance; /* in regression */
    int32_t *standing;        /* by node: under how many of the grid's alphas it is split */
} scoring;

static void merge(moments *all, moments part)
{
    if (part.weight == 0)
        return;
    double share = part.weight / (all->weight + part.weight);
    double gap = part.mean - all->mean;
    all->squares += part.squares + gap * gap * all->weight * share;
    all->mean += gap * share;
    all->weight += part.weight;
}

static int32_t leaf_of(const dt_tree *tree, const dt_dataset *data, int32_t row)
{
    const dti_node *node = tree->nodes;
    while (node->kind != DT_NODE_LEAF) {
        double value = dti_column_value(&data->columns[node->feature], row);
        node = &tree->nodes[node->first_child + dti_branch(tree, node, value)];
    }
    return (int32_t)(node - tree->nodes);
}

static void tally_leaves(scoring *s, const dti_folds *folds, int32_t fold)
{
    const dti_samples *samples = &folds->samples;
    moments training = {0};
    for (int32_t position = 0; position < samples->count; position++) {
        bool held_out = dti_holds_out(folds, fold, position);
        if (!held_out && !samples->targets)
            continue;
        double weight = dti_scaled_weight(folds, position);
        double target = samples->targets ? samples->targets[position] : 0;
        if (!held_out) {
            double deviation = target - s->tree->observed[0];
            training.weight += weight;
            training.squares += weight * deviation * deviation;
            continue;
        }
        ptrdiff_t leaf = leaf_of(s->tree, folds->prepared->features.data, samples->rows[position]);
        merge(&s->held_out[leaf], (moments){weight, target, 0});
        if (samples->labels)
            s->class_weights[leaf * s->tree->width + samples->labels[position]] += weight;
    }
    s->training_variance = training.weight > 0 ? training.squares / training.weight : 0;
}

static void tally_splits(const scoring *s)
{
    ptrdiff_t width = s->tree->width;
    for (int32_t i = s->tree->node_count - 1; i >= 0; i--) {
        const dti_node *node = &s->tree->nodes[i];
        for (int32_t child = node->first_child; child < node->first_child + node->child_count;
             child++) {
            merge(&s->held_out[i], s->held_out[child]);
            for (int32_t k = 0; k < width && s->held_out[child].weight > 0; k++)
                s->class_weights[i * width + k] += s->class_weights[child * width + k];
        }
    }
}

/* These two give sums, which the root's weights turn into means. */
static dti_figures as_regression_leaf(const scoring *s, int32_t i)
{
    const dt_tree *tree = s->tree;
    double miss = s->held_out[i].mean - tree->estimates[i];
    double loss = s->held_out[i].squares + s->held_out[i].weight * miss * miss;
    double from_root = tree->observed[i] - tree->observed[0];
    double from_estimate = tree->observed[i] - tree->estimates[i];
    double explained = from_root * from_root - from_estimate * from_estimate;
    double score = s->training_variance > 0 ? explained / s->training_variance : 1;
    return (dti_figures){1, tree->nodes[i].weight * score, loss, loss};
}

static dti_figures as_class_leaf(const scoring *s, int32_t i)
{
    const dt_tree *tree = s->tree;
    ptrdiff_t first = (ptrdiff_t)i * tree->width;
    ptrdiff_t predicted = first + tree->nodes[i].predicted_class;
    double weight = s->held_out[i].weight;
    double loss = weight;
    for (ptrdiff_t k = first; k < first + tree->width && weight > 0; k++)
        loss += tree->estimates[k] * (weight * tree->estimates[k] - 2 * s->class_weights[k]);
    return (dti_figures){1, tree->observed[predicted], weight - s->class_weights[predicted], loss};
}

static void add(dti_figures *sum, dti_figures term, double sign)
{
    sum->leaves += sign * term.leaves;
    sum->training_score += sign * term.training_score;
    sum->error += sign * term.error;
    sum->loss += sign * term.loss;
}

/* out[a] first collects the changes that hold up to alpha a, and then their running sum. */
static void score_sizes(const scoring *s, dti_figures *out, int32_t count)
{
    const dt_tree *tree = s->tree;
    dti_figures (*as_leaf)(const scoring *, int32_t) =
        dti_tree_is_regression(tree) ? as_regression_leaf : as_class_leaf;
    memset(out, 0, (size_t)count * sizeof *out);
    dti_figures sum = as_leaf(s, 0);
    if (s->standing[0] > 0)
        add(&out[s->standing[0] - 1], sum, -1);
    for (int32_t i = 0; i < tree->node_count; i++) {
        const dti_node *node = &tree->nodes[i];
        for (int32_t branch = 0; branch < node->child_count && s->standing[i] > 0; branch++) {
            int32_t child = node->first_child + branch;
            if (s->standing[child] == s->standing[i])
                continue; /* it is never a leaf */
            dti_figures leaf = as_leaf(s, child);
            add(&out[s->standing[i] - 1], leaf, 1);
            if (s->standing[child] > 0)
                add(&out[s->standing[child] - 1], leaf, -1);
        }
    }
    double weight = s->held_out[0].weight > 0 ? s->held_out[0].weight : 1;
    for (int32_t a = count - 1; a >= 0; a--) {
        add(&sum, out[a], 1);
        out[a] = (dti_figures){sum.leaves, sum.training_score / tree->nodes[0].weight,
                               DTI_MAX(sum.error, 0) / weight, DTI_MAX(sum.loss, 0) / weight};
    }
}

static int32_t alphas_below(const dti_grid *grid, double limit)
{
    const double *alpha = grid->alphas;
    for (int32_t count = grid->alpha_count; count > 1; count -= count / 2)
        alpha += alpha[count / 2] < limit ? count / 2 : 0;
    return (int32_t)(alpha - grid->alphas) + (*alpha < limit);
}

static dt_status find_standing(const scoring *s, const dti_grid *grid, dt_error *err)
{
    const dt_tree *tree = s->tree;
    if (grid->alphas[grid->alpha_count - 1] == 0) {
        for (int32_t i = 0; i < tree->node_count; i++)
            s->standing[i] = tree->nodes[i].kind == DT_NODE_LEAF ? 0 : grid->alpha_count;
        return DT_OK;
    }
    dti_heap heap = dti_heap_like(&tree->heap);
    dti_path path;
    dt_status status = dti_find_path(&path, tree, &heap, err);
    for (int32_t i = 0; i < tree->node_count && status == DT_OK; i++)
        s->standing[i] = path.collapse[i] > 0 ? alphas_below(grid, path.collapse[i]) : 0;
    dti_heap_release(&heap);
    return status;
}

dti_scores dti_new_scores(int32_t folds, int32_t cells, dti_worker *worker)
{
    dti_scores scores = {.folds = folds, .cells = cells};
    scores.weights = DTI_SCRATCH(worker, double, folds);
    scores.figures = DTI_SCRATCH(worker, dti_figures, (int64_t)folds * cells);
    return scores;
}

void dti_resmooth(dt_tree *tree, double smoothing, const dti_folds *folds, const dti_worker *worker)
{
    if (tree->params->settings.smoothing == smoothing)
        return;
    tree->params->settings.smoothing = smoothing;
    dti_estimate(tree, folds->monotonic, smoothing, worker);
}

dt_status dti_score_fold(const dti_scores *scores, const dti_folds *folds, int32_t fold,
                         dt_tree *tree, const dti_grid *grid, dti_worker scope, dt_error *err)
{
    int64_t numbers = (int64_t)tree->node_count * tree->width;
    scoring s = {.tree = tree};
    s.held_out = DTI_SCRATCH(&scope, moments, tree->node_count);
    s.class_weights = DTI_SCRATCH(&scope, double, numbers);
    s.standing = DTI_SCRATCH(&scope, int32_t, tree->node_count);
    if (dti_stopped(&scope))
        return DT_OK;
    DTI_TRY(find_standing(&s, grid, err));
    memset(s.held_out, 0, (size_t)tree->node_count * sizeof *s.held_out);
    memset(s.class_weights, 0, (size_t)numbers * sizeof *s.class_weights);
    tally_leaves(&s, folds, fold);
    tally_splits(&s);
    scores->weights[fold] = s.held_out[0].weight;
    dti_figures *out = scores->figures + (ptrdiff_t)fold * scores->cells;
    for (int32_t i = 0; i < grid->smoothing_count; i++, out += grid->alpha_count) {
        dti_resmooth(tree, grid->smoothings[i], folds, &scope);
        score_sizes(&s, out, grid->alpha_count);
    }
    return DT_OK;
}

static const dti_figures *figures_of(const dti_scores *scores, int32_t fold, int32_t cell)
{
    return &scores->figures[(ptrdiff_t)fold * scores->cells + cell];
}

dti_figures dti_pool(const dti_scores *scores, int32_t cell)
{
    dti_figures sum = {0};
    double total = DBL_MIN;
    for (int32_t fold = 0; fold < scores->folds; fold++) {
        dti_figures term = *figures_of(scores, fold, cell);
        term.error *= scores->weights[fold];
        term.loss *= scores->weights[fold];
        add(&sum, term, 1);
        total += scores->weights[fold];
    }
    return (dti_figures){sum.leaves / scores->folds, sum.training_score / scores->folds,
                         sum.error / total, sum.loss / total};
}

double dti_standard_error(const dti_scores *scores, const dti_folds *folds, int32_t cell)
{
    double mean = dti_pool(scores, cell).error;
    if (mean == 0)
        return 0;
    moments spread = {0}; /* relative to the mean, since a squared error squared may overflow */
    for (int32_t fold = 0; fold < scores->folds; fold++)
        merge(&spread,
              (moments){scores->weights[fold], figures_of(scores, fold, cell)->error / mean, 0});
    return mean * sqrt(spread.squares / spread.weight / (DTI_MIN(scores->folds, folds->parts) - 1));
}

dt_cv_score dti_cv_score(const dti_scores *scores, const dti_folds *folds, int32_t cell)
{
    dti_figures pooled = dti_pool(scores, cell);
    double unit = folds->variance > 0 ? folds->variance : 1;
    return (dt_cv_score){pooled.leaves, pooled.training_score, 1 - pooled.error / unit,
                         dti_standard_error(scores, folds, cell) / unit, pooled.loss};
}
