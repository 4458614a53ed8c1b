/* Fits a tree on six rows of numbers, and scores a new row. */
#include <dtree.h>
#include <stdio.h>

int main(void)
{
    const float rows[] = {22, 20, 30, 87, 35, 60, 47, 25, 52, 90, 28, 150}; /* age, salary */
    const int32_t bought[] = {0, 0, 0, 1, 1, 1};
    const float visitor[] = {50, 40};
    dt_matrix x = dt_matrix_f32(rows, 6, 2), query = dt_matrix_f32(visitor, 1, 2);
    dt_dataset *data = NULL;
    dt_tree *tree = NULL;
    dt_error err;
    double proba[2];

    int failed = dt_dataset_new(&data, &x, NULL, &err) ||
                 dt_dataset_set_classes(data, bought, 6, &err) || dt_fit(&tree, data, NULL, &err) ||
                 dt_predict_proba(tree, &query, proba, 2, &err);
    if (failed)
        fprintf(stderr, "%s\n", err.message);
    else
        printf("P(buys) = %.2f\n", proba[1]);
    dt_tree_free(tree);
    dt_dataset_free(data);
    return failed;
}
