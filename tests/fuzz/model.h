/* What must hold for every tree, whether it was fitted or loaded. */
#ifndef DTREE_FUZZ_MODEL_H
#define DTREE_FUZZ_MODEL_H

#include "fuzz/harness.h"

typedef struct written {
    char *bytes; /* the caller frees it */
    size_t size;
} written;

written write_tree(const dt_tree *tree, int32_t format, const char *const *options);

/* The tree must be written as exactly these bytes. */
void require_written_as(const dt_tree *tree, int32_t format, written expected);

/* It predicts and explains, and it comes back unchanged from both model formats. */
void check_stored_forms(const dt_tree *tree);

/* As check_stored_forms; it also prunes, and exports in every format. */
void check_model(const dt_tree *tree);

/* Every way to predict agrees with a walk down the nodes. The view is of the same model. */
void check_predictions(const dt_tree *tree, const dt_view *view);

#endif
