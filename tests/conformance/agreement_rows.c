/* Choosing an exam's rows, and marking the answers. */
#include "agreement.h"
#include "support/fitting.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_GIVEN_ROWS 1000
#define MOST_SPLITS 400
#define PROBES 10

/* A database takes a step for each level of the tree, for each row. */
#define DEEP 1000
#define MOST_IF_DEEP 30

static void add_probes(exam *e, const double *row, dt_node split, int32_t turn)
{
    double t = split.threshold;
    double numbers[PROBES] = {
        t, nextafter(t, INFINITY), nextafter(t, -INFINITY), -t, NAN, INFINITY, -INFINITY, t, t, t};
    if (fabs(t) < 1e38) {
        numbers[7] = (float)t;
        numbers[8] = nextafterf((float)t, INFINITY);
        numbers[9] = nextafterf((float)t, -INFINITY);
    }
    int32_t levels = dt_tree_level_count(e->tree, split.feature);
    double other = levels > 0 ? turn % levels : 0;
    double codes[PROBES] = {NAN,      -1,   levels, other + 0.5, 4294967296.0,
                            INFINITY, -0.0, other,  other + 1,   levels - 1};
    for (int32_t i = 0; i < PROBES; i++) {
        double *copy = memcpy(exam_row(e, e->rows++), row, (size_t)e->features * sizeof *row);
        copy[split.feature] = levels < 0 ? numbers[i] : codes[i];
    }
}

/* For each node, a row that reaches it, or NULL. */
static const double **find_visitors(const dt_tree *tree, const dt_matrix *x)
{
    const double **visitors = (const double **)zeroed(dt_tree_node_count(tree), sizeof *visitors);
    int32_t *leaves = zeroed(x->rows, sizeof *leaves);
    assert_ok(dt_predict_leaf(tree, x, leaves, x->rows, &err));
    for (int32_t row = 0; row < x->rows; row++)
        for (int32_t n = leaves[row]; n >= 0 && !visitors[n]; n = node_at(tree, n).parent)
            visitors[n] = (const double *)x->data + row * x->cols;
    free(leaves);
    return visitors;
}

static void answer(exam *e)
{
    dt_matrix x = dt_matrix_f64(e->values, e->rows, e->features);
    int64_t length = (int64_t)e->rows * e->width;
    e->estimates = zeroed(length, sizeof *e->estimates);
    if (dt_tree_class_count(e->tree) == 0) {
        assert_ok(dt_predict_value(e->tree, &x, e->estimates, length, &err));
        return;
    }
    e->classes = zeroed(e->rows, sizeof *e->classes);
    assert_ok(dt_predict(e->tree, &x, e->classes, e->rows, &err));
    assert_ok(dt_predict_proba(e->tree, &x, e->estimates, length, &err));
}

exam exam_new(const dt_tree *tree, const double *rows, int32_t count)
{
    int32_t classes = dt_tree_class_count(tree);
    exam e = {.tree = tree, .features = dt_tree_feature_count(tree), .width = classes + !classes};
    e.values = zeroed((int64_t)(MOST_GIVEN_ROWS + MOST_SPLITS * PROBES) * e.features, sizeof *rows);
    bool deep = dt_tree_depth(tree) > DEEP;
    for (int32_t row = 0; row < count; row += 1 + count / (deep ? MOST_IF_DEEP : MOST_GIVEN_ROWS))
        memcpy(exam_row(&e, e.rows++), rows + (ptrdiff_t)row * e.features,
               (size_t)e.features * sizeof *rows);

    dt_matrix x = dt_matrix_f64(rows, count, e.features);
    const double **visitors = find_visitors(tree, &x);
    int32_t splits = dt_tree_node_count(tree) - dt_tree_leaf_count(tree);
    int32_t stride = 1 + splits / (deep ? MOST_IF_DEEP : MOST_SPLITS);
    for (int32_t n = 0, seen = 0; n < dt_tree_node_count(tree); n++) {
        dt_node node = node_at(tree, n);
        if (node.kind != DT_NODE_LEAF && visitors[n] && seen++ % stride == 0)
            add_probes(&e, visitors[n], node, n);
    }
    free((void *)visitors);
    answer(&e);
    return e;
}

void exam_free(exam *e)
{
    free(e->values);
    free(e->classes);
    free(e->estimates);
}

static void expect(const exam *e, const char *engine, int32_t row, double given, double wanted)
{
    if (given == wanted)
        return;
    for (int32_t i = 0; i < e->features; i++)
        print_error("%s = %.17g\n", dt_tree_feature_name(e->tree, i), exam_row(e, row)[i]);
    fail_msg("row %d: %s gives %.17g, and the library %.17g", row, engine, given, wanted);
}

void expect_class(const exam *e, const char *engine, int32_t row, int32_t class_index)
{
    expect(e, engine, row, class_index, e->classes[row]);
}

void expect_estimate(const exam *e, const char *engine, int32_t row, const double *estimate)
{
    for (int32_t k = 0; k < e->width; k++)
        expect(e, engine, row, estimate[k], e->estimates[(ptrdiff_t)row * e->width + k]);
}
