/* Reads the rules export as docs/reading.md tells a person to, sharing no code with its writer. */
#ifndef DTREE_TESTS_RULES_READER_H
#define DTREE_TESTS_RULES_READER_H

#include "dtree.h"

typedef struct rule_set rule_set;

/* The tree only turns names into numbers. Text outside the grammar fails the test, as does a rule
 * that asks about a feature twice. */
rule_set *rules_read(const char *text, const dt_tree *tree);
void rules_free(rule_set *rules);

int32_t rules_count(const rule_set *rules);

/* The class number or the value, for a row with one double for each feature: a number, a level's
 * code or NaN. The test fails unless exactly one rule fires. */
double rules_predict(const rule_set *rules, const double *row);

#endif
