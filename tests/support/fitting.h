/* Fitting and inspecting trees in one line each. Any error fails the test.
 *
 * Settings are text, such as "criterion=entropy max_depth=3". Beside the parameters there are
 * "weight:CLASS=2.5" and "monotonic:FEATURE=-1". */
#ifndef DTREE_TESTS_FITTING_H
#define DTREE_TESTS_FITTING_H

#include "table.h"

dt_params *params_from(const char *settings, const dt_allocator *allocator);
dt_tree *fit_table(table *t, const char *settings);

/* A dt_write_fn whose context is a FILE. */
int32_t write_to_file(void *file, const void *bytes, size_t size);

/* A copy made by way of JSON. */
dt_tree *saved_and_loaded(const dt_tree *tree);

/* Runs the function on a thread with a 256 KB stack, and waits for it. */
void run_on_a_small_stack(void *(*run)(void *), void *argument);

dt_node node_at(const dt_tree *tree, int32_t index);

/* Each row's class or value, for the caller to free. */
double *predictions(const dt_tree *tree, table *t);

/* The rows whose prediction is not exactly their target. */
int32_t count_errors(const dt_tree *tree, table *t);

/* Whether the trees ask the same questions; with `figures`, also whether every number in every
 * node has the same bits. If not, prints the first node that differs. */
bool trees_match(const dt_tree *a, const dt_tree *b, bool figures);

/* Whether each search path, on each instruction set, gives the oracle's tree with the same bits.
 * The seed picks their bins, switching points and threads. If not, prints the case. */
bool always_exact(table *t, const char *settings, uint64_t seed);

#endif
