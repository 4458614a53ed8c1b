/* Finding and checking the parts of a binary model, for the view and the loader alike. */
#include "view/layout.h"

#include "core/limits.h"
#include "tree/validate.h"
#include "view/checksum.h"

#define REFUSE(err, text, number) (dti_refuse(err, DT_ERR_FORMAT, text, number), DT_ERR_FORMAT)

const char dti_section_names[DTI_SECTION_COUNT][DTI_WORD + 1] = {
    "levels", "nodes",   "routes",   "observed", "estimate", "names",
    "params", "weights", "monotone", "notes",    "cv"};

int32_t dti_stored_level_count(const void *levels, int32_t feature)
{
    return (int32_t)dti_get32((const uint8_t *)levels + (size_t)feature * sizeof(int32_t));
}

dt_status dti_check_header(size_t *size, const uint8_t *bytes, size_t available, dt_error *err)
{
    if (!dti_is_binary(bytes, available))
        return REFUSE(err, "this is not a binary dtree model", 0);
    if (available < DTI_HEADER_SIZE + DTI_WORD)
        return REFUSE(err, "the model is cut short", 0);
    if (dti_get64(bytes) != dti_get64((const uint8_t *)DTI_BINARY_MAGIC))
        return REFUSE(err, "the model is damaged: was it copied as text?", 0);
    uint32_t version = dti_get32(bytes + DTI_AT_VERSION);
    if (version != DTI_BINARY_VERSION)
        return REFUSE(err, "the model has format version #, and this release reads version 1",
                      version);
    uint64_t stated = dti_get64(bytes + DTI_AT_SIZE);
    if (stated > available)
        return REFUSE(err, "the model is cut short", 0);
    if (stated < DTI_HEADER_SIZE + DTI_WORD || stated % DTI_WORD != 0 ||
        dti_get32(bytes + DTI_AT_RESERVED) != 0)
        return REFUSE(err, "the model's header is damaged", 0);
    *size = (size_t)stated;
    return DT_OK;
}

static bool checksum_holds(const uint8_t *bytes, size_t size)
{
    dti_checksum sum;
    dti_checksum_start(&sum);
    dti_checksum_add(&sum, bytes, size - DTI_WORD);
    return dti_checksum_value(&sum) == dti_get64(bytes + size - DTI_WORD);
}

/* False if a section overruns the rest, or a known one comes twice. */
static bool find_sections(dti_span *sections, const uint8_t *at, const uint8_t *end)
{
    for (int i = 0; i < DTI_SECTION_COUNT; i++) {
        sections[i].start = NULL;
        sections[i].size = 0;
    }
    while ((size_t)(end - at) >= 2 * DTI_WORD) {
        uint64_t name = dti_get64(at);
        uint64_t length = dti_get64(at + DTI_WORD);
        at += 2 * DTI_WORD;
        if (length > (size_t)(end - at))
            return false;
        size_t size = (size_t)length;
        for (int i = 0; i < DTI_SECTION_COUNT; i++) {
            if (name != dti_get64((const uint8_t *)dti_section_names[i]))
                continue;
            if (sections[i].start)
                return false;
            sections[i].start = at;
            sections[i].size = size;
        }
        at += size + -size % DTI_WORD;
    }
    return at == end;
}

static bool holds(const dti_span *section, uint32_t count, size_t item_size)
{
    return section->size == (uint64_t)count * item_size;
}

/* False if a count is past its limit, or is not what its section holds. */
static bool find_records(dti_records *records, const uint8_t *header, const dti_span *sections)
{
    uint32_t features = dti_get32(header + DTI_AT_FEATURES);
    uint32_t classes = dti_get32(header + DTI_AT_CLASSES);
    uint32_t nodes = dti_get32(header + DTI_AT_NODES);
    uint32_t routes = dti_get32(header + DTI_AT_ROUTES);
    if (features > DTI_MAX_FEATURES || classes > DTI_MAX_CLASSES || nodes > DTI_MAX_NODES ||
        routes > DTI_MAX_ROUTES)
        return false;
    records->feature_count = (int32_t)features;
    records->class_count = (int32_t)classes;
    records->node_count = (int32_t)nodes;
    records->route_count = (int32_t)routes;
    records->nodes = sections[DTI_SECTION_NODES].start;
    records->routes = sections[DTI_SECTION_ROUTES].start;
    records->observed = sections[DTI_SECTION_OBSERVED].start;
    records->estimates = sections[DTI_SECTION_ESTIMATE].start;
    records->host_order = false;
    size_t row_size = (size_t)dti_record_width(records) * sizeof(double);
    return holds(&sections[DTI_SECTION_LEVELS], features, sizeof(int32_t)) &&
           holds(&sections[DTI_SECTION_NODES], nodes, sizeof(dti_node)) &&
           holds(&sections[DTI_SECTION_ROUTES], routes, sizeof(dti_route)) &&
           holds(&sections[DTI_SECTION_OBSERVED], nodes, row_size) &&
           holds(&sections[DTI_SECTION_ESTIMATE], nodes, row_size);
}

dt_status dti_open_layout(dti_layout *out, const uint8_t *bytes, size_t available, dt_error *err)
{
    dt_status status = dti_check_header(&out->size, bytes, available, err);
    if (status != DT_OK)
        return status;
    if (!checksum_holds(bytes, out->size))
        return REFUSE(err, "the model is damaged: its checksum is wrong", 0);
    if (!find_sections(out->sections, bytes + DTI_HEADER_SIZE, bytes + out->size - DTI_WORD))
        return REFUSE(err, "a section is too long, or repeated", 0);
    if (!find_records(&out->records, bytes, out->sections))
        return REFUSE(err, "the model's counts do not match its sections", 0);
    const uint8_t *levels = out->sections[DTI_SECTION_LEVELS].start;
    for (int32_t i = 0; i < out->records.feature_count; i++) {
        int32_t count = dti_stored_level_count(levels, i);
        if (count < -1 || count > DTI_MAX_LEVELS)
            return REFUSE(err, "feature #: its level count is out of range", (uint32_t)i);
    }
    return dti_validate_records(&out->records, dti_stored_level_count, levels, err);
}
