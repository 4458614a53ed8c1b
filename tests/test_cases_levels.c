/* Many levels, many classes, rare levels and unseen ones. */
#include <math.h>

#include "support/check.h"
#include "support/fitting.h"

/* Two rows for each level, which decides their class in no simple order. */
static table table_by_level(int32_t levels, int32_t classes)
{
    table t = table_new(2 * levels, 1, classes);
    t.levels[0] = levels;
    for (int32_t row = 0; row < t.rows; row++) {
        int32_t level = row % levels;
        t.values[row] = level;
        t.targets[row] = (level + level / 7) % (classes ? classes : 2);
    }
    return t;
}

static void assert_no_errors(table *t, const char *settings, int32_t leaves)
{
    dt_tree *fitted = fit_table(t, settings);
    dt_tree *loaded = saved_and_loaded(fitted);
    assert_int_equal(dt_tree_leaf_count(fitted), leaves);
    assert_int_equal(count_errors(fitted, t), 0);
    assert_int_equal(count_errors(loaded, t), 0);
    dt_tree_free(loaded);
    dt_tree_free(fitted);
}

static void any_number_of_levels_is_split_right(void **state)
{
    (void)state;
    static const int32_t counts[] = {12, 13, 31, 32, 33, 64, 65, 256, 257, 10000, 65537};
    static const int32_t class_counts[] = {0, 2, 3};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        for (size_t k = 0; k < sizeof class_counts / sizeof *class_counts; k++) {
            table t = table_by_level(counts[i], class_counts[k]);
            assert_no_errors(&t, "", t.classes ? t.classes : 2);
            assert_no_errors(&t, "categorical_split=multiway", counts[i]);
            assert_true(counts[i] > 257 || always_exact(&t, "", i));
            table_free(&t);
        }
}

static void three_hundred_classes_are_split_right(void **state)
{
    (void)state;
    table t = table_new(600, 1, 300);
    for (int32_t row = 0; row < t.rows; row++) {
        t.values[row] = row % t.classes;
        t.targets[row] = row * 7 % t.classes;
    }
    assert_no_errors(&t, "", t.classes);
    assert_true(always_exact(&t, "criterion=entropy", 0));
    t.levels[0] = t.classes;
    assert_no_errors(&t, "", t.classes);
    assert_true(always_exact(&t, "criterion=entropy max_depth=3", 0));
    table_free(&t);
}

static void unseen_and_invalid_codes_go_the_missing_way(void **state)
{
    (void)state;
    const double missing = (double)NAN;
    table t = table_of((double[]){0, 0, 0, 0, 0, 0, 1, 1, missing, 1}, 5, 1, 2);
    t.levels[0] = 3;
    table odd =
        table_of((double[]){2, 1, 3, 1, -1, 1, 0.5, 1, 0x1p32, 1, missing, 1, 0, 0}, 7, 1, 2);
    static const char *const settings[] = {"algorithm=cart", "algorithm=id3"};
    for (int i = 0; i < 2; i++) {
        dt_tree *tree = fit_table(&t, settings[i]);
        assert_int_equal(count_errors(tree, &odd), 0);
        dt_tree_free(tree);
    }
    table_free(&odd);
    table_free(&t);
}

/* Levels 0 to 4 have 4, 1, 3, 1 and 3 rows. */
static void assert_branches(const char *settings, const int32_t *children)
{
    static const double levels[] = {0, 0, 0, 0, 1, 2, 2, 2, 3, 4, 4, 4};
    table t = table_new(12, 1, 5);
    t.levels[0] = 5;
    for (int32_t row = 0; row < t.rows; row++)
        t.values[row] = t.targets[row] = levels[row];
    assert_true(always_exact(&t, settings, 0));
    dt_tree *tree = fit_table(&t, settings);
    for (int32_t level = 0; level < t.levels[0]; level++)
        assert_int_equal(dt_tree_child(tree, 0, level), children[level]);
    dt_tree_free(tree);
    table_free(&t);
}

static void rare_levels_are_pooled(void **state)
{
    (void)state;
    assert_branches("algorithm=id3", (int32_t[]){1, 2, 3, 4, 5});
    assert_branches("algorithm=id3 min_samples_leaf=2", (int32_t[]){1, 2, 3, 2, 4});
    assert_branches("algorithm=id3 min_samples_leaf=3", (int32_t[]){1, 2, 3, 2, 2});
    assert_branches("algorithm=id3 min_samples_leaf=4", (int32_t[]){1, 2, 2, 2, 2});
    assert_branches("algorithm=id3 min_samples_leaf=5", (int32_t[]){-1, -1, -1, -1, -1});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_levels_is_split_right),
        cmocka_unit_test(three_hundred_classes_are_split_right),
        cmocka_unit_test(unseen_and_invalid_codes_go_the_missing_way),
        cmocka_unit_test(rare_levels_are_pooled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
