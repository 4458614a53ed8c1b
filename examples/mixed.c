/* Fits a tree on named numbers and categories with gaps, prints it, and answers one request. */
#include <dtree.h>
#include <math.h>
#include <stdio.h>

enum { ROWS = 8, FEATURES = 2, CLASSES = 2 };

static const double score[ROWS] = {580, 600, 615, NAN, 660, 690, 705, 740};
static const char *const job[ROWS] = {"salaried", "freelance", "salaried", NULL,
                                      "salaried", "freelance", "retired",  "salaried"};
static const char *const approved[ROWS] = {"no", "no", "no", "no", "yes", "no", "yes", "yes"};

static int train(dt_tree **tree, dt_error *err)
{
    dt_dataset *data = NULL;
    dt_params *params = NULL;
    int failed = dt_dataset_new_empty(&data, ROWS, NULL, err) ||
                 dt_dataset_add_numbers(data, "score", score, ROWS, err) ||
                 dt_dataset_add_strings(data, "job", job, ROWS, err) ||
                 dt_dataset_set_labels(data, approved, ROWS, err) ||
                 dt_dataset_set_target_name(data, "approved", err) ||
                 dt_params_new(&params, NULL, err) ||
                 dt_params_set(params, "max_depth", "3", err) || dt_fit(tree, data, params, err);
    dt_params_free(params);
    dt_dataset_free(data);
    return failed;
}

static int32_t write_to_file(void *file, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, file) != size;
}

/* The tree encodes the request itself, so the fields may come in any order. */
static int answer(const dt_tree *tree, dt_error *err)
{
    const char *const names[FEATURES] = {"job", "score"};
    const char *const values[FEATURES] = {"salaried", "710"};
    double row[FEATURES], proba[CLASSES];
    if (dt_encode_row(tree, names, values, FEATURES, row, FEATURES, err) ||
        dt_predict_row(tree, row, FEATURES, proba, CLASSES, err))
        return 1;
    for (int32_t i = 0; i < CLASSES; i++)
        printf("P(%s) = %.2f\n", dt_tree_class_name(tree, i), proba[i]);
    return 0;
}

int main(void)
{
    dt_tree *tree = NULL;
    dt_error err;
    int failed = train(&tree, &err) ||
                 dt_tree_write(tree, DT_FORMAT_TEXT, NULL, write_to_file, stdout, &err) ||
                 answer(tree, &err);
    if (failed)
        fprintf(stderr, "%s\n", err.message);
    dt_tree_free(tree);
    return failed;
}
