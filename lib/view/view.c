/* Predicting straight from the bytes of a binary model.
 *
 * This folder and tree/validate.c call no function of the C library, so firmware can build them
 * alone. Large structs are filled field by field, which keeps the compiler from calling memcpy. */
#include "tree/validate.h"
#include "view/layout.h"

#define REFUSE(err, text, number) dti_refuse(err, DT_ERR_ARGUMENT, text, (uint32_t)(number))

/* What a view's opaque pointers hold. */
enum { NODES, ROUTES, ESTIMATES };

dt_status dt_view_open(dt_view *out, const void *bytes, size_t size, dt_error *err)
{
    if (!out || !bytes)
        return REFUSE(err, "the view or the bytes are NULL", 0);
    dti_layout layout;
    dt_status status = dti_open_layout(&layout, bytes, size, err);
    if (status != DT_OK)
        return status;
    out->fingerprint = dti_get64((const uint8_t *)bytes + DTI_AT_FINGERPRINT);
    out->size = layout.size;
    out->feature_count = layout.records.feature_count;
    out->class_count = layout.records.class_count;
    out->opaque[NODES] = layout.records.nodes;
    out->opaque[ROUTES] = layout.records.routes;
    out->opaque[ESTIMATES] = layout.records.estimates;
    return DT_OK;
}

static double read_value(const uint8_t *at, int32_t dtype)
{
    if (dtype == DT_F64)
        return dti_double_from(DTI_BIG_ENDIAN ? __builtin_bswap64(dti_get64(at)) : dti_get64(at));
    union {
        uint32_t bits;
        float value;
    } number = {DTI_BIG_ENDIAN ? __builtin_bswap32(dti_get32(at)) : dti_get32(at)};
    return number.value;
}

/* dti_branch, on records. NaN fails every comparison, and so reaches the last line. */
static int32_t branch_of(const dti_records *r, int32_t node, double value)
{
    if (*DTI_NODE_AT(r, node, kind) != DT_NODE_LEVELS) {
        double threshold = dti_double_from(DTI_NODE64(r, node, threshold));
        if (value <= threshold)
            return 0;
        if (value > threshold)
            return *DTI_NODE_AT(r, node, kind) == DT_NODE_THRESHOLD;
    }
    int32_t low = DTI_NODE32(r, node, first_route);
    for (int32_t high = low + DTI_NODE32(r, node, route_count); low < high;) {
        int32_t middle = low + (high - low) / 2;
        double level = DTI_ROUTE32(r, middle, level);
        if (level == value)
            return DTI_ROUTE32(r, middle, branch);
        if (level < value)
            low = middle + 1;
        else
            high = middle;
    }
    return DTI_NODE32(r, node, missing_branch);
}

static int32_t leaf_of(const dti_records *r, const dt_matrix *x, ptrdiff_t row)
{
    const uint8_t *values = (const uint8_t *)x->data + row * (ptrdiff_t)x->row_stride;
    int32_t node = 0;
    while (*DTI_NODE_AT(r, node, kind) != DT_NODE_LEAF) {
        const uint8_t *at = values + DTI_NODE32(r, node, feature) * (ptrdiff_t)x->col_stride;
        node = DTI_NODE32(r, node, first_child) + branch_of(r, node, read_value(at, x->dtype));
    }
    return node;
}

/* No array of outputs has more rows than this, and times a class count it cannot overflow. */
#define MOST_ROWS (SIZE_MAX < (uint64_t)1 << 47 ? (int64_t)(SIZE_MAX / 4) : (int64_t)1 << 47)

dt_status dt_view_predict(const dt_view *v, const dt_matrix *x, double *out, int64_t out_len,
                          int32_t *classes, int64_t classes_len, dt_error *err)
{
    if (!v || !v->opaque[NODES])
        return REFUSE(err, "the view is not open", 0);
    if (!x || x->rows < 0 || x->rows > MOST_ROWS || (x->rows > 0 && !x->data) ||
        (x->dtype != DT_F32 && x->dtype != DT_F64))
        return REFUSE(err, "the matrix's data, rows or dtype are not valid", 0);
    if (x->cols != v->feature_count)
        return REFUSE(err, "the matrix needs # columns", v->feature_count);
    dti_records r;
    r.class_count = v->class_count;
    r.nodes = v->opaque[NODES];
    r.routes = v->opaque[ROUTES];
    r.estimates = v->opaque[ESTIMATES];
    r.host_order = false;
    size_t width = (size_t)dti_record_width(&r);
    if (out_len != (out ? x->rows * (int64_t)width : 0))
        return REFUSE(err, "out_len must be # for each row, or 0 with NULL", width);
    if (classes_len != (classes ? x->rows : 0) || (classes && v->class_count == 0))
        return REFUSE(err, "classes needs a classifier and one place for each row", 0);

    for (ptrdiff_t row = 0; row < (ptrdiff_t)x->rows; row++) {
        int32_t leaf = leaf_of(&r, x, row);
        if (classes)
            classes[row] = dti_record16(&r, DTI_NODE_AT(&r, leaf, predicted_class));
        for (size_t k = 0; out && k < width; k++)
            *out++ =
                dti_double_from(dti_get64(r.estimates + ((size_t)leaf * width + k) * DTI_WORD));
    }
    return DT_OK;
}
