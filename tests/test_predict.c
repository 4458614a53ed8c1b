/* Every way of predicting, against a plain walk with dt_tree_child. */
#include "core/random.h"
#include "support/check.h"
#include "support/random_tree.h"
#include "tree/descend.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { ROWS = 203, COLS = RANDOM_FEATURES };

static int32_t plain_walk(const dt_tree *tree, const dt_matrix *x, int64_t row)
{
    int32_t node = 0;
    while (tree->nodes[node].feature >= 0) {
        int64_t offset = row * x->row_stride + tree->nodes[node].feature * x->col_stride;
        node = dt_tree_child(tree, node, dti_read_number((const char *)x->data + offset, x->dtype));
    }
    return node;
}

/* The first rows, with each instruction set forced. */
static void check_kernels(const dt_tree *tree, const dt_matrix *x, int32_t count)
{
    for (int32_t isa = 0; isa <= (int32_t)dti_best_isa(); isa++) {
        int32_t leaves[DTI_BATCH_ROWS + 1];
        memset(leaves, -1, sizeof leaves);
        dti_descend(tree, x, count, leaves, (dti_isa)isa);
        for (int32_t row = 0; row < count; row++)
            assert_int_equal(leaves[row], plain_walk(tree, x, row));
        assert_int_equal(leaves[count], -1);
    }
}

static void check_view(const dt_tree *tree, const dt_matrix *x, double rows[ROWS][COLS])
{
    int32_t leaves[ROWS];
    double answers[ROWS * 3];
    int64_t width = tree->width;
    check_kernels(tree, x, ROWS);
    assert_ok(dt_predict_leaf(tree, x, leaves, ROWS, &err));
    assert_ok(
        (width > 1 ? dt_predict_proba : dt_predict_value)(tree, x, answers, ROWS * width, &err));
    for (int row = 0; row < ROWS; row++) {
        int32_t node = plain_walk(tree, x, row);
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

/* Half are the nearest numbers to a threshold or a level, in one dtype or the other. */
static void write_value(char *address, int32_t dtype, uint64_t draw)
{
    static const double odd[] = {0x1p52, -0x1p52, 0x1p32 + 1, -0x1p32 + 1, 0x1p53, 0.5, -0.25, 999};
    double value = draw >> 60 == 0 ? odd[draw % 8] : random_value(draw);
    float side = draw >> 42 & 1 ? INFINITY : -INFINITY;
    if (draw >> 40 & 1)
        value = draw >> 41 & 1 ? nextafter(value, side) : nextafterf((float)value, side);
    float narrow = (float)value;
    if (dtype == DT_F32)
        memcpy(address, &narrow, sizeof narrow);
    else
        memcpy(address, &value, sizeof value);
}

static void fill(char *data, const dt_matrix *x, uint64_t seed)
{
    for (int64_t i = 0; i < x->rows * COLS; i++)
        write_value(data + i / COLS * x->row_stride + i % COLS * x->col_stride, x->dtype,
                    dti_draw(seed, (uint64_t)i));
}

static void batches_of_any_length_agree_beside_every_boundary(void **state)
{
    (void)state;
    for (int32_t seed = 0; seed < 300; seed++) {
        tree_shape shape = {seed % 50 * (seed % 11), 2, seed % 3 == 0, seed % 7 == 0};
        dt_tree *tree = random_tree((uint64_t)seed, shape);
        int32_t rows = seed < 280 ? seed + 1 : DTI_BATCH_ROWS * (1 + seed % 3) + seed - 290;
        int64_t size = seed % 4 < 2 ? 4 : 8;
        char *data = malloc((size_t)(rows * size * COLS));
        int32_t *leaves = malloc((size_t)rows * sizeof *leaves);
        assert_true(data && leaves);
        dt_matrix x = {data, rows, COLS, size * COLS, size, size == 4 ? DT_F32 : DT_F64};
        fill(data, &x, (uint64_t)seed);
        check_kernels(tree, &x, DTI_MIN(rows, DTI_BATCH_ROWS));
        assert_ok(dt_predict_leaf(tree, &x, leaves, rows, &err));
        for (int32_t row = 0; row < rows; row++)
            assert_int_equal(leaves[row], plain_walk(tree, &x, row));
        free(leaves);
        free(data);
        dt_tree_free(tree);
    }
}

/* Only the pages that hold a value are ever touched. */
static void offsets_may_pass_four_gigabytes(void **state)
{
    (void)state;
    const int64_t half = (int64_t)7 << 30;
    if (SIZE_MAX / 2 < (uint64_t)half)
        skip();
    char *space = mmap(NULL, (size_t)(2 * half), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (space == MAP_FAILED)
        skip();
    const int64_t strides[][2] = {{8, INT32_MAX}, {-8, INT32_MIN}, {8, (int64_t)INT32_MAX + 1},
                                  {1 << 28, 8},   {-(1 << 28), 8}, {0, 8},
                                  {8, 0}};
    dt_tree *tree = random_tree(5, (tree_shape){.splits = 60, .classes = 2, .levels = true});
    for (size_t i = 0; i < 2 * sizeof strides / sizeof *strides; i++) {
        dt_matrix x = {space + half,           20, COLS, strides[i / 2][0], strides[i / 2][1],
                       i % 2 ? DT_F32 : DT_F64};
        fill(space + half, &x, i);
        check_kernels(tree, &x, 20);
    }
    dt_tree_free(tree);
    assert_int_equal(munmap(space, (size_t)(2 * half)), 0);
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
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_reaches_the_same_leaf),
        cmocka_unit_test(batches_of_any_length_agree_beside_every_boundary),
        cmocka_unit_test(offsets_may_pass_four_gigabytes),
        cmocka_unit_test(requests_are_encoded_or_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
