/* Matches a file's columns to a model's features, and streams its rows. */
#include "stream.h"

#include "base/memory.h"
#include "base/message.h"
#include "csv/limits.h"
#include "model.h"
#include "training.h"

#include <stdlib.h>
#include <string.h>

/* Enough rows for the library's batch path, and few enough values to stay in the cache. */
enum { BATCH_VALUES = 1 << 14 };

/* Without a header, "column3" means the same as in training only if the columns are the same. */
static bool choose_matching(const struct stream *stream, bool *by_position)
{
    const struct reader *reader = &stream->data.reader;
    size_t columns = reader->names.count;
    *by_position = false;
    if (reader->has_header)
        return true;
    const char *note = dt_tree_note(stream->tree, COLUMNS_NOTE);
    size_t trained = note ? strtoul(note, NULL, 10) : 0;
    if (reader->last_column < trained && trained <= columns)
        return true;
    *by_position = reader->last_column < stream->features && stream->features <= columns;
    if (*by_position)
        notice("with no header, the columns are taken as the model's features, in order");
    return *by_position ||
           fail_at(reader->path, 0,
                   "the file has %zu columns and no header; it needs one column for each of the "
                   "model's %zu features, %s",
                   columns, stream->features,
                   trained ? "or the columns of the training file" : "or a header");
}

static bool find_feature(const struct stream *stream, int32_t feature, size_t *column)
{
    const struct reader *reader = &stream->data.reader;
    const char *name = dt_tree_feature_name(stream->tree, feature);
    *column = lookup_find(&stream->data.columns, name);
    if (*column == NOT_FOUND)
        return fail_at(
            reader->path, 0, "the model needs a column " QUOTED "; the nearest is " QUOTED "%s",
            name, datafile_nearest(&stream->data, name),
            dt_tree_note(stream->tree, COLUMNS_NOTE) ? " (it was trained with --no-header)" : "");
    const char *found = reader->names.text[*column];
    bool taken =
        strcmp(found, name) != 0 && (dt_tree_find_feature(stream->tree, found) >= 0 ||
                                     strcmp(found, dt_tree_target_name(stream->tree)) == 0);
    return !taken || fail_at(reader->path, 0, "the model needs a column " QUOTED " besides " QUOTED,
                             name, found);
}

static bool match_columns(struct stream *stream)
{
    struct reader *reader = &stream->data.reader;
    bool by_position, ok = choose_matching(stream, &by_position);
    bool *used = allocate(reader->names.count, sizeof *used);
    for (int32_t feature = 0; ok && (size_t)feature < stream->features; feature++) {
        size_t column = (size_t)feature;
        ok = by_position || find_feature(stream, feature, &column);
        if (ok && used[column])
            ok = fail_at(reader->path, 0,
                         "column " QUOTED " matches two features, in different case",
                         reader->names.text[column]);
        if (ok) {
            used[column] = true;
            encoder_init(&stream->encoders[feature], stream->tree, feature, column);
        }
    }
    free(used);
    /* With nothing but features in the file, an empty row cannot be told from a row of data. */
    reader->keep_empty_rows = reader->names.count == stream->features;
    return ok;
}

bool stream_open(struct stream *stream, const struct arguments *arguments)
{
    *stream = (struct stream){0};
    if (strcmp(arguments->operands[0], "-") == 0 && strcmp(arguments->operands[1], "-") == 0)
        return fail_usage("the model and the data cannot both be standard input");
    if (!model_load(&stream->tree, arguments->operands[0]) ||
        !datafile_open(&stream->data, arguments->operands[1], arguments, stream->tree))
        return false;
    stream->data.reader.keep_totals = true;
    stream->features = (size_t)dt_tree_feature_count(stream->tree);
    stream->encoders = allocate(stream->features, sizeof *stream->encoders);
    stream->capacity = BATCH_VALUES / (stream->features + 1) + 1;
    stream->values = allocate(stream->capacity * stream->features, sizeof(double));
    stream->leaves = allocate(stream->capacity, sizeof(int32_t));
    return match_columns(stream);
}

bool stream_find_target(struct stream *stream, const char *given, size_t *column)
{
    struct reader *reader = &stream->data.reader;
    reader->keep_totals = false;
    const char *name = dt_tree_target_name(stream->tree);
    if (given && !datafile_column(&stream->data, "target", given, column))
        return false;
    if (!given && (*column = lookup_find(&stream->data.columns, name)) == NOT_FOUND)
        return fail_at(reader->path, 0,
                       "there is no column " QUOTED ", the model's target; the nearest is " QUOTED
                       ", and --target names another",
                       name, datafile_nearest(&stream->data, name));
    for (size_t i = 0; i < stream->features; i++)
        if (stream->encoders[i].column == *column)
            return fail_at(reader->path, 0,
                           "column " QUOTED " is a feature, so cannot be the target",
                           reader->names.text[*column]);
    return true;
}

static bool fill_batch(struct stream *stream, row_fn on_row, void *context)
{
    struct reader *reader = &stream->data.reader;
    size_t bytes = 0;
    /* The caller may be keeping cells, so long rows end a batch early. */
    for (; stream->rows < stream->capacity && bytes < BLOCK_BYTES && reader_next(reader);
         stream->rows++) {
        double *row = stream->values + stream->rows * stream->features;
        for (size_t i = 0; i < stream->features; i++)
            if (!encoder_read(&stream->encoders[i], reader, &row[i]))
                return false;
        if (on_row && !on_row(context, reader))
            return false;
        bytes += reader->records.text_size;
    }
    return !reader->failed;
}

bool stream_next(struct stream *stream, row_fn on_row, void *context)
{
    stream->rows = 0;
    stream->failed = !fill_batch(stream, on_row, context);
    if (stream->failed)
        return false;
    if (!stream->rows) {
        for (size_t i = 0; i < stream->features; i++)
            encoder_report(&stream->encoders[i], &stream->data.reader, "an unseen level",
                           "treated as missing");
        return false;
    }
    dt_error err;
    dt_matrix x = dt_matrix_f64(stream->values, (int64_t)stream->rows, (int64_t)stream->features);
    stream->failed = dt_predict_leaf(stream->tree, &x, stream->leaves, x.rows, &err) != DT_OK;
    return !stream->failed || fail("%s", err.message);
}

void stream_close(struct stream *stream)
{
    for (size_t i = 0; i < stream->features; i++)
        encoder_free(&stream->encoders[i]);
    free(stream->encoders);
    free(stream->values);
    free(stream->leaves);
    datafile_close(&stream->data);
    dt_tree_free(stream->tree);
}
