/* Pairs each row's truth with its prediction. */
#include "outcomes.h"

#include "base/memory.h"
#include "base/message.h"
#include "input/model.h"

#include <math.h>
#include <stdlib.h>

struct collector {
    struct encoder target;
    double *truths; /* of the batch */
    size_t count;
};

static bool find_target(const struct stream *stream, const char *given, size_t *column)
{
    const struct reader *reader = &stream->data.reader;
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

static bool read_truth(void *context, const struct reader *reader)
{
    struct collector *collector = context;
    double *truth = &collector->truths[collector->count++];
    return encoder_read(&collector->target, reader, truth) &&
           (!isinf(*truth) || fail_at(reader->path, reader->line, "the target is infinite"));
}

static void add(struct outcomes *outcomes, double truth, int32_t leaf)
{
    const dt_tree *tree = outcomes->tree;
    double predicted = dt_tree_class_count(tree) ? model_node(tree, leaf).predicted_class
                                                 : *dt_tree_estimate(tree, leaf);
    outcomes->rows =
        reserve(outcomes->rows, &outcomes->capacity, outcomes->count + 1, sizeof(struct outcome));
    outcomes->rows[outcomes->count++] = (struct outcome){truth, predicted, leaf};
}

bool outcomes_collect(struct outcomes *outcomes, struct stream *stream, const char *target)
{
    *outcomes = (struct outcomes){.tree = stream->tree};
    const struct reader *reader = &stream->data.reader;
    size_t column;
    if (!find_target(stream, target, &column))
        return false;
    struct collector collector = {.truths = allocate(stream->capacity, sizeof(double))};
    encoder_init(&collector.target, stream->tree, TARGET, column);
    for (; stream_next(stream, read_truth, &collector); collector.count = 0)
        for (size_t row = 0; row < stream->rows; row++)
            if (!isnan(collector.truths[row]))
                add(outcomes, collector.truths[row], stream->leaves[row]);
    if (!stream->failed)
        encoder_report(&collector.target, reader, "a label that the model does not know",
                       "counted as wrong");
    encoder_free(&collector.target);
    free(collector.truths);
    if (stream->failed)
        return false;
    size_t skipped = (size_t)reader->rows - outcomes->count;
    if (skipped)
        notice("skipped %zu row%s with a missing target", skipped, plural((int64_t)skipped));
    return outcomes->count || fail_at(reader->path, 0, "the target is missing in every row");
}
