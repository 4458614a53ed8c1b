/* The rules export: one if-then sentence for each group of leaves. docs/reading.md has the grammar.
 */
#include "io/rules.h"

#include "core/error.h"
#include "io/formats.h"
#include "io/walk.h"

#include <math.h>
#include <string.h>

/* This many levels are listed even where `not in` would be shorter, because it reads better. */
#define SHORT_LIST 4

/* A mean this close to the prediction, relatively, differs only by rounding. */
#define SAME_MEAN 1e-9

/* A name is bare only if it is one word, and not one of the sentence's own. */
static void put_word(dti_sink *sink, const char *before, const char *name)
{
    static const char reserved[][8] = {"",        "always", "and", "if",      "in",  "is",
                                       "missing", "not",    "or",  "present", "then"};
    bool quoted = strpbrk(name, " \"(),;<=>{}");
    for (size_t i = 0; i < sizeof reserved / sizeof *reserved; i++)
        quoted = quoted || strcmp(name, reserved[i]) == 0;
    dti_put(sink, before);
    dti_put_escaped(sink, name, quoted);
}

static void put_levels(dti_sink *sink, const dti_rule_path *path, int32_t feature)
{
    const dti_names *names = &path->conditions.tree->schema.features[feature].levels;
    const dti_range *range = &path->ranges[feature];
    int32_t count = range->end - range->begin;
    bool negated = range->takes_missing && count > SHORT_LIST && count > range->begin;
    int32_t begin = negated ? 0 : range->begin;
    int32_t end = negated ? range->begin : range->end;
    const int32_t *levels = dti_path_levels(path, feature, begin, end);
    if (count == 1) {
        put_word(sink, " = ", names->items[levels[0]]);
        return;
    }
    dti_put(sink, negated ? " not in {" : " in {");
    for (int32_t i = 0; i < end - begin; i++)
        put_word(sink, i > 0 ? ", " : "", names->items[levels[i]]);
    dti_put(sink, "}");
}

static void put_range(dti_sink *sink, const dti_rule_path *path, int32_t feature)
{
    const dti_schema *schema = &path->conditions.tree->schema;
    const dti_range *range = &path->ranges[feature];
    const char *name = schema->feature_names.items[feature];
    if (!dti_range_has_values(range, &schema->features[feature])) {
        put_word(sink, "", name);
        dti_put(sink, " is missing");
        return;
    }
    bool has_floor = isfinite(range->above);
    bool has_ceiling = isfinite(range->at_most);
    dti_put(sink, range->saw_missing ? "(" : "");
    if (has_floor && has_ceiling)
        dti_put_number(sink, range->above);
    put_word(sink, has_floor && has_ceiling ? " < " : "", name);
    if (schema->features[feature].categorical) {
        put_levels(sink, path, feature);
    } else if (has_floor || has_ceiling) {
        dti_put(sink, has_ceiling ? " <= " : " > ");
        dti_put_number(sink, has_ceiling ? range->at_most : range->above);
    } else {
        dti_put(sink, " is present");
    }
    dti_put(sink, range->saw_missing ? " or missing)" : "");
}

/* What the members of a group observed together. */
typedef struct totals {
    double rows, weight;
    double mean; /* of the target, or the share of the predicted class */
} totals;

static totals add_up(const dt_tree *tree, const dti_group *groups, int32_t node)
{
    int32_t column = dti_tree_is_regression(tree) ? 0 : (int32_t)groups[node].prediction;
    totals sum = {0};
    do {
        sum.rows += tree->nodes[node].rows;
        sum.weight += tree->nodes[node].weight;
        double share = tree->nodes[node].weight / sum.weight;
        sum.mean += share * (dti_observed_share(tree, node, column) - sum.mean);
        node = groups[node].next;
    } while (node);
    return sum;
}

