/* Random tables give the brute-force tree under every strategy: classification. */
#include "support/check.h"
#include "support/trial.h"

int main(void)
{
    const struct CMUnitTest tests[] = {
        EXACT_WITH("tiny_tables", 150, 1, 24, 0),
        EXACT_WITH("two_classes", 40, 2, 500, TWO_CLASSES),
        EXACT_WITH("many_classes", 40, 2, 400, 0),
        EXACT_WITH("limits", 80, 2, 500, WITH_LIMITS),
        EXACT_WITH("max_features", 40, 2, 300, WITH_MAX_FEATURES | WITH_LIMITS),
        EXACT_WITH("missing_values", 60, 1, 300, WITH_MISSING | WITH_LIMITS),
        EXACT_WITH("weights", 60, 1, 300, WITH_WEIGHTS | WITH_LIMITS),
        EXACT_WITH("extreme_weights", 30, 2, 150, WITH_EXTREME_WEIGHTS | WITH_MISSING),
        EXACT_WITH("class_weights", 40, 1, 300, WITH_CLASS_WEIGHTS | WITH_LIMITS),
        EXACT_WITH("monotonic_constraints", 60, 2, 300,
                   TWO_CLASSES | WITH_MONOTONIC | WITH_MISSING | WITH_LIMITS),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
