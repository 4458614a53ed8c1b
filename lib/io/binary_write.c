/* Writing the binary model, without allocating. The large arrays go to the host as they lie. */
#include "core/error.h"
#include "core/number.h"
#include "io/binary_model.h"
#include "io/formats.h"
#include "io/sink.h"
#include "tree/validate.h"
#include "view/checksum.h"

#include <string.h>

/* Small enough to be still in the cache when the host copies what the checksum has just read.
 * Smaller pieces make a file slower to write. */
#define PIECE_BYTES ((size_t)2 << 20)

/* A length comes before what it measures, so sections are first put with no sink, to count. */
typedef struct output {
    dti_sink *sink;
    uint64_t size;
} output;

/* Stands before the host's callback. It is only ever given whole words. */
typedef struct summer {
    dt_write_fn write;
    void *context;
    dti_checksum sum;
} summer;

static int32_t write_summed(void *context, const void *bytes, size_t size)
{
    summer *s = context;
    for (size_t done = 0; done < size; done += PIECE_BYTES) {
        const uint8_t *piece = (const uint8_t *)bytes + done;
        size_t length = size - done < PIECE_BYTES ? size - done : PIECE_BYTES;
        dti_checksum_add(&s->sum, piece, length);
        if (s->write(s->context, piece, length) != 0)
            return 1;
    }
    return 0;
}

static void put(output *out, const void *bytes, size_t size)
{
    out->size += size;
    if (out->sink)
        dti_put_bytes(out->sink, bytes, size);
}

static void put_integer(output *out, uint64_t value, size_t size)
{
    uint8_t bytes[DTI_WORD];
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
    put(out, bytes, size);
}

static void put_text(output *out, const char *text)
{
    put(out, text, strlen(text) + 1);
}

/* Records are whole words, and start on one. */
static void put_records(output *out, const void *records, size_t count, size_t record_size,
                        const char *fields)
{
    dti_sink *sink = out->sink;
    size_t size = count * record_size;
    if (sink && DTI_BIG_ENDIAN) {
        for (size_t done = 0; done < size; done += record_size) {
            uint8_t record[sizeof(dti_node)];
            memcpy(record, (const uint8_t *)records + done, record_size);
            dti_swap_records(record, record_size, fields);
            put(out, record, record_size);
        }
    } else if (sink && size > sizeof sink->buffer) {
        out->size += size;
        sink->failed =
            dti_sink_flush(sink, NULL) != DT_OK || sink->write(sink->context, records, size) != 0;
    } else {
        put(out, records, size);
    }
}

static void put_words(output *out, const void *words, size_t count)
{
    put_records(out, words, count, DTI_WORD, DTI_WORD_FIELDS);
}

static void put_names(output *out, const dti_schema *schema)
{
    put_text(out, schema->target_name);
    put(out, schema->classes.text, schema->classes.text_size);
    for (int32_t i = 0; i < schema->feature_names.count; i++) {
        put_text(out, schema->feature_names.items[i]);
        put(out, schema->features[i].levels.text, schema->features[i].levels.text_size);
    }
}

/* In byte order of the names, so the order of the table is no part of the format. */
static void put_params(output *out, const dt_params *params)
{
    char value[DT_VALUE_SIZE];
    for (const char *last = "";;) {
        const char *least = NULL;
        const char *name = NULL;
        int32_t chosen = 0;
        for (int32_t i = 0; (name = dti_params_stored(params, i, value)) != NULL; i++) {
            if (strcmp(name, last) > 0 && (!least || strcmp(name, least) < 0)) {
                least = name;
                chosen = i;
            }
        }
        if (!least)
            return;
        put_text(out, dti_params_stored(params, chosen, value));
        put_text(out, value);
        last = least;
    }
}

static void put_named_numbers(output *out, const dti_named_numbers *list)
{
    for (int32_t i = 0; i < list->count; i++) {
        char value[DTI_NUMBER_SIZE];
        dti_format_number(value, list->items[i].value);
        put_text(out, list->items[i].name);
        put_text(out, value);
    }
}

