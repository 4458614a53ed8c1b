/* Choosing a format's writer, and reading its options. */
#include "core/error.h"
#include "core/number.h"
#include "io/formats.h"

#include <math.h>
#include <string.h>

static dt_status read_options(int32_t format, const char *const *options, int32_t *max_depth,
                              dt_error *err)
{
    for (; options && options[0]; options += 2) {
        if (format != DT_FORMAT_TEXT || strcmp(options[0], "max_depth") != 0)
            return DTI_FAIL(err, DT_ERR_ARGUMENT, "unknown option '%.*s': %s",
                            dti_excerpt(options[0]), options[0],
                            format == DT_FORMAT_TEXT ? "the text format has only max_depth"
                                                     : "the JSON format has none");
        double depth = 0;
        if (!options[1] || !dti_parse_number(options[1], &depth) || depth < 0 ||
            depth != floor(depth))
            return DTI_FAIL(err, DT_ERR_ARGUMENT, "max_depth must be a whole number, 0 or more");
        *max_depth = depth < INT32_MAX ? (int32_t)depth : INT32_MAX;
    }
    return DT_OK;
}

dt_status dt_tree_write(const dt_tree *t, int32_t format, const char *const *options,
                        dt_write_fn write, void *context, dt_error *err)
{
    DTI_REQUIRE(t, err);
    DTI_REQUIRE(write, err);
    if (format != DT_FORMAT_JSON && format != DT_FORMAT_TEXT)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "there is no format %d", format);
    int32_t max_depth = INT32_MAX;
    DTI_TRY(read_options(format, options, &max_depth, err));
    if (format == DT_FORMAT_TEXT)
        return dti_write_text(t, max_depth, write, context, err);
#ifdef DTI_NO_JSON
    return DTI_FAIL(err, DT_ERR_UNSUPPORTED, "this build has no JSON");
#else
    return dti_write_json(t, write, context, err);
#endif
}
