/* Random tables give the brute-force tree under every strategy: regression. */
#include "support/check.h"
#include "support/trial.h"

int main(void)
{
    const struct CMUnitTest tests[] = {
        EXACT_WITH("tiny_tables", 150, 1, 24, REGRESSION | WITH_MISSING),
        EXACT_WITH("squared_error", 40, 2, 400, REGRESSION),
        EXACT_WITH("limits", 60, 2, 500, REGRESSION | WITH_LIMITS | WITH_MISSING),
        EXACT_WITH("weights", 40, 2, 300, REGRESSION | WITH_WEIGHTS),
        EXACT_WITH("extreme_weights", 30, 2, 150, REGRESSION | WITH_EXTREME_WEIGHTS),
        EXACT_WITH("categories", 60, 2, 300, REGRESSION | MESSY | WITH_LIMITS),
        EXACT_WITH("poisson", 40, 1, 300, REGRESSION | WITH_POISSON),
        EXACT_WITH("poisson_on_messy_tables", 50, 2, 300,
                   REGRESSION | WITH_POISSON | MESSY | WITH_LIMITS),
        EXACT_WITH("monotonic_constraints", 50, 2, 300, REGRESSION | WITH_MONOTONIC | WITH_MISSING),
        EXACT_WITH("everything_at_once", 50, 2, 400,
                   REGRESSION | MESSY | WITH_LIMITS | WITH_MAX_FEATURES | WITH_MONOTONIC),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
