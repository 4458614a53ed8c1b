#include "select/margin.h"

#include "grow/training.h"
#include "prune/prune.h"
#include "split/threshold.h"

#include <math.h>

/* Spreads are plain sums, so margins this close are tied. */
#define MARGIN_TOLERANCE 1e-9

typedef struct widening {
    dt_tree *tree;
    const dt_dataset *data;
    dti_training training;
    double *spreads; /* by feature; NaN if it is categorical or constrained */
    int32_t *begin;  /* by node: where its rows stand among the samples' */
} widening;

/* The weighted squares of deviations from their mean, in one class. NaN is passed over. */
static double squares_between(const dti_samples *samples, const double *values, int32_t begin,
                              int32_t end, double *weight)
{
    double mass = 0;
    double sum = 0;
    for (int32_t i = begin; i < end; i++) {
        mass += isnan(values[i]) ? 0 : dti_weight_at(samples, i);
        sum += isnan(values[i]) ? 0 : dti_weight_at(samples, i) * values[i];
    }
    double mean = mass > 0 ? sum / mass : 0;
    double squares = 0;
    for (int32_t i = begin; i < end; i++)
        if (!isnan(values[i]))
            squares += dti_weight_at(samples, i) * (values[i] - mean) * (values[i] - mean);
    *weight += mass;
    return squares;
}

/* The standard deviation within classes, which also favours features that tell classes apart. */
static void measure_spread(void *context, int32_t feature, dti_worker *worker)
{
    const widening *job = context;
    const dti_samples *samples = &job->training.samples;
    job->spreads[feature] = NAN;
    double *values = DTI_SCRATCH(worker, double, samples->count);
    if (dti_stopped(worker) || job->data->schema.features[feature].categorical ||
        job->training.rules.monotonic[feature] != 0)
        return;
    dti_read_rows(&job->data->columns[feature], samples->rows, samples->count, values);
    double largest = 0;
    for (int32_t i = 0; i < samples->count; i++)
        largest = DTI_MAX(fabs(values[i]), largest);
    double scale = dti_power_of_two(-dti_exponent(largest)); /* so that no square overflows */
    for (int32_t i = 0; i < samples->count; i++)
        values[i] *= scale;
    double squares = 0;
    double weight = 0;
    for (int32_t begin = 0, end = 0; begin < samples->count; begin = end) {
        end = dti_class_end(samples, begin);
        squares += squares_between(samples, values, begin, end, &weight);
    }
    if (weight > 0)
        job->spreads[feature] = sqrt(squares / weight) / scale;
}

/* Moves a split's rows to its children, by way of `spare`. Afterwards begin is each child's start.
 */
static void divide_rows(const widening *job, int32_t index, int32_t *spare)
{
    const dti_node *node = &job->tree->nodes[index];
    const dti_node *children = &job->tree->nodes[node->first_child];
    int32_t *rows = job->training.samples.rows;
    int32_t *begin = job->begin + node->first_child;
    for (int32_t branch = 0, end = job->begin[index]; branch < node->child_count; branch++)
        begin[branch] = end += children[branch].rows;
    memcpy(spare, rows + job->begin[index], (size_t)node->rows * sizeof *rows);
    const dti_column *column = &job->data->columns[node->feature];
    for (int32_t i = node->rows - 1; i >= 0; i--)
        rows[--begin[dti_branch(job->tree, node, dti_column_value(column, spare[i]))]] = spare[i];
}

typedef struct gap {
    double low, high;
    bool reversed; /* the second child has the lower values */
} gap;

/* False if the feature is missing in a row, or its values in the two children overlap. The children
 * are read in turn, so that most features are dismissed after a few rows. */
