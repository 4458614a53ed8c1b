/* Random tables give the brute-force tree under every strategy: many rows. */
#include "support/check.h"
#include "support/trial.h"

int main(void)
{
    const struct CMUnitTest tests[] = {
        EXACT_WITH("thousands_of_rows", 6, 1000, 5000, 0),
        EXACT_WITH("thousands_of_messy_rows", 6, 1000, 5000, MESSY | WITH_LIMITS),
        EXACT_WITH("thousands_of_rows_in_regression", 6, 1000, 4000,
                   REGRESSION | WITH_MISSING | WITH_LIMITS),
        EXACT_WITH("thousands_of_rows_under_c45", 6, 1000, 5000,
                   WITH_C45 | WITH_CATEGORIES | WITH_MISSING),
        EXACT_WITH("forty_thousand_rows", 4, 33000, 45000, SHALLOW | WITH_MISSING),
        EXACT_WITH("forty_thousand_messy_rows_in_regression", 2, 33000, 45000,
                   SHALLOW | REGRESSION | MESSY),
        EXACT_WITH("a_hundred_thousand_rows", 2, 95000, 105000, SHALLOW | TWO_CLASSES),
        EXACT_WITH("a_hundred_thousand_weighted_rows", 2, 95000, 105000,
                   SHALLOW | TWO_CLASSES | WITH_WEIGHTS),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