/* The impurity within the members, and that between them. */
static void put_spread(dti_sink *sink, const dt_tree *tree, const dti_group *groups, int32_t node,
                       totals sum)
{
    bool poisson = tree->params->settings.criterion == DTI_POISSON;
    double impurity = 0;
    do {
        double mean = tree->observed[node];
        double between = (mean - sum.mean) * (mean - sum.mean);
        if (poisson)
            between = mean > 0 && sum.mean > 0 ? mean * log(mean / sum.mean) : 0;
        impurity += tree->nodes[node].weight / sum.weight * (tree->nodes[node].impurity + between);
        node = groups[node].next;
    } while (node);
    dti_put(sink, poisson ? "mean deviance " : "standard deviation ");
    dti_put_rounded(sink, poisson ? 2 * impurity : sqrt(impurity));
}

static void put_evidence(dti_sink *sink, const dt_tree *tree, const dti_group *groups, int32_t node)
{
    totals sum = add_up(tree, groups, node);
    dti_put(sink, " (support ");
    dti_put_rows(sink, sum.rows);
    dti_put(sink, ", ");
    dti_put_share(sink, sum.rows / tree->nodes[0].rows);
    dti_put(sink, "; ");
    if (!dti_tree_is_regression(tree)) {
        dti_put(sink, "confidence ");
        dti_put_share(sink, sum.mean);
        return;
    }
    if (fabs(sum.mean - groups[node].prediction) > SAME_MEAN * fabs(sum.mean)) {
        dti_put(sink, "mean ");
        dti_put_rounded(sink, sum.mean);
        dti_put(sink, ", ");
    }
    put_spread(sink, tree, groups, node, sum);
}

/* Missing values that training never met are kept out of the sentence, and noted after it. */
static void put_unmet_missing(dti_sink *sink, const dti_rule_path *path)
{
    const dti_schema *schema = &path->conditions.tree->schema;
    const char *before = "; may be missing: ";
    for (int32_t i = 0; i < path->asked_count; i++) {
        int32_t feature = path->asked[i];
        const dti_range *range = &path->ranges[feature];
        if (range->takes_missing && !range->saw_missing &&
            dti_range_has_values(range, &schema->features[feature])) {
            put_word(sink, before, schema->feature_names.items[feature]);
            before = ", ";
        }
    }
}

static void put_rule(dti_sink *sink, const dti_rule_path *path, int32_t node)
{
    const dt_tree *tree = path->conditions.tree;
    for (int32_t i = 0; i < path->asked_count; i++) {
        dti_put(sink, i > 0 ? " and " : "if ");
        put_range(sink, path, path->asked[i]);
    }
    put_word(sink, node > 0 ? " then " : "always ", tree->schema.target_name);
    dti_put(sink, " = ");
    double prediction = path->groups[node].prediction;
    if (dti_tree_is_regression(tree))
        dti_put_number(sink, prediction);
    else
        put_word(sink, "", tree->schema.classes.items[(int32_t)prediction]);
    put_evidence(sink, tree, path->groups, node);
    put_unmet_missing(sink, path);
    dti_put(sink, ")\n");
}

/* Enters a node, and says whether its rules lie further down. A branch that no row can take, as in
 * an edited model, has no rule. */
static bool enter(dti_sink *sink, dti_rule_path *path, int32_t node)
{
    if (node > 0 && !dti_path_enter(path, node))
        return false;
    if (isnan(path->groups[node].prediction))
        return true;
    put_rule(sink, path, node);
    return false;
}

dt_status dti_write_rules(dti_sink *sink, const dt_tree *tree, const dti_write_options *options,
                          dti_heap *scratch, dt_error *err)
{
    dti_rule_path path;
    DTI_TRY(dti_path_init(&path, scratch, tree, err));
    dti_walk walk = {.tree = tree, .max_depth = options->max_depth};
    do {
        bool leads = path.groups[walk.node].first == walk.node;
        if (!walk.leaving)
            walk.leaving = !leads || !enter(sink, &path, walk.node);
        if (walk.leaving && leads && walk.node > 0)
            dti_path_leave(&path, walk.node);
    } while (!sink->failed && dti_walk_next(&walk));
    return DT_OK;
}
