/* Predicting with any tree, on rows that lie at the edges of its own questions. */
#include "fuzz/model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* More than one block of the widest vector kernel, and a remainder. */
enum { ROWS = 70, ROWS_EXPLAINED = 6 };

static size_t width_of(const dt_tree *tree)
{
    return dt_tree_class_count(tree) ? (size_t)dt_tree_class_count(tree) : 1;
}

/* Rows start as zeros. Each node puts values that matter to it into some of them. */
static double *edge_rows(const dt_tree *tree)
{
    size_t features = (size_t)dt_tree_feature_count(tree), turn = 0;
    double *rows = exact_block(ROWS * features, sizeof *rows);
    for (int32_t i = dt_tree_node_count(tree) - 1; i >= 0; i--) {
        dt_node node;
        require_ok(dt_tree_node(tree, i, &node, &err));
        if (node.kind == DT_NODE_LEAF)
            continue;
        double levels = dt_tree_level_count(tree, node.feature);
        double above = nextafter(node.threshold, INFINITY);
        double edges[] = {node.threshold, above,  NAN, INFINITY, -INFINITY, 1, 2, 0.5,
                          levels - 1,     levels, 3e9};
        for (size_t row = (size_t)i % 3; row < ROWS; row += 1 + turn % 4)
            rows[row * features + (size_t)node.feature] = edges[turn++ % COUNT(edges)];
    }
    return rows;
}

static int32_t walk(const dt_tree *tree, const double *row, dt_node *node)
{
    for (int32_t at = 0;; at = dt_tree_child(tree, at, row[node->feature])) {
        require_ok(dt_tree_node(tree, at, node, &err));
        if (node->kind == DT_NODE_LEAF)
            return at;
    }
}

static void check_one_row(const dt_tree *tree, const double *row, int32_t leaf)
{
    size_t features = (size_t)dt_tree_feature_count(tree), width = width_of(tree);
    double *out = exact_block(width, sizeof *out);
    require_ok(dt_predict_row(tree, row, (int64_t)features, out, (int64_t)width, &err));
    require(memcmp(out, dt_tree_estimate(tree, leaf), width * sizeof *out) == 0);

    int64_t capacity = dt_tree_depth(tree) + 1, count;
    dt_step *path = exact_block((size_t)capacity, sizeof *path);
    double *moves = exact_block(features * width, sizeof *moves);
    require_ok(dt_explain(tree, row, (int64_t)features, path, capacity, &count, moves,
                          (int64_t)(features * width), &err));
    require(path[0].node == 0 && path[count - 1].node == leaf);
    for (size_t i = 0; i < features * width; i++)
        require(isfinite(moves[i]));
    free(moves);
    free(path);
    free(out);
}

/* What one way of predicting gives for all the rows. */
typedef struct answers {
    double *estimates;
    int32_t classes[ROWS];
} answers;

static void require_answer(const dt_tree *tree, const answers *found, size_t row, int32_t leaf,
                           int32_t predicted_class)
{
    size_t width = width_of(tree);
    require(memcmp(found->estimates + row * width, dt_tree_estimate(tree, leaf),
                   width * sizeof(double)) == 0);
    require(dt_tree_class_count(tree) == 0 || found->classes[row] == predicted_class);
}

void check_predictions(const dt_tree *tree, const dt_view *view)
{
    size_t features = (size_t)dt_tree_feature_count(tree), cells = ROWS * width_of(tree);
    bool classifies = dt_tree_class_count(tree) > 0;
    double *rows = edge_rows(tree);
    dt_matrix x = dt_matrix_f64(rows, ROWS, (int64_t)features);
    answers batch = {.estimates = exact_block(cells, sizeof(double))};
    answers viewed = {.estimates = exact_block(cells, sizeof(double))};
    int32_t leaves[ROWS];

    require(view->fingerprint == dt_tree_fingerprint(tree));
    require_ok(dt_view_predict(view, &x, viewed.estimates, (int64_t)cells,
                               classifies ? viewed.classes : NULL, classifies ? ROWS : 0, &err));
    require_ok(dt_predict_leaf(tree, &x, leaves, ROWS, &err));
    if (classifies) {
        require_ok(dt_predict_proba(tree, &x, batch.estimates, (int64_t)cells, &err));
        require_ok(dt_predict(tree, &x, batch.classes, ROWS, &err));
    } else {
        require_ok(dt_predict_value(tree, &x, batch.estimates, ROWS, &err));
    }
    for (size_t row = 0; row < ROWS; row++) {
        dt_node node;
        require(walk(tree, rows + row * features, &node) == leaves[row]);
        require_answer(tree, &batch, row, leaves[row], node.predicted_class);
        require_answer(tree, &viewed, row, leaves[row], node.predicted_class);
        if (row < ROWS_EXPLAINED)
            check_one_row(tree, rows + row * features, leaves[row]);
    }
    free(viewed.estimates);
    free(batch.estimates);
    free(rows);
}
