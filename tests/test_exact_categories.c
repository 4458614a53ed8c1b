/* Random tables give the brute-force tree under every strategy: categories and C4.5. */
#include "support/check.h"
#include "support/trial.h"

int main(void)
{
    const struct CMUnitTest tests[] = {
        EXACT_WITH("tiny_tables", 150, 1, 24, WITH_CATEGORIES | WITH_MISSING),
        EXACT_WITH("two_classes", 50, 2, 400, TWO_CLASSES | WITH_CATEGORIES | WITH_MISSING),
        EXACT_WITH("many_classes", 30, 2, 300, WITH_CATEGORIES),
        EXACT_WITH("limits_and_pooling", 60, 2, 300, MESSY | WITH_LIMITS),
        EXACT_WITH("gain_ratio", 40, 2, 300, WITH_GAIN_RATIO | MESSY | WITH_LIMITS),
        EXACT_WITH("c45", 80, 2, 800, WITH_C45 | WITH_CATEGORIES),
        EXACT_WITH("c45_on_messy_tables", 80, 2, 500, WITH_C45 | MESSY | WITH_LIMITS),
        EXACT_WITH("c45_with_max_features", 30, 2, 300,
                   WITH_C45 | WITH_CATEGORIES | WITH_MAX_FEATURES),
        EXACT_WITH("error_pruning", 30, 2, 300, WITH_PRUNING | MESSY),
        EXACT_WITH("everything_at_once", 60, 2, 400,
                   TWO_CLASSES | MESSY | WITH_CLASS_WEIGHTS | WITH_LIMITS | WITH_MAX_FEATURES |
                       WITH_MONOTONIC),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
