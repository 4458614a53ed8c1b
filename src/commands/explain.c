/* dtree explain: why each row gets its prediction. */
#include "base/memory.h"
#include "base/message.h"
#include "commands.h"
#include "views/explanation.h"
#include "views/node.h"

#include <stdlib.h>

struct explainer {
    struct explanation explanation;
    int64_t *last_asked; /* by feature: the number of the last row whose path asked about it */
    void (*show)(const struct explanation *);
};

/* Each row is explained as it is read, while the text of an unseen level is still there. */
static bool explain_row(void *context, const struct reader *reader)
{
    (void)reader;
    struct explainer *explainer = context;
    struct explanation *e = &explainer->explanation;
    const struct stream *stream = e->stream;
    int64_t features = (int64_t)stream->features;
    dt_error err;
    e->row = stream->values + stream->rows * stream->features;
    e->number++;
    if (dt_explain(stream->tree, e->row, features, e->path, dt_tree_depth(stream->tree) + 1,
                   &e->steps, e->contributions, features * e->width, &err) != DT_OK)
        return fail("%s", err.message);
    e->asked_count = 0;
    for (int64_t i = 0; i + 1 < e->steps; i++) {
        int32_t feature = e->path[i].feature, child = e->path[i + 1].node;
        if (explainer->last_asked[feature] != e->number)
            e->asked[e->asked_count++] = feature;
        explainer->last_asked[feature] = e->number;
        if (!e->conditions[child])
            e->conditions[child] = node_condition(stream->tree, child);
    }
    explainer->show(e);
    return true;
}

static bool explain_all(struct stream *stream, bool as_json)
{
    size_t nodes = (size_t)dt_tree_node_count(stream->tree);
    int32_t classes = dt_tree_class_count(stream->tree);
    struct explainer explainer = {{.stream = stream, .width = classes ? classes : 1},
                                  allocate(stream->features, sizeof(int64_t)),
                                  as_json ? explanation_write_json : explanation_print};
    struct explanation *e = &explainer.explanation;
    e->path = allocate((size_t)dt_tree_depth(stream->tree) + 1, sizeof(dt_step));
    e->contributions = allocate(stream->features, (size_t)e->width * sizeof(double));
    e->asked = allocate(stream->features, sizeof(int32_t));
    e->conditions = allocate(nodes, sizeof(char *));
    while (!ferror(stdout) && stream_next(stream, explain_row, &explainer))
        continue; /* main reports a failed write */
    for (size_t i = 0; i < nodes; i++)
        free(e->conditions[i]);
    free(e->conditions);
    free(e->asked);
    free(e->contributions);
    free(e->path);
    free(explainer.last_asked);
    return !stream->failed;
}

static bool run(const struct arguments *arguments)
{
    struct stream stream;
    bool ok = stream_open(&stream, arguments) &&
              explain_all(&stream, argument(arguments, "json") != NULL);
    stream_close(&stream);
    return ok;
}

static const struct flag_group output_flags = {
    "Output", (const struct flag[]){
                  {"json", NULL, "Print one JSON object for each row, one to a line.", 0},
                  {0},
              }};

const struct command explain_command = {
    .name = "explain",
    .operands = "MODEL DATA",
    .operand_count = 2,
    .summary = "Show each row's path, and what each feature contributes",
    .examples = "  dtree explain model.json new.csv\n"
                "  dtree explain model.json new.csv --json > reasons.jsonl\n",
    .groups = {&output_flags, &reading_flags},
    .run = run,
};
