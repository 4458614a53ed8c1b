/* A file's rows, encoded for a model and sent down its tree, a batch at a time in constant memory.
 * Every subcommand that takes MODEL DATA reads through this. */
#ifndef CLI_INPUT_STREAM_H
#define CLI_INPUT_STREAM_H

#include "datafile.h"
#include "encoder.h"

struct stream {
    dt_tree *tree;
    struct datafile data;
    struct encoder *encoders; /* one for each feature */
    size_t features;
    bool failed;

    /* The batch. */
    size_t rows, capacity;
    double *values; /* rows x features */
    int32_t *leaves;
};

/* Called as each row joins the batch, while the reader still holds its other cells. */
typedef bool (*row_fn)(void *context, const struct reader *reader);

/* Opens the operands MODEL and DATA. Close the stream whatever the result. */
bool stream_open(struct stream *stream, const struct arguments *arguments);

/* The column that `given` names, or the model's target if it is NULL. A feature is refused.
 * So from here on is a totals row, which would spoil whatever is measured against the target. */
bool stream_find_target(struct stream *stream, const char *given, size_t *column);

/* Fills the next batch; on_row may be NULL. False at the end, or with `failed` set. */
bool stream_next(struct stream *stream, row_fn on_row, void *context);

void stream_close(struct stream *stream);

#endif
