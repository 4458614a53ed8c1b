/* A training file as a dt_dataset, for every subcommand that fits trees. */
#ifndef CLI_INPUT_TRAINING_H
#define CLI_INPUT_TRAINING_H

#include "arguments.h"
#include "grid.h"

extern const struct flag_group training_flags;

/* The note in which a model from a file without a header keeps that file's number of columns. */
#define COLUMNS_NOTE "dtree.columns"

struct training_set {
    dt_dataset *dataset;
    int64_t rows;
    bool classifies;
    size_t headerless_columns; /* 0 if the file has a header */
};

/* Gives notice of what it infers. The grid may be NULL. Free set->dataset whatever the result. */
bool training_load(struct training_set *set, const char *path, const struct arguments *arguments,
                   const struct grid *grid);

/* Reports the failure of a call that fits trees: as bad usage, if the parameters are at fault. */
bool training_succeeded(dt_status status, const dt_error *err);

/* Notes in a tree fitted to the set how later files are to be read. */
bool training_annotate(dt_tree *tree, const struct training_set *set,
                       const struct arguments *arguments);

#endif
