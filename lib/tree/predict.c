/* The public prediction calls: checking their arguments, and copying out what the leaves hold. */
#include "data/matrix.h"
#include "tree/descend.h"

/* With fewer rows than these, a step takes as long as its latency, which grows with the width. */
#define FEWEST_LOCKSTEP_ROWS 4
#define FEWEST_WIDE_ROWS 32

typedef enum answer { PROBABILITIES, CLASS, VALUE, LEAF } answer;

DTI_INLINE dt_status check_call(const dt_tree *t, const dt_matrix *x, const void *out,
                                int64_t out_len, answer wanted, dt_error *err)
{
    DTI_REQUIRE(t, err);
    DTI_TRY(dti_check_matrix(x, err));
    if (wanted != LEAF && dti_tree_is_regression(t) != (wanted == VALUE))
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "%s",
                        wanted == VALUE
                            ? "this is a classification tree: use dt_predict or dt_predict_proba"
                            : "this is a regression tree: use dt_predict_value");
    if (x->cols != t->schema.feature_names.count)
        return DTI_FAIL(err, DT_ERR_ARGUMENT,
                        "there are %" PRId64 " columns, but the tree has %d features", x->cols,
                        t->schema.feature_names.count);
    int32_t width = wanted == PROBABILITIES ? t->width : 1;
    int64_t length = 0;
    if (__builtin_mul_overflow(x->rows, width, &length) || out_len != length)
        return DTI_FAIL(err, DT_ERR_ARGUMENT,
                        "out_len is %" PRId64 ", but must be %" PRId64 " rows x %d", out_len,
                        x->rows, width);
    if (x->rows > 0)
        DTI_REQUIRE(out, err);
    return DT_OK;
}

DTI_INLINE void copy_estimates(double *out, const dt_tree *t, const int32_t *leaves, int32_t count,
                               ptrdiff_t width)
{
    const double *estimates = t->estimates;
    for (int32_t i = 0; i < count; i++)
        memcpy(out + i * width, estimates + leaves[i] * width, (size_t)width * sizeof *out);
}

DTI_INLINE void give_answers(const dt_tree *t, const int32_t *leaves, int32_t count, void *out,
                             int64_t first_row, answer wanted)
{
    if (wanted == LEAF || wanted == CLASS) {
        int32_t *numbers = (int32_t *)out + first_row;
        for (int32_t i = 0; i < count; i++)
            numbers[i] = wanted == LEAF ? leaves[i] : t->nodes[leaves[i]].predicted_class;
    } else if (wanted == VALUE) {
        copy_estimates((double *)out + first_row, t, leaves, count, 1);
    } else if (t->width == 2) { /* a constant width needs no call to copy */
        copy_estimates((double *)out + first_row * 2, t, leaves, count, 2);
    } else {
        copy_estimates((double *)out + first_row * t->width, t, leaves, count, t->width);
    }
}

DTI_INLINE int32_t descend_row(const dt_tree *t, const dt_matrix *x, int64_t row)
{
    const char *start = (const char *)x->data + row * x->row_stride;
    ptrdiff_t stride = (ptrdiff_t)x->col_stride;
    return x->dtype == DT_F32 ? dti_descend_row(t, start, stride, DT_F32)
                              : dti_descend_row(t, start, stride, DT_F64);
}

void dti_descend(const dt_tree *tree, const dt_matrix *x, int32_t count, int32_t *leaves,
                 dti_isa isa)
{
    if (count >= FEWEST_LOCKSTEP_ROWS && x->row_stride == (int32_t)x->row_stride &&
        x->col_stride == (int32_t)x->col_stride) {
        DTI_PICK_KERNEL(dti_descend_batch, isa)(tree, x, count, leaves);
        return;
    }
    for (int32_t row = 0; row < count; row++)
        leaves[row] = descend_row(tree, x, row);
}

/* Not inlined, so that a call for one row does not pay for this frame. */
__attribute__((noinline)) static void predict_batches(const dt_tree *t, const dt_matrix *x,
                                                      void *out, answer wanted)
{
    int32_t leaves[DTI_BATCH_ROWS];
    dt_matrix rest = *x;
    for (int64_t row = 0; row < x->rows; row += DTI_BATCH_ROWS) {
        rest.data = (const char *)x->data + row * x->row_stride;
        rest.rows = x->rows - row;
        int32_t count = (int32_t)DTI_MIN(rest.rows, DTI_BATCH_ROWS);
        dti_descend(t, &rest, count, leaves,
                    count < FEWEST_WIDE_ROWS ? DTI_BASELINE : dti_best_isa());
        give_answers(t, leaves, count, out, row, wanted);
    }
}

static dt_status predict(const dt_tree *t, const dt_matrix *x, void *out, int64_t out_len,
                         answer wanted, dt_error *err)
{
    DTI_TRY(check_call(t, x, out, out_len, wanted, err));
    if (x->rows != 1) {
        predict_batches(t, x, out, wanted);
        return DT_OK;
    }
    int32_t leaf = descend_row(t, x, 0);
    give_answers(t, &leaf, 1, out, 0, wanted);
    return DT_OK;
}

dt_status dt_predict_proba(const dt_tree *t, const dt_matrix *x, double *out, int64_t out_len,
                           dt_error *err)
{
    return predict(t, x, out, out_len, PROBABILITIES, err);
}

dt_status dt_predict(const dt_tree *t, const dt_matrix *x, int32_t *out, int64_t out_len,
                     dt_error *err)
{
    return predict(t, x, out, out_len, CLASS, err);
}

dt_status dt_predict_value(const dt_tree *t, const dt_matrix *x, double *out, int64_t out_len,
                           dt_error *err)
{
    return predict(t, x, out, out_len, VALUE, err);
}

dt_status dt_predict_leaf(const dt_tree *t, const dt_matrix *x, int32_t *out, int64_t out_len,
                          dt_error *err)
{
    return predict(t, x, out, out_len, LEAF, err);
}

dt_status dt_predict_row(const dt_tree *t, const double *row, int64_t n, double *out,
                         int64_t out_len, dt_error *err)
{
    DTI_REQUIRE(t, err);
    DTI_REQUIRE(row, err);
    dt_matrix x = {row, 1, n, 0, sizeof *row, DT_F64};
    return dti_tree_is_regression(t) ? predict(t, &x, out, out_len, VALUE, err)
                                     : predict(t, &x, out, out_len, PROBABILITIES, err);
}
