/* Model files. The path "-" is standard input or output. */
#ifndef CLI_INPUT_MODEL_H
#define CLI_INPUT_MODEL_H

#include <dtree.h>
#include <stdbool.h>

bool model_load(dt_tree **out, const char *path);

/* As dt_tree_save, which replaces a file whole or not at all. */
bool model_write(const dt_tree *tree, int32_t format, const char *const *options, const char *path);

/* Writes the binary model if the path ends in .dtb, and otherwise JSON. */
bool model_save(const dt_tree *tree, const char *path);

/* Refuses an output path that is the input file itself. The output may be NULL. */
bool model_check_output(const char *output, const char *input);

/* A node that is known to exist. */
dt_node model_node(const dt_tree *tree, int32_t node);

#endif
