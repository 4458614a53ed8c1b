/* What the 1.0 API tells about a tree, and its predictions for tests/models/rows.csv, as text
 * with exact numbers. Stored models are compared with this text, so its form must never change. */
#ifndef DTREE_TESTS_DESCRIPTION_H
#define DTREE_TESTS_DESCRIPTION_H

#include <stdio.h>

#include "table.h"

/* The rows, for the caller to free. Their last column, the target, means nothing. */
table described_rows(void);

void describe_tree(FILE *out, const dt_tree *tree);

#endif
