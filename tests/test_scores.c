/* The scores that a host can ask for, against figures worked out by hand. */
#include <math.h>

#include "dtree.h"
#include "support/check.h"

typedef dt_status impurity_fn(const double *, int64_t, double *, dt_error *);
typedef dt_status split_fn(const double *, int64_t, int64_t, double *, dt_error *);

static const double six_places = 5e-7;

static double impurity(impurity_fn *score, const double *counts, int64_t classes)
{
    double out = -1;
    assert_int_equal(score(counts, classes, &out, NULL), DT_OK);
    return out;
}

static double of_split(split_fn *score, const double *counts, int64_t branches, int64_t classes)
{
    double out = -1;
    assert_int_equal(score(counts, branches, classes, &out, NULL), DT_OK);
    return out;
}

static void impurities_match_known_figures(void **state)
{
    (void)state;
    assert_close(impurity(dt_entropy, (double[]){6, 4}, 2), 0.970951, six_places);
    assert_close(impurity(dt_entropy, (double[]){189, 0, 111}, 3), 0.950672, six_places);
    assert_close(impurity(dt_entropy, (double[]){0.1, 0.1, 0.1, 0.1}, 4), 2, 1e-15);
    assert_close(impurity(dt_entropy, (double[]){0, 7}, 2), 0, 0);
    assert_close(impurity(dt_gini, (double[]){189, 111}, 2), 0.4662, 1e-15);
    assert_close(impurity(dt_gini, (double[]){0, 7}, 2), 0, 0);
}

static void impurities_follow_their_formulas_at_any_scale(void **state)
{
    (void)state;
    for (int exponent = -300; exponent <= 300; exponent += 20)
        for (int32_t part = 1; part < 100; part++) {
            double p = part / 100.0;
            double q = (100 - part) / 100.0;
            const double counts[] = {ldexp(part, exponent), ldexp(100 - part, exponent)};
            assert_close(impurity(dt_entropy, counts, 2), -p * log2(p) - q * log2(q), 1e-14);
            assert_close(impurity(dt_gini, counts, 2), 2 * p * q, 1e-15);
        }
}

static void gains_match_known_figures(void **state)
{
    (void)state;
    static const double employed[] = {1, 3, 5, 1};
    static const double income[] = {2, 3, 4, 1};
    static const double employment[] = {2, 1, 4, 2, 1, 2};
    static const double with_an_empty_branch[] = {1, 3, 0, 0, 5, 1};
    assert_close(of_split(dt_gain, employed, 2, 2), 0.256426, six_places);
    assert_close(of_split(dt_gain_ratio, employed, 2, 2), 0.264098, six_places);
    assert_close(of_split(dt_gain, income, 2, 2), 0.124511, six_places);
    assert_close(of_split(dt_gain_ratio, income, 2, 2), 0.124511, six_places);
    assert_close(of_split(dt_gain, employment, 3, 2), 0.061573, six_places);
    assert_close(of_split(dt_gain_ratio, employment, 3, 2), 0.061573 / 1.5, six_places);
    assert_close(of_split(dt_gain_ratio, with_an_empty_branch, 3, 2), 0.264098, six_places);
}

static void a_branch_with_everything_scores_zero(void **state)
{
    (void)state;
    static const double counts[] = {6, 4, 0, 0};
    assert_close(of_split(dt_gain, counts, 2, 2), 0, 1e-15);
    assert_close(of_split(dt_gain_ratio, counts, 2, 2), 0, 0);
}

static void assert_all_refuse(const double *counts, int64_t classes, double *out)
{
    assert_int_not_equal(dt_entropy(counts, classes, out, NULL), DT_OK);
    assert_int_not_equal(dt_gini(counts, classes, out, NULL), DT_OK);
    assert_int_not_equal(dt_gain(counts, 1, classes, out, NULL), DT_OK);
    assert_int_not_equal(dt_gain_ratio(counts, 1, classes, out, NULL), DT_OK);
}

static void bad_counts_are_refused(void **state)
{
    (void)state;
    double out = 0;
    assert_all_refuse((double[]){1, -1}, 2, &out);
    assert_all_refuse((double[]){1, (double)NAN}, 2, &out);
    assert_all_refuse((double[]){1, (double)INFINITY}, 2, &out);
    assert_all_refuse((double[]){1, 1}, -1, &out);
    assert_all_refuse((double[]){1, 1}, 2, NULL);
    assert_all_refuse(NULL, 2, &out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(impurities_match_known_figures),
        cmocka_unit_test(impurities_follow_their_formulas_at_any_scale),
        cmocka_unit_test(gains_match_known_figures),
        cmocka_unit_test(a_branch_with_everything_scores_zero),
        cmocka_unit_test(bad_counts_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
