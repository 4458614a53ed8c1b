/* A DATA operand, opened as the reading flags say. */
#ifndef CLI_INPUT_DATAFILE_H
#define CLI_INPUT_DATAFILE_H

#include "arguments.h"
#include "base/lookup.h"
#include "csv/reader.h"

extern const struct flag_group reading_flags;

struct datafile {
    struct reader reader;
    struct lookup columns; /* by name, then in any case */
    FILE *file;
};

/* The path "-" is standard input. A model, if there is one, lends the --missing and --percent that
 * it was trained with, and its --decimal comma puts 1.234 in doubt. Close the file whatever the
 * result. */
bool datafile_open(struct datafile *data, const char *path, const struct arguments *arguments,
                   const dt_tree *model);

/* Stores those flags in a new model's notes: forgetting one later would be a silent misread. */
bool datafile_note_flags(dt_tree *model, const struct arguments *arguments);

/* Finds a column that a flag gives by name or by its number from 1. */
bool datafile_column(const struct datafile *data, const char *flag, const char *given, size_t *out);

/* The same for a list. The caller frees *out whatever the result. */
bool datafile_columns(const struct datafile *data, const struct arguments *arguments,
                      const char *flag, size_t **out, size_t *count);

/* The name of the column most like this one. */
const char *datafile_nearest(const struct datafile *data, const char *name);

void datafile_close(struct datafile *data);

/* Tells of rows that were skipped for a missing target, if any were. A line of 0 is not known. */
void notice_missing_targets(int64_t rows, int64_t first_line);

#endif
