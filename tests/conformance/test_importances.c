/* The importances of the depth-2 tree of the advertising table. */
#include "../support/check.h"
#include "../support/fitting.h"

static void age_and_salary_matter_about_equally(void **state)
{
    (void)state;
    table train = table_read_public("worked", "ads-train", READ_ALL);
    dt_tree *tree = fit_table(&train, "criterion=entropy max_depth=2");
    double shares[2];
    assert_ok(dt_tree_importances(tree, shares, 2, &err));
    assert_close(shares[0], 0.481534, 5e-7);
    assert_close(shares[1], 0.518466, 5e-7);
    dt_tree_free(tree);
    table_free(&train);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(age_and_salary_matter_about_equally)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
