/* dtree predict: one row of CSV for each row of data, in order. */
#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "commands.h"
#include "input/model.h"
#include "input/stream.h"
#include "output/field.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct writer {
    const dt_tree *tree;
    int32_t probabilities; /* columns of them */
    bool shows_leaf;
    char **answers; /* each leaf's fields, written when a row first lands there */
    size_t *kept, kept_count;
    char *kept_text; /* the batch's kept cells, each with a NUL */
    size_t kept_size, kept_capacity;
};

static void write_header(const struct writer *writer, const struct reader *reader)
{
    fputs("prediction", stdout);
    for (int32_t i = 0; i < writer->probabilities; i++) {
        char *name = format_text("p_%s", dt_tree_class_name(writer->tree, i));
        putchar(',');
        field_write(stdout, name);
        free(name);
    }
    if (writer->shows_leaf)
        fputs(",leaf", stdout);
    for (size_t i = 0; i < writer->kept_count; i++) {
        putchar(',');
        field_write(stdout, reader->names.text[writer->kept[i]]);
    }
    putchar('\n');
}

static char *format_answer(const struct writer *writer, int32_t leaf)
{
    char *answer = NULL, number[NUMBER_TEXT_SIZE];
    size_t size;
    FILE *out = allocated(open_memstream(&answer, &size));
    const double *estimate = dt_tree_estimate(writer->tree, leaf);
    const char *label =
        dt_tree_class_name(writer->tree, model_node(writer->tree, leaf).predicted_class);
    field_write(out, label ? label : text_of_number(*estimate, number));
    for (int32_t i = 0; i < writer->probabilities; i++)
        fprintf(out, ",%s", text_of_number(estimate[i], number));
    if (writer->shows_leaf)
        fprintf(out, ",%" PRId32, leaf);
    bool whole = !ferror(out);
    return allocated(fclose(out) == 0 && whole ? answer : NULL);
}

static bool keep_cells(void *context, const struct reader *reader)
{
    struct writer *writer = context;
    for (size_t i = 0; i < writer->kept_count; i++) {
        const char *cell = reader_cell(reader, writer->kept[i]);
        size_t size = strlen(cell) + 1;
        writer->kept_text =
            reserve(writer->kept_text, &writer->kept_capacity, writer->kept_size + size, 1);
        memcpy(writer->kept_text + writer->kept_size, cell, size);
        writer->kept_size += size;
    }
    return true;
}

static void write_batch(struct writer *writer, const struct stream *stream)
{
    const char *cell = writer->kept_text;
    for (size_t row = 0; row < stream->rows; row++) {
        int32_t leaf = stream->leaves[row];
        if (!writer->answers[leaf])
            writer->answers[leaf] = format_answer(writer, leaf);
        fputs(writer->answers[leaf], stdout);
        for (size_t i = 0; i < writer->kept_count; i++, cell += strlen(cell) + 1) {
            putchar(',');
            field_write(stdout, cell);
        }
        putchar('\n');
    }
    writer->kept_size = 0;
}

static bool write_predictions(struct stream *stream, const struct arguments *arguments)
{
    struct writer writer = {.tree = stream->tree,
                            .shows_leaf = argument(arguments, "leaf") != NULL};
    if (argument(arguments, "proba")) {
        writer.probabilities = dt_tree_class_count(stream->tree);
        if (!writer.probabilities)
            return fail_usage("--proba needs a classification model; this one is for regression");
    }
    size_t nodes = (size_t)dt_tree_node_count(stream->tree);
    writer.answers = allocate(nodes, sizeof(char *));
    bool ok = datafile_columns(&stream->data, arguments, "keep", &writer.kept, &writer.kept_count);
    /* main reports a failed write. The header waits, so that a bad short file prints nothing. */
    for (bool first = true; ok && !ferror(stdout) && stream_next(stream, keep_cells, &writer);
         first = false) {
        if (first)
            write_header(&writer, &stream->data.reader);
        write_batch(&writer, stream);
    }
    for (size_t i = 0; i < nodes; i++)
        free(writer.answers[i]);
    free(writer.answers);
    free(writer.kept);
    free(writer.kept_text);
    return ok && !stream->failed;
}

static bool run(const struct arguments *arguments)
{
    struct stream stream;
    bool ok = stream_open(&stream, arguments) && write_predictions(&stream, arguments);
    stream_close(&stream);
    return ok;
}

static const struct flag_group output_flags = {
    "Output",
    (const struct flag[]){
        {"proba", NULL, "Add a p_CLASS column with the probability of each class.", 0},
        {"leaf", NULL, "Add a leaf column with the number of the node that the row lands in.", 0},
        {"keep", "COLS", "Copy these columns to the end of each row.", 0},
        {0},
    }};

const struct command predict_command = {
    .name = "predict",
    .operands = "MODEL DATA",
    .operand_count = 2,
    .summary = "Print a prediction for each row, as CSV",
    .examples = "  dtree predict model.json new.csv --proba --keep id > scored.csv\n"
                "  gunzip -c new.csv.gz | dtree predict model.json -\n",
    .groups = {&output_flags, &reading_flags},
    .run = run,
};
