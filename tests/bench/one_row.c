/* Times one-row prediction by the library and by the same tree's C export. shipping.py compiles
 * the export as a file of its own, so that neither call is inlined. */
#include "dtree.h"

#include <time.h>

void model_predict_proba(const double *row, double *out);

/* Both fill out, rows x classes, and return the seconds taken; or -1 if the library fails. */
double time_library(const dt_tree *tree, const dt_matrix *x, double *out);
double time_export(const dt_tree *tree, const dt_matrix *x, double *out);

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double time_library(const dt_tree *tree, const dt_matrix *x, double *out)
{
    int32_t classes = dt_tree_class_count(tree);
    double start = now();
    for (int64_t row = 0; row < x->rows; row++) {
        dt_matrix one = dt_matrix_f64((const double *)x->data + row * x->cols, 1, x->cols);
        if (dt_predict_proba(tree, &one, out + row * classes, classes, NULL) != DT_OK)
            return -1;
    }
    return now() - start;
}

double time_export(const dt_tree *tree, const dt_matrix *x, double *out)
{
    int32_t classes = dt_tree_class_count(tree);
    double start = now();
    for (int64_t row = 0; row < x->rows; row++)
        model_predict_proba((const double *)x->data + row * x->cols, out + row * classes);
    return now() - start;
}
