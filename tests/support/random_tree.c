/* Building random trees through tree/tree.h. */
#include "support/random_tree.h"

#include "core/random.h"
#include "support/check.h"
#include "tree/validate.h"

#include <math.h>
#include <stdio.h>

double random_value(uint64_t draw)
{
    static const double odd[] = {NAN, INFINITY, -INFINITY, -0.0, -1, 1e30, 2147483649.0, 1e-30};
    double digit = (double)(draw / 4 % 10);
    const double choices[] = {odd[draw / 4 % 8], digit, digit * 100, digit / 10};
    return choices[draw % 4];
}

static dt_tree *empty_tree(tree_shape shape)
{
    dt_params params = dti_default_params();
    dti_heap heap = dti_heap_like(&params.heap);
    dti_feature features[RANDOM_FEATURES] = {[2].categorical = true, [3].categorical = true};
    dti_schema schema = {.features = features, .target_name = "y"};
    assert_ok(dti_names_number(&heap, &schema.feature_names, "x", RANDOM_FEATURES, &err));
    assert_ok(dti_names_number(&heap, &features[2].levels, "a", 5, &err));
    assert_ok(dti_names_number(&heap, &features[3].levels, "b", 1000, &err));
    if (shape.classes > 0)
        assert_ok(dti_names_number(&heap, &schema.classes, "c", shape.classes, &err));
    dt_tree *tree = NULL;
    assert_ok(dti_tree_new(&tree, &schema, &params, 3 * shape.splits + 1, 3 * shape.splits, &err));
    dti_heap_release(&heap);
    return tree;
}

static void split(dt_tree *tree, dti_node *node, uint64_t seed, bool levels)
{
    node->feature = (int32_t)(dti_draw(seed, 0) % (levels ? 4 : 2));
    node->first_child = tree->node_count;
    node->child_count = 2;
    node->missing_branch = 1;
    node->saw_missing = (uint8_t)(dti_draw(seed, 1) % 2);
    node->kind = dti_draw(seed, 2) % 8 ? DT_NODE_THRESHOLD : DT_NODE_PRESENCE;
    if (node->feature >= 2) {
        node->kind = DT_NODE_LEVELS;
        node->child_count += (int32_t)(dti_draw(seed, 3) % 2);
        node->first_route = tree->route_count;
        node->route_count = 3;
        int32_t first = (int32_t)(dti_draw(seed, 4) % 3);
        for (int32_t i = 0; i < 3; i++)
            tree->routes[tree->route_count++] =
                (dti_route){(first + i) * (node->feature == 2 ? 1 : 100), i % node->child_count};
    }
    if (node->kind == DT_NODE_THRESHOLD)
        node->threshold = (double)(dti_draw(seed, 5) % 10) / 10;
    if (node->kind != DT_NODE_PRESENCE)
        node->missing_branch = (int32_t)(dti_draw(seed, 6) % (uint64_t)node->child_count);
    tree->node_count += node->child_count;
}

static void fill_statistics(dt_tree *tree, int32_t index, uint64_t seed)
{
    dti_node *node = &tree->nodes[index];
    node->rows = node->kind == DT_NODE_LEAF;
    for (int32_t i = 0; i < node->child_count; i++)
        node->rows += tree->nodes[node->first_child + i].rows;
    node->weight = node->rows / 3.0;
    node->impurity = (double)(seed >> 11) * 0x1p-53;
    node->predicted_class = (uint16_t)(seed % (uint64_t)tree->width);
    for (int32_t i = 0; i < tree->width; i++) {
        double share = node->impurity / tree->width;
        if (i == node->predicted_class && tree->width > 1)
            share += 1 - node->impurity;
        tree->estimates[index * tree->width + i] = share;
        tree->observed[index * tree->width + i] = share * node->weight;
    }
}

dt_tree *random_tree(uint64_t seed, tree_shape shape)
{
    dt_tree *tree = empty_tree(shape);
    tree->node_count = 1;
    tree->route_count = 0;
    for (int32_t i = 0; i < tree->node_count; i++) {
        uint64_t draw = dti_draw(seed, (uint64_t)i);
        tree->nodes[i] = (dti_node){.feature = -1};
        if ((i + 1 == tree->node_count || (!shape.chain && draw % 5 < 3)) && shape.splits-- > 0)
            split(tree, &tree->nodes[i], draw, shape.levels);
    }
    for (int32_t i = tree->node_count - 1; i >= 0; i--)
        fill_statistics(tree, i, dti_draw(~seed, (uint64_t)i));
    assert_ok(dti_tree_validate(tree, &err));
    assert_ok(dti_tree_finish(tree, &err));
    return tree;
}

static int32_t write_stream(void *stream, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, stream) != size;
}

char *tree_as_text(const dt_tree *tree, int32_t format, const char *const *options)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    assert_non_null(stream);
    assert_ok(dt_tree_write(tree, format, options, write_stream, stream, &err));
    assert_int_equal(fclose(stream), 0);
    return text;
}
