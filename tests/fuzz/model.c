/* Saving, exporting and pruning any tree. */
#include "fuzz/model.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int32_t to_stream(void *stream, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, stream) != size;
}

written write_tree(const dt_tree *tree, int32_t format, const char *const *options)
{
    written out = {0};
    FILE *stream = open_memstream(&out.bytes, &out.size);
    require(stream);
    require_ok(dt_tree_write(tree, format, options, to_stream, stream, &err));
    require(fclose(stream) == 0);
    require(format == DT_FORMAT_BINARY || is_text(out.bytes, out.size));
    return out;
}

void require_written_as(const dt_tree *tree, int32_t format, written expected)
{
    written found = write_tree(tree, format, NULL);
    require(found.size == expected.size && memcmp(found.bytes, expected.bytes, found.size) == 0);
    free(found.bytes);
}

/* The binary model holds every bit of a tree, so equal bytes mean equal trees. */
static void require_loads_as(written model, written binary)
{
    dt_tree *loaded;
    require_ok(dt_tree_load_memory(&loaded, model.bytes, model.size, NULL, &err));
    require_written_as(loaded, DT_FORMAT_BINARY, binary);
    dt_tree_free(loaded);
}

void check_stored_forms(const dt_tree *tree)
{
    written binary = write_tree(tree, DT_FORMAT_BINARY, NULL);
    written json = write_tree(tree, DT_FORMAT_JSON, NULL);
    require_loads_as(binary, binary);
    require_loads_as(json, binary);
    dt_view view;
    require_ok(dt_view_open(&view, binary.bytes, binary.size, &err));
    check_predictions(tree, &view);
    free(json.bytes);
    free(binary.bytes);
}

static int32_t discard(void *context, const void *bytes, size_t size)
{
    (void)context, (void)bytes, (void)size;
    return 0;
}

static void check_exports(const dt_tree *tree)
{
    static const char *const dialects[] = {"standard", "spark"};
    static const char *const shallow[] = {"max_depth", "1", NULL};
    free(write_tree(tree, DT_FORMAT_TEXT, NULL).bytes);
    free(write_tree(tree, DT_FORMAT_TEXT, shallow).bytes);
    free(write_tree(tree, DT_FORMAT_DOT, NULL).bytes);
    free(write_tree(tree, DT_FORMAT_DOT, shallow).bytes);
    free(write_tree(tree, DT_FORMAT_RULES, NULL).bytes);
    free(write_tree(tree, DT_FORMAT_C, NULL).bytes);
    for (size_t i = 0; i < COUNT(dialects); i++) {
        const char *const options[] = {"dialect", dialects[i], NULL};
        free(write_tree(tree, DT_FORMAT_SQL, options).bytes);
    }
    require_ok(dt_tree_condition(tree, dt_tree_node_count(tree) - 1, discard, NULL, &err));
}

static void check_importances(const dt_tree *tree)
{
    int32_t features = dt_tree_feature_count(tree);
    double *shares = exact_block((size_t)features, sizeof *shares), total = 0;
    require_ok(dt_tree_importances(tree, shares, features, &err));
    for (int32_t feature = 0; feature < features; feature++) {
        require(shares[feature] >= 0);
        total += shares[feature];
    }
    require(total == 0 || fabs(total - 1) < 1e-9);
    free(shares);
}

static void check_pruned(const dt_tree *tree, dt_prune_step step)
{
    dt_tree *by_alpha, *by_leaves;
    require_ok(dt_tree_prune(&by_alpha, tree, step.alpha, &err));
    require_ok(dt_tree_prune_to_leaves(&by_leaves, tree, step.leaves, &err));
    require(dt_tree_leaf_count(by_alpha) == step.leaves);
    written binary = write_tree(by_alpha, DT_FORMAT_BINARY, NULL);
    require_written_as(by_leaves, DT_FORMAT_BINARY, binary);
    require_loads_as(binary, binary);
    free(binary.bytes);
    dt_tree_free(by_leaves);
    dt_tree_free(by_alpha);
}

static void check_pruning(const dt_tree *tree)
{
    int64_t leaves = dt_tree_leaf_count(tree), count;
    dt_prune_step *path = exact_block((size_t)leaves, sizeof *path);
    require_ok(dt_tree_pruning_path(tree, path, leaves, &count, &err));
    require(path[0].alpha == 0 && path[0].leaves == leaves && path[count - 1].leaves == 1);
    for (int64_t i = 0; i < count; i++) {
        require(isfinite(path[i].alpha) && isfinite(path[i].impurity));
        require(i == 0 ||
                (path[i].alpha > path[i - 1].alpha && path[i].leaves < path[i - 1].leaves));
    }
    check_pruned(tree, path[count / 2]);
    free(path);
}

void check_model(const dt_tree *tree)
{
    check_stored_forms(tree);
    check_exports(tree);
    check_importances(tree);
    check_pruning(tree);
}