static void put_cv(output *out, const dt_tree *tree)
{
    if (tree->cv_step_count == 0)
        return;
    put_integer(out, DTI_SCORE_WORDS, 4);
    put_integer(out, DTI_STEP_WORDS, 4);
    put_words(out, &tree->cv_score, DTI_SCORE_WORDS);
    put_words(out, tree->cv_steps, (size_t)tree->cv_step_count * DTI_STEP_WORDS);
}

static void put_contents(output *out, const dt_tree *tree, enum dti_section section)
{
    size_t numbers = (size_t)tree->node_count * (size_t)tree->width;
    switch (section) {
    case DTI_SECTION_LEVELS:
        for (int32_t i = 0; i < tree->schema.feature_names.count; i++)
            put_integer(out, (uint32_t)dti_level_count_of(&tree->schema, i), 4);
        break;
    case DTI_SECTION_NODES:
        put_records(out, tree->nodes, (size_t)tree->node_count, sizeof(dti_node), DTI_NODE_FIELDS);
        break;
    case DTI_SECTION_ROUTES:
        put_records(out, tree->routes, (size_t)tree->route_count, sizeof(dti_route),
                    DTI_ROUTE_FIELDS);
        break;
    case DTI_SECTION_OBSERVED:
        put_words(out, tree->observed, numbers);
        break;
    case DTI_SECTION_ESTIMATE:
        put_words(out, tree->estimates, numbers);
        break;
    case DTI_SECTION_NAMES:
        put_names(out, &tree->schema);
        break;
    case DTI_SECTION_PARAMS:
        put_params(out, tree->params);
        break;
    case DTI_SECTION_WEIGHTS:
        put_named_numbers(out, &tree->params->class_weights);
        break;
    case DTI_SECTION_MONOTONE:
        put_named_numbers(out, &tree->params->monotonic);
        break;
    case DTI_SECTION_NOTES:
        for (int32_t i = 0; i < tree->note_count; i++) {
            put_text(out, tree->notes[i].key);
            put_text(out, tree->notes[i].value);
        }
        break;
    default:
        put_cv(out, tree);
    }
}

static void put_header(output *out, const dt_tree *tree, uint64_t size)
{
    put(out, DTI_BINARY_MAGIC, DTI_WORD);
    put_integer(out, DTI_BINARY_VERSION, 4);
    put_integer(out, 0, 4);
    put_integer(out, size, DTI_WORD);
    put_integer(out, tree->fingerprint, DTI_WORD);
    put_integer(out, (uint32_t)tree->schema.feature_names.count, 4);
    put_integer(out, (uint32_t)tree->schema.classes.count, 4);
    put_integer(out, (uint32_t)tree->node_count, 4);
    put_integer(out, (uint32_t)tree->route_count, 4);
}

dt_status dti_write_binary(dti_sink *host, const dt_tree *tree, const dti_write_options *options,
                           dti_heap *scratch, dt_error *err)
{
    (void)options;
    (void)scratch;
    uint64_t lengths[DTI_SECTION_COUNT];
    uint64_t size = DTI_HEADER_SIZE + DTI_WORD;
    for (int i = 0; i < DTI_SECTION_COUNT; i++) {
        output counter = {0};
        put_contents(&counter, tree, (enum dti_section)i);
        lengths[i] = counter.size;
        size += lengths[i] > 0 ? 2 * DTI_WORD + lengths[i] + -lengths[i] % DTI_WORD : 0;
    }

    summer s = {.write = host->write, .context = host->context};
    dti_checksum_start(&s.sum);
    dti_sink sink = {.write = write_summed, .context = &s};
    _Static_assert(sizeof sink.buffer % DTI_WORD == 0, "a full buffer is whole words");
    output out = {.sink = &sink};
    put_header(&out, tree, size);
    for (int i = 0; i < DTI_SECTION_COUNT; i++) {
        if (lengths[i] == 0)
            continue;
        put(&out, dti_section_names[i], DTI_WORD);
        put_integer(&out, lengths[i], DTI_WORD);
        put_contents(&out, tree, (enum dti_section)i);
        put_integer(&out, 0, (size_t)(-lengths[i] % DTI_WORD));
    }
    DTI_TRY(dti_sink_flush(&sink, err));
    out.sink = host;
    put_integer(&out, dti_checksum_value(&s.sum), DTI_WORD);
    return DT_OK;
}
