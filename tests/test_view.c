/* Predicting from a model's bytes gives what the tree does. */
#include "core/random.h"
#include "support/binary.h"
#include "support/check.h"
#include "support/random_tree.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = 300, MOST_CLASSES = 3, CELLS = ROWS * RANDOM_FEATURES };

/* Values on and beside thresholds and levels, at an odd address, with the rows backwards. */
static dt_matrix awkward_rows(uint8_t *room, uint64_t seed, int32_t dtype)
{
    int64_t size = dtype == DT_F32 ? 4 : 8;
    for (int64_t i = 0; i < CELLS; i++) {
        uint64_t draw = dti_draw(seed, (uint64_t)i);
        double value = random_value(draw / 8);
        if (draw % 8 < 2)
            value = nextafter(value, draw % 2 ? INFINITY : -INFINITY);
        float narrow = (float)value;
        memcpy(room + 1 + i * size, dtype == DT_F32 ? (void *)&narrow : &value, (size_t)size);
    }
    int64_t stride = RANDOM_FEATURES * size;
    return (dt_matrix){room + 1 + (ROWS - 1) * stride, ROWS, RANDOM_FEATURES, -stride, size, dtype};
}

static void assert_agrees(const dt_view *view, const dt_tree *tree, const dt_matrix *x)
{
    double expected[ROWS * MOST_CLASSES];
    double actual[ROWS * MOST_CLASSES];
    int64_t length = (int64_t)ROWS * tree->width;
    assert_ok(
        (view->class_count ? dt_predict_proba : dt_predict_value)(tree, x, expected, length, &err));
    assert_ok(dt_view_predict(view, x, actual, length, NULL, 0, &err));
    assert_memory_equal(actual, expected, (size_t)length * sizeof(double));
    if (view->class_count == 0)
        return;
    int32_t classes[2][ROWS];
    assert_ok(dt_predict(tree, x, classes[0], ROWS, &err));
    assert_ok(dt_view_predict(view, x, NULL, 0, classes[1], ROWS, &err));
    assert_memory_equal(classes[0], classes[1], sizeof classes[0]);
}

static void it_agrees_with_the_tree_at_any_alignment(void **state)
{
    (void)state;
    for (int32_t i = 0; i < 72; i++) {
        int32_t classes = i % 4 == 1 ? 0 : i % 4;
        dt_tree *tree =
            random_tree((uint64_t)i, (tree_shape){i * 3, classes, i % 3 > 0, i % 5 == 0});
        blob model = tree_as_binary(tree);
        blob slot = copy_blob(model, model.size + 8);
        uint8_t *start = memmove(slot.bytes + i % 9, slot.bytes, model.size);
        dt_view view;
        assert_ok(dt_view_open(&view, start, slot.size - (size_t)i % 9, &err));
        assert_true(view.fingerprint == dt_tree_fingerprint(tree));
        assert_int_equal(view.size, model.size);
        assert_int_equal(view.feature_count, RANDOM_FEATURES);
        assert_int_equal(view.class_count, classes);
        for (int32_t dtype = DT_F32; dtype <= DT_F64; dtype++) {
            uint8_t room[CELLS * sizeof(double) + 1];
            dt_matrix x = awkward_rows(room, (uint64_t)i, dtype);
            assert_agrees(&view, tree, &x);
        }
        free(slot.bytes);
        free(model.bytes);
        dt_tree_free(tree);
    }
}

#define assert_refused(call, text) assert_fails(call, DT_ERR_ARGUMENT, text)

static void wrong_arguments_are_errors(void **state)
{
    (void)state;
    dt_tree *tree = random_tree(1, (tree_shape){.splits = 2});
    blob model = tree_as_binary(tree);
    double out[RANDOM_FEATURES] = {0};
    int32_t class_index = 0;
    dt_matrix x = dt_matrix_f64(out, 1, RANDOM_FEATURES);
    dt_view view = {0};
    assert_refused(dt_view_open(NULL, model.bytes, model.size, &err), "NULL");
    assert_refused(dt_view_open(&view, NULL, model.size, &err), "NULL");
    assert_refused(dt_view_predict(&view, &x, out, 1, NULL, 0, &err), "not open");
    assert_ok(dt_view_open(&view, model.bytes, model.size, &err));
    assert_refused(dt_view_predict(&view, NULL, out, 1, NULL, 0, &err), "matrix");
    assert_refused(dt_view_predict(&view, &x, out, 2, NULL, 0, &err), "must be 1 for each row");
    assert_refused(dt_view_predict(&view, &x, NULL, 1, NULL, 0, &err), "out_len");
    assert_refused(dt_view_predict(&view, &x, out, 1, &class_index, 1, &err), "classifier");
    x.cols = 3;
    assert_refused(dt_view_predict(&view, &x, out, 1, NULL, 0, &err), "needs 4 columns");
    x.dtype = 0;
    assert_refused(dt_view_predict(&view, &x, out, 1, NULL, 0, &err), "dtype");
    free(model.bytes);
    dt_tree_free(tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_agrees_with_the_tree_at_any_alignment),
        cmocka_unit_test(wrong_arguments_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
