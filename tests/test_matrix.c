/* Datasets from matrix views of every layout. */
#include "data/dataset.h"
#include "data/matrix.h"
#include "grow/strategy.h"
#include "support/check.h"
#include "support/fitting.h"

#include <float.h>
#include <math.h>
#include <sys/mman.h>

/* Odd sizes that span several of the blocks in which a matrix is copied. */
#define ROWS INT64_C(2111)
#define COLS INT64_C(5)

static char memory[ROWS * COLS * 32];

/* Strides, in elements. */
static const struct layout {
    int64_t row, col;
    bool stays_column_major;
} layouts[] = {
    {COLS, 1, false},    {1, ROWS, true},      {COLS + 2, 1, false},
    {1, ROWS + 3, true}, {2 * COLS, 2, false}, {2, 2 * ROWS, false},
    {-COLS, 1, false},   {-COLS, -1, false},   {1, -ROWS, true},
};

static char *cell(const dt_matrix *x, int64_t row, int64_t col)
{
    return memory + sizeof memory / 2 + 1 + row * x->row_stride + col * x->col_stride;
}

static void put(const dt_matrix *x, int64_t row, int64_t col, double value)
{
    float narrow = (float)value;
    if (x->dtype == DT_F32)
        memcpy(cell(x, row, col), &narrow, sizeof narrow);
    else
        memcpy(cell(x, row, col), &value, sizeof value);
}

static double value_at(int64_t row, int64_t col)
{
    int64_t index = row * COLS + col;
    return index % 7 == 0 ? NAN : index % 7 == 1 ? -FLT_MAX : (double)index;
}

/* Misaligned, with infinity in every gap. */
static dt_matrix view_of(struct layout layout, int32_t dtype)
{
    int64_t size = dti_dtype_size(dtype);
    dt_matrix x = {NULL, ROWS, COLS, layout.row * size, layout.col * size, dtype};
    x.data = cell(&x, 0, 0);
    dt_matrix all = {.row_stride = size, .dtype = dtype};
    for (int64_t i = 1 - 2 * ROWS * COLS; i < 2 * ROWS * COLS - 1; i++)
        put(&all, i, 0, INFINITY);
    for (int64_t i = 0; i < ROWS * COLS; i++)
        put(&x, i / COLS, i % COLS, value_at(i / COLS, i % COLS));
    return x;
}

static void expect_values(const dt_dataset *d, int32_t dtype)
{
    for (int32_t col = 0; col < COLS; col++) {
        assert_int_equal(d->columns[col].dtype, dtype);
        for (int32_t row = 0; row < ROWS; row++)
            assert_same_double(dti_column_value(&d->columns[col], row), value_at(row, col));
    }
    assert_int_equal(dti_names_find(&d->schema.feature_names, "x4"), 4);
}

static void every_layout_is_borrowed_or_packed(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2 * sizeof layouts / sizeof *layouts; i++) {
        dt_matrix x = view_of(layouts[i / 2], i % 2 ? DT_F32 : DT_F64);
        dt_dataset *d = NULL;
        assert_ok(dt_dataset_borrow(&d, &x, NULL, &err));
        assert_ptr_equal(d->columns[0].values, x.data);
        expect_values(d, x.dtype);
        dt_dataset_free(d);
        assert_ok(dt_dataset_new(&d, &x, NULL, &err));
        memset(memory, 0, sizeof memory);
        expect_values(d, x.dtype);
        assert_int_equal(d->columns[0].stride,
                         dti_dtype_size(x.dtype) * (layouts[i / 2].stays_column_major ? 1 : COLS));
        dt_dataset_free(d);
    }
}

static void infinity_is_found_and_placed_in_every_layout(void **state)
{
    (void)state;
    static const struct {
        int64_t row, col;
        const char *place;
    } cases[] = {{0, 0, "row 0, column 0 is infinite"},
                 {409, 2, "row 409, column 2 "},
                 {409, 3, "row 409, column 3 "},
                 {2048, 1, "row 2048, column 1 "},
                 {ROWS - 1, COLS - 1, "row 2110, column 4 "}};
    for (size_t i = 0; i < 2 * sizeof layouts / sizeof *layouts; i++) {
        dt_matrix x = view_of(layouts[i / 2], i % 2 ? DT_F32 : DT_F64);
        for (size_t j = 0; j < sizeof cases / sizeof *cases; j++) {
            dt_dataset *d = NULL;
            put(&x, cases[j].row, cases[j].col, j % 2 ? INFINITY : -INFINITY);
            assert_fails(dt_dataset_new(&d, &x, NULL, &err), DT_ERR_DATA, cases[j].place);
            assert_fails(dt_dataset_borrow(&d, &x, NULL, &err), DT_ERR_DATA, cases[j].place);
            assert_null(d);
            put(&x, cases[j].row, cases[j].col, 0);
        }
    }
}

