/* The table of formats, and the reading of their options. */
#include "core/error.h"
#include "core/number.h"
#include "io/formats.h"

#include <math.h>
#include <string.h>

enum { MAX_DEPTH = 1, PREFIX = 2, TABLE = 4, DIALECT = 8 };

typedef struct format_row {
    const char *name;
    dti_writer *writer; /* NULL if this build leaves the format out */
    unsigned options;
} format_row;

static const format_row formats[] = {
#ifdef DTI_NO_JSON
    [DT_FORMAT_JSON] = {"JSON", NULL, 0},
#else
    [DT_FORMAT_JSON] = {"JSON", dti_write_json, 0},
#endif
    [DT_FORMAT_TEXT] = {"text", dti_write_text, MAX_DEPTH},
    [DT_FORMAT_BINARY] = {"binary", dti_write_binary, 0},
    [DT_FORMAT_RULES] = {"rules", dti_write_rules, 0},
    [DT_FORMAT_DOT] = {"DOT", dti_write_dot, MAX_DEPTH},
    [DT_FORMAT_C] = {"C", dti_write_c, PREFIX},
    [DT_FORMAT_SQL] = {"SQL", dti_write_sql, TABLE | DIALECT},
};

static dt_status read_depth(const char *text, int32_t *out, dt_error *err)
{
    double depth = 0;
    if (!dti_parse_number(text, &depth) || depth < 0 || depth != floor(depth))
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "max_depth must be a whole number, 0 or more");
    *out = depth < INT32_MAX ? (int32_t)depth : INT32_MAX;
    return DT_OK;
}

static dt_status read_option(const format_row *format, const char *name, const char *value,
                             dti_write_options *out, dt_error *err)
{
    if (format->options & MAX_DEPTH && strcmp(name, "max_depth") == 0)
        DTI_TRY(read_depth(value, &out->max_depth, err));
    else if (format->options & PREFIX && strcmp(name, "prefix") == 0)
        out->prefix = value;
    else if (format->options & TABLE && strcmp(name, "table") == 0)
        out->table = value;
    else if (format->options & DIALECT && strcmp(name, "dialect") == 0)
        out->dialect = value;
    else
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "the %s format has no option '%.*s'", format->name,
                        dti_excerpt(name), name);
    return DT_OK;
}

dt_status dt_tree_write(const dt_tree *t, int32_t format, const char *const *options,
                        dt_write_fn write, void *context, dt_error *err)
{
    DTI_REQUIRE(t, err);
    DTI_REQUIRE(write, err);
    if ((size_t)format >= sizeof formats / sizeof *formats || !formats[format].name)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "there is no format %d", format);
    const format_row *row = &formats[format];
    dti_write_options chosen = {.max_depth = INT32_MAX};
    for (; options && options[0]; options += 2) {
        if (!options[1])
            return DTI_FAIL(err, DT_ERR_ARGUMENT, "the option '%.*s' has no value",
                            dti_excerpt(options[0]), options[0]);
        DTI_TRY(read_option(row, options[0], options[1], &chosen, err));
    }
    if (!row->writer)
        return DTI_FAIL(err, DT_ERR_UNSUPPORTED, "this build has no %s", row->name);
    dti_sink sink = {.write = write, .context = context};
    dti_heap scratch = dti_heap_like(&t->heap);
    dt_status status = row->writer(&sink, t, &chosen, &scratch, err);
    dti_heap_release(&scratch);
    return status == DT_OK ? dti_sink_flush(&sink, err) : status;
}
