/* Pairs each row's truth and group with its leaf. */
#include "collect.h"

#include "base/memory.h"
#include "base/message.h"

#include <inttypes.h>
#include <stdlib.h>

struct collector {
    const struct stream *stream;
    struct encoder target;
    struct groups *groups;
    int32_t group_feature; /* the feature in the groups' column, or -1 */
    struct label {
        double truth;
        size_t group;
    } * labels; /* of the batch */
};

static bool find_groups(struct collector *collector, const char *given)
{
    const struct stream *stream = collector->stream;
    struct groups *groups = collector->groups;
    if (!datafile_column(&stream->data, "by", given, &groups->column))
        return false;
    groups->title = stream->data.reader.names.text[groups->column];
    for (size_t i = 0; i < stream->features; i++)
        if (stream->encoders[i].column == groups->column && stream->encoders[i].categorical)
            collector->group_feature = (int32_t)i;
    return true;
}

/* Where the model knows the group's cell, its reading holds: NA may be North America. */
static const char *known_level(const struct collector *collector, double truth)
{
    const struct stream *stream = collector->stream;
    int32_t feature = collector->group_feature;
    if (collector->groups->column == collector->target.column && collector->target.categorical)
        return dt_tree_class_name(stream->tree, (int32_t)truth);
    if (feature < 0)
        return NULL;
    double code = stream->values[stream->rows * stream->features + (size_t)feature];
    return isnan(code) ? NULL : dt_tree_level_name(stream->tree, feature, (int32_t)code);
}

static bool read_label(void *context, const struct reader *reader)
{
    struct collector *collector = context;
    struct label *label = &collector->labels[collector->stream->rows];
    if (!encoder_read(&collector->target, reader, &label->truth))
        return false;
    if (isinf(label->truth))
        return fail_at(reader->path, reader->line, "the target is infinite");
    return isnan(label->truth) || !collector->groups->title ||
           groups_find(collector->groups, reader, known_level(collector, label->truth),
                       &label->group);
}

static bool give_notices(const struct outcomes *outcomes, const struct encoder *target,
                         const struct reader *reader)
{
    encoder_report(target, reader, "a label that the model does not know", "counted as wrong");
    int64_t skipped = reader->rows - outcomes->all.rows;
    notice_missing_targets(skipped, 0);
    if (outcomes->ruled_out)
        notice("the model gives the true class no chance in %" PRId64 " row%s, and log loss counts "
               "36.04 for each; training with --tune or --smoothing cv softens its probabilities",
               outcomes->ruled_out, plural(outcomes->ruled_out));
    return outcomes->all.rows || fail_at(reader->path, 0, "the target is missing in every row");
}

bool outcomes_collect(struct outcomes *outcomes, struct stream *stream, const char *target,
                      const char *by)
{
    outcomes_init(outcomes, stream->tree);
    struct collector collector = {
        .stream = stream, .groups = &outcomes->groups, .group_feature = -1};
    size_t column;
    if (!stream_find_target(stream, target, &column) || (by && !find_groups(&collector, by)))
        return false;
    collector.labels = allocate(stream->capacity, sizeof(struct label));
    encoder_init(&collector.target, stream->tree, TARGET, column);
    while (stream_next(stream, read_label, &collector))
        for (size_t row = 0; row < stream->rows; row++) {
            struct label label = collector.labels[row];
            if (!isnan(label.truth))
                outcomes_add(outcomes, label.truth, stream->leaves[row], label.group);
        }
    groups_sort(&outcomes->groups);
    bool ok = !stream->failed && give_notices(outcomes, &collector.target, &stream->data.reader);
    encoder_free(&collector.target);
    free(collector.labels);
    return ok;
}
