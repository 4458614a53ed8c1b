/* Every way of predicting, against a plain walk with dt_tree_child. */
#include "core/random.h"
#include "support/check.h"
#include "support/random_tree.h"

#include <math.h>
#include <string.h>

enum { ROWS = 203, COLS = RANDOM_FEATURES };

static void check_view(const dt_tree *tree, const dt_matrix *x, double rows[ROWS][COLS])
{
    int32_t leaves[ROWS];
    double answers[ROWS * 3];
    int64_t width = tree->width;
    assert_ok(dt_predict_leaf(tree, x, leaves, ROWS, &err));
    assert_ok(
        (width > 1 ? dt_predict_proba : dt_predict_value)(tree, x, answers, ROWS * width, &err));
    for (int row = 0; row < ROWS; row++) {
        int32_t node = 0;
        while (tree->nodes[node].feature >= 0)
            node = dt_tree_child(tree, node, rows[row][tree->nodes[node].feature]);
        assert_int_equal(leaves[row], node);
        double single[3];
        assert_ok(dt_predict_row(tree, rows[row], COLS, single, width, &err));
        for (int i = 0; i < width; i++) {
            assert_same_double(single[i], dt_tree_estimate(tree, node)[i]);
            assert_same_double(answers[row * width + i], single[i]);
        }
    }
}

static void every_layout_reaches_the_same_leaf(void **state)
{
    (void)state;
    for (int32_t seed = 0; seed < 200; seed++) {
        tree_shape shape = {seed, seed % 3 ? seed % 3 + 1 : 0, seed % 2, seed % 7 == 0};
        dt_tree *tree = random_tree((uint64_t)seed, shape);
        double rows[ROWS][COLS];
        double rounded[ROWS][COLS];
        char bytes[1 + sizeof(float) * ROWS * COLS];
        for (size_t i = 0; i < (size_t)ROWS * COLS; i++) {
            rows[i % ROWS][i / ROWS] = random_value(dti_draw((uint64_t)seed + 999, i));
            float narrow = (float)rows[i % ROWS][i / ROWS];
            rounded[ROWS - 1 - i % ROWS][i / ROWS] = narrow;
            memcpy(bytes + 1 + 4 * i, &narrow, sizeof narrow);
        }
        dt_matrix plain = dt_matrix_f64((const double *)rows, ROWS, COLS);
        check_view(tree, &plain, rows);
        dt_matrix reversed = {&bytes[4 * ROWS - 3], ROWS, COLS, -4, (int64_t)4 * ROWS, DT_F32};
        check_view(tree, &reversed, rounded);
        dt_tree_free(tree);
    }
}

static void requests_are_encoded_or_refused(void **state)
{
    (void)state;
    dt_tree *tree = random_tree(1, (tree_shape){.splits = 3, .classes = 2});
    const char *names[] = {"x2", "other", "x0", "x3", "x1", "x0"};
    const char *values[] = {"a3", "?", "1.5", "new", "", "2"};
    double row[COLS];
    assert_ok(dt_encode_row(tree, names, values, 5, row, COLS, &err));
    assert_true(row[0] == 1.5 && isnan(row[1]) && row[2] == 3 && isnan(row[3]));
    double out[3];
    assert_fails(dt_predict_row(tree, row, COLS, out, 3, &err), DT_ERR_ARGUMENT, "out_len");
    assert_fails(dt_predict_row(tree, row, 3, out, 2, &err), DT_ERR_ARGUMENT, "columns");
    assert_fails(dt_encode_row(tree, names, values, 4, row, COLS, &err), DT_ERR_ARGUMENT, "absent");
    assert_fails(dt_encode_row(tree, names, values, 6, row, COLS, &err), DT_ERR_ARGUMENT, "twice");
    assert_fails(dt_encode_row(tree, NULL, values, 4, row, COLS, &err), DT_ERR_DATA, "'a3'");
    dt_tree_free(tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_layout_reaches_the_same_leaf),
                                       cmocka_unit_test(requests_are_encoded_or_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
