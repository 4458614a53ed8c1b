/* Reading a tree's schema and nodes through the public header. */
#include "core/error.h"
#include "tree/tree.h"

/* A list that does not exist is NULL in these three. */

static int32_t count_of(const dti_names *names)
{
    return names ? names->count : -1;
}

static const char *name_in(const dti_names *names, int32_t index)
{
    return names && index >= 0 && index < names->count ? names->items[index] : NULL;
}

static int32_t find_in(const dti_names *names, const char *name)
{
    return names ? dti_names_find(names, name) : -1;
}

static const dti_names *features_of(const dt_tree *t)
{
    return t ? &t->schema.feature_names : NULL;
}

static const dti_names *classes_of(const dt_tree *t)
{
    return t ? &t->schema.classes : NULL;
}

static const dti_names *levels_of(const dt_tree *t, int32_t feature)
{
    if (!t || feature < 0 || feature >= t->schema.feature_names.count)
        return NULL;
    return t->schema.features[feature].categorical ? &t->schema.features[feature].levels : NULL;
}

int32_t dt_tree_feature_count(const dt_tree *t)
{
    return count_of(features_of(t));
}

const char *dt_tree_feature_name(const dt_tree *t, int32_t feature)
{
    return name_in(features_of(t), feature);
}

int32_t dt_tree_find_feature(const dt_tree *t, const char *name)
{
    return find_in(features_of(t), name);
}

int32_t dt_tree_level_count(const dt_tree *t, int32_t feature)
{
    return count_of(levels_of(t, feature));
}

const char *dt_tree_level_name(const dt_tree *t, int32_t feature, int32_t level)
{
    return name_in(levels_of(t, feature), level);
}

int32_t dt_tree_find_level(const dt_tree *t, int32_t feature, const char *name)
{
    return find_in(levels_of(t, feature), name);
}

int32_t dt_tree_class_count(const dt_tree *t)
{
    return count_of(classes_of(t));
}

const char *dt_tree_class_name(const dt_tree *t, int32_t class_index)
{
    return name_in(classes_of(t), class_index);
}

int32_t dt_tree_find_class(const dt_tree *t, const char *name)
{
    return find_in(classes_of(t), name);
}

const char *dt_tree_target_name(const dt_tree *t)
{
    return t ? t->schema.target_name : NULL;
}

uint64_t dt_tree_fingerprint(const dt_tree *t)
{
    return t ? t->fingerprint : 0;
}

const dt_params *dt_tree_params(const dt_tree *t)
{
    return t ? t->params : NULL;
}

int32_t dt_tree_node_count(const dt_tree *t)
{
    return t ? t->node_count : -1;
}

int32_t dt_tree_leaf_count(const dt_tree *t)
{
    return t ? t->leaf_count : -1;
}

int32_t dt_tree_depth(const dt_tree *t)
{
    return t ? t->depth : -1;
}

static bool has_node(const dt_tree *t, int32_t node)
{
    return t && node >= 0 && node < t->node_count;
}

dt_status dt_tree_node(const dt_tree *t, int32_t node, dt_node *out, dt_error *err)
{
    DTI_REQUIRE(t, err);
    DTI_REQUIRE(out, err);
    if (!has_node(t, node))
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "there is no node %d in a tree of %d nodes", node,
                        t->node_count);
    const dti_node *own = &t->nodes[node];
    bool leaf = own->kind == DT_NODE_LEAF;
    *out = (dt_node){.kind = own->kind,
                     .feature = own->feature,
                     .parent = t->places[node].parent,
                     .depth = t->places[node].depth,
                     .first_child = leaf ? -1 : own->first_child,
                     .child_count = own->child_count,
                     .missing_child = leaf ? -1 : own->first_child + own->missing_branch,
                     .predicted_class = dti_tree_is_regression(t) ? -1 : own->predicted_class,
                     .rows = own->rows,
                     .weight = own->weight,
                     .impurity = own->impurity,
                     .threshold = own->kind == DT_NODE_THRESHOLD ? own->threshold : 0};
    return DT_OK;
}

int32_t dt_tree_child(const dt_tree *t, int32_t node, double value)
{
    if (!has_node(t, node) || t->nodes[node].kind == DT_NODE_LEAF)
        return -1;
    return t->nodes[node].first_child + dti_branch(t, &t->nodes[node], value);
}

const double *dt_tree_observed(const dt_tree *t, int32_t node)
{
    return has_node(t, node) ? t->observed + (ptrdiff_t)node * t->width : NULL;
}

const double *dt_tree_estimate(const dt_tree *t, int32_t node)
{
    return has_node(t, node) ? t->estimates + (ptrdiff_t)node * t->width : NULL;
}

const dt_cv_score *dt_tree_cv_score(const dt_tree *t)
{
    return t && t->cv_step_count > 0 ? &t->cv_score : NULL;
}

const dt_prune_step *dt_tree_cv_step(const dt_tree *t, int32_t index)
{
    return t && index >= 0 && index < t->cv_step_count ? &t->cv_steps[index] : NULL;
}
