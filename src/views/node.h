/* One node of a tree, in words and in JSON. The caller frees each text. */
#ifndef CLI_VIEWS_NODE_H
#define CLI_VIEWS_NODE_H

#include "output/json.h"

/* The branch that leads to any node but the root, such as `age <= 44.5`. It is safe to print. */
char *node_condition(const dt_tree *tree, int32_t node);

/* The weights of the classes present, as in `No: 1, Yes: 7`, or `mean 2.5`. Not escaped. */
char *node_contents(const dt_tree *tree, int32_t node);

/* The node's rows, contents and impurity on one line, after a title such as `Leaf`. */
void node_print(const char *title, int32_t number, const dt_tree *tree, int32_t node);

/* Adds `rows`, `weight`, `impurity`, and `counts` or `mean`, to an open object. */
void node_write_json(struct json *json, const dt_tree *tree, int32_t node);

/* An object with a number for each class, or in regression the one number. */
void node_write_values(struct json *json, const char *key, const dt_tree *tree,
                       const double *values);

#endif