static bool find_gap(gap *out, const widening *job, const dti_node *node, int32_t feature)
{
    const dti_node *children = &job->tree->nodes[node->first_child];
    double least[2] = {INFINITY, INFINITY};
    double most[2] = {-INFINITY, -INFINITY};
    for (int32_t i = 0; i < DTI_MAX(children[0].rows, children[1].rows); i++) {
        for (int32_t side = 0; side < 2; side++) {
            int32_t place =
                job->begin[node->first_child + side] + DTI_MIN(i, children[side].rows - 1);
            double value =
                dti_column_value(&job->data->columns[feature], job->training.samples.rows[place]);
            if (isnan(value))
                return false;
            least[side] = DTI_MIN(least[side], value);
            most[side] = DTI_MAX(most[side], value);
        }
        if (most[0] >= least[1] && most[1] >= least[0])
            return false;
    }
    bool reversed = most[1] < least[0];
    *out = (gap){most[reversed], least[!reversed], reversed};
    return true;
}

static void swap_with_next(double *numbers, int32_t node, int32_t width)
{
    double *first = numbers + (ptrdiff_t)node * width;
    for (int32_t k = 0; k < width; k++) {
        double kept = first[k];
        first[k] = first[width + k];
        first[width + k] = kept;
    }
}

/* The children take their subtrees with them, which leaves the numbering out of order. */
static void swap_children(const dt_tree *tree, dti_node *node)
{
    dti_node *children = &tree->nodes[node->first_child];
    dti_node kept = children[0];
    children[0] = children[1];
    children[1] = kept;
    swap_with_next(tree->observed, node->first_child, tree->width);
    swap_with_next(tree->estimates, node->first_child, tree->width);
    node->missing_branch = dti_reaches(children[1].weight, children[0].weight);
}

static void widen(const widening *job, dti_node *node)
{
    if (node->kind != DT_NODE_THRESHOLD || node->saw_missing || isnan(job->spreads[node->feature]))
        return;
    int32_t best = node->feature;
    double best_margin = -1;
    gap best_gap = {0};
    for (int32_t feature = 0; feature < job->data->schema.feature_names.count; feature++) {
        gap found;
        if (isnan(job->spreads[feature]) || !find_gap(&found, job, node, feature))
            continue;
        double spread = job->spreads[feature];
        double margin = spread > 0 ? (found.high - found.low) / spread : HUGE_VAL;
        if (margin > best_margin * (1 + MARGIN_TOLERANCE)) {
            best = feature;
            best_margin = margin;
            best_gap = found;
        }
    }
    if (best == node->feature)
        return;
    node->feature = best;
    node->threshold =
        dti_threshold_between(best_gap.low, best_gap.high, job->data->columns[best].dtype);
    if (best_gap.reversed)
        swap_children(job->tree, node);
}

dt_status dti_widen_margins(dt_tree **tree, const dt_dataset *data, const bool *held_out,
                            dti_worker scope, dt_error *err)
{
    dt_tree *grown = *tree;
    int32_t features = data->schema.feature_names.count;
    widening job = {.tree = grown, .data = data};
    DTI_TRY(dti_prepare_training(&job.training, data, held_out, grown->params,
                                 &grown->params->settings, &scope, err));
    job.spreads = DTI_SCRATCH(&scope, double, features);
    job.begin = DTI_SCRATCH(&scope, int32_t, grown->node_count);
    int32_t *spare = DTI_SCRATCH(&scope, int32_t, data->rows);
    bool *cut = DTI_SCRATCH(&scope, bool, grown->node_count);
    dti_loop(&scope, features, (int64_t)data->rows * features, measure_spread, &job);
    if (dti_stopped(&scope))
        return DT_OK;
    job.begin[0] = 0;
    for (int32_t i = 0; i < grown->node_count; i++)
        if (grown->nodes[i].kind != DT_NODE_LEAF)
            divide_rows(&job, i, spare);
    /* Bottom up, so that a node is done before its parent moves it. */
    for (int32_t i = grown->node_count - 1; i >= 0; i--)
        widen(&job, &grown->nodes[i]);
    memset(cut, 0, (size_t)grown->node_count * sizeof *cut);
    dt_status status = dti_cut_tree(tree, grown, cut, grown->params, err); /* to renumber it */
    dt_tree_free(grown);
    return status;
}