static void impossible_views_are_refused_unread(void **state)
{
    (void)state;
    static const struct {
        dt_matrix x;
        dt_status status;
        const char *cause;
    } cases[] = {
        {{memory, 1, 1, 8, 8, 0}, DT_ERR_ARGUMENT, "dtype"},
        {{NULL, 1, 1, 8, 8, DT_F64}, DT_ERR_ARGUMENT, "NULL"},
        {{memory, 1, -1, 8, 8, DT_F64}, DT_ERR_ARGUMENT, "negative"},
        {{NULL, 0, 1, 8, 8, DT_F64}, DT_ERR_ARGUMENT, "at least one row"},
        {{NULL, 1, 0, 8, 8, DT_F64}, DT_ERR_ARGUMENT, "no columns"},
        {{memory, 2, 1, INT64_MIN, 8, DT_F64}, DT_ERR_ARGUMENT, "address space"},
        {{memory, 2, 2, PTRDIFF_MAX / 2, PTRDIFF_MAX / 2, DT_F64}, DT_ERR_ARGUMENT, "address"},
        {{memory, INT64_MAX, 1, 0, 0, DT_F64}, DT_ERR_LIMIT, "rows"},
        {{memory, 1, INT64_MAX, 0, 0, DT_F64}, DT_ERR_LIMIT, "columns"},
    };
    dt_dataset *d = NULL;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_fails(dt_dataset_new(&d, &cases[i].x, NULL, &err), cases[i].status, cases[i].cause);
    assert_fails(dt_dataset_new(&d, NULL, NULL, &err), DT_ERR_ARGUMENT, "NULL");
}

enum { SIDE = 20 };

/* Only the last column tells the classes apart, and no two rows agree in it. */
static void check_far_view(char *first, int64_t row_stride, int64_t col_stride, bool copy)
{
    int32_t labels[SIDE];
    for (int32_t row = 0; row < SIDE; row++) {
        labels[row] = row / 2;
        memcpy(first + row * row_stride + (SIDE - 1) * col_stride, &(double){row + 1},
               sizeof(double));
    }
    dt_matrix x = {first, SIDE, SIDE, row_stride, col_stride, DT_F64};
    dt_dataset *d = NULL;
    assert_ok((copy ? dt_dataset_new : dt_dataset_borrow)(&d, &x, NULL, &err));
    assert_ok(dt_dataset_set_classes(d, labels, SIDE, &err));
    static const dti_search_path paths[] = {DTI_ALWAYS_BINNED, DTI_ALWAYS_SORTED};
    for (int i = 0; i < 2; i++) {
        dt_tree *tree = NULL;
        assert_ok(dti_fit(&tree, d, NULL, &(dti_strategy){.path = paths[i]}, &err));
        assert_int_equal(node_at(tree, 0).feature, SIDE - 1);
        int32_t predicted[SIDE];
        assert_ok(dt_predict(tree, &x, predicted, SIDE, &err));
        assert_memory_equal(predicted, labels, sizeof labels);
        dt_tree_free(tree);
    }
    dt_dataset_free(d);
}

/* The mapping is sparse: only the pages that hold a value take memory. */
static void offsets_may_pass_four_gigabytes(void **state)
{
    (void)state;
    if (sizeof(size_t) < sizeof(int64_t))
        skip();
    const int64_t far = INT64_C(1) << 28;
    const size_t size = (size_t)(SIDE * far);
    for (int layout = 0; layout < 8; layout++) {
        char *start = mmap(NULL, size, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        assert_true(start != MAP_FAILED);
        int64_t stride = layout & 1 ? -far : far;
        char *first = start + (layout & 1 ? (SIDE - 1) * far : 0);
        check_far_view(first, layout & 2 ? stride : 8, layout & 2 ? 8 : stride, layout & 4);
        assert_int_equal(munmap(start, size), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_is_borrowed_or_packed),
        cmocka_unit_test(infinity_is_found_and_placed_in_every_layout),
        cmocka_unit_test(impossible_views_are_refused_unread),
        cmocka_unit_test(offsets_may_pass_four_gigabytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
