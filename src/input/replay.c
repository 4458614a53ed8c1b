/* Gathers a stream's rows, and gives them the model's schema. */
#include "replay.h"

#include "base/memory.h"
#include "base/message.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

struct replay {
    const struct stream *stream;
    struct encoder target, weight;
    bool weighted;
    size_t rows, capacity, width;
    double *cells; /* in each row the features, the target and the weight */
};

static bool is_usable(const struct encoder *encoder, const struct reader *reader, double value)
{
    return !isinf(value) ||
           fail_at(reader->path, reader->line, "the value in column " QUOTED " is infinite",
                   reader->names.text[encoder->column]);
}

static bool keep_row(void *context, const struct reader *reader)
{
    struct replay *replay = context;
    const struct stream *stream = replay->stream;
    double target, weight = 1;
    if (!encoder_read(&replay->target, reader, &target))
        return false;
    if (isnan(target))
        return true;
    if (replay->target.categorical && target == UNKNOWN_CODE)
        return fail_at(reader->path, reader->line, QUOTED " is not one of the model's classes",
                       reader_cell(reader, replay->target.column));
    if (replay->weighted && !encoder_read(&replay->weight, reader, &weight))
        return false;
    if (!(weight >= 0))
        return fail_at(reader->path, reader->line, "the weight is missing or negative");
    if (!is_usable(&replay->target, reader, target) || !is_usable(&replay->weight, reader, weight))
        return false;
    replay->cells =
        reserve(replay->cells, &replay->capacity, replay->rows + 1, replay->width * sizeof(double));
    double *row = replay->cells + replay->rows++ * replay->width;
    for (size_t i = 0; i < stream->features; i++) {
        double value = stream->values[stream->rows * stream->features + i];
        if (!is_usable(&stream->encoders[i], reader, value))
            return false;
        row[i] = stream->encoders[i].categorical && value == UNKNOWN_CODE ? NAN : value;
    }
    row[stream->features] = target;
    row[stream->features + 1] = weight;
    return true;
}

static dt_status set_classes(dt_dataset *dataset, const struct replay *replay, const double *codes,
                             dt_error *err)
{
    const struct words *names = &replay->target.names;
    int32_t *labels = allocate(replay->rows, sizeof *labels);
    for (size_t row = 0; row < replay->rows; row++)
        labels[row] = (int32_t)codes[row];
    dt_status status =
        dt_dataset_declare_classes(dataset, words_array(names), (int64_t)names->count, err);
    if (status == DT_OK)
        status = dt_dataset_set_classes(dataset, labels, (int64_t)replay->rows, err);
    free(labels);
    return status;
}

static dt_status add_column(dt_dataset *dataset, const struct replay *replay, size_t column,
                            const double *values, dt_error *err)
{
    const struct stream *stream = replay->stream;
    int64_t rows = (int64_t)replay->rows;
    if (column > stream->features)
        return dt_dataset_set_weights(dataset, values, rows, err);
    if (column == stream->features)
        return replay->target.categorical ? set_classes(dataset, replay, values, err)
                                          : dt_dataset_set_targets(dataset, values, rows, err);
    const struct words *levels = &stream->encoders[column].names;
    dt_status status = dt_dataset_add_numbers(
        dataset, dt_tree_feature_name(stream->tree, (int32_t)column), values, rows, err);
    if (status != DT_OK || !stream->encoders[column].categorical)
        return status;
    return dt_dataset_set_levels(dataset, (int32_t)column, words_array(levels),
                                 (int64_t)levels->count, err);
}

static bool build(dt_dataset **out, const struct replay *replay)
{
    const struct reader *reader = &replay->stream->data.reader;
    int64_t skipped = reader->rows - (int64_t)replay->rows;
    if (!replay->rows)
        return fail_at(reader->path, 0, "no row has a target");
    notice_missing_targets(skipped, 0);
    dt_error err;
    double *values = allocate(replay->rows, sizeof *values);
    dt_status status = dt_dataset_new_empty(out, (int64_t)replay->rows, NULL, &err);
    for (size_t column = 0; status == DT_OK && column < replay->width - !replay->weighted;
         column++) {
        for (size_t row = 0; row < replay->rows; row++)
            values[row] = replay->cells[row * replay->width + column];
        status = add_column(*out, replay, column, values, &err);
    }
    free(values);
    return status == DT_OK || fail_at(reader->path, 0, "%s", err.message);
}

bool replay_load(dt_dataset **out, struct stream *stream, const struct arguments *arguments)
{
    const char *weights = argument(arguments, "weights"), *target = argument(arguments, "target");
    struct replay replay = {
        .stream = stream, .weighted = weights != NULL, .width = stream->features + 2};
    size_t column;
    if (!stream_find_target(stream, target, &column) ||
        (weights && !datafile_column(&stream->data, "weights", weights, &replay.weight.column)))
        return false;
    encoder_init(&replay.target, stream->tree, TARGET, column);
    while (stream_next(stream, keep_row, &replay))
        continue;
    bool ok = !stream->failed && build(out, &replay);
    encoder_free(&replay.target);
    free(replay.cells);
    return ok;
}
