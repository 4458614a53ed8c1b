/* Reading the binary model into a tree. The tree keeps the block of bytes, and its four arrays stay
 * where they lie in it. view/layout.c checks those; this file checks the other sections. */
#include "core/error.h"
#include "core/limits.h"
#include "core/number.h"
#include "io/binary_model.h"
#include "io/formats.h"
#include "io/loading.h"

#include <math.h>
#include <string.h>

/* Takes the next string from what is left of a section. */
static dt_status take_text(const char **text, dti_span *rest, dt_error *err)
{
    const uint8_t *end = rest->size > 0 ? memchr(rest->start, 0, rest->size) : NULL;
    if (!end)
        return DTI_FAIL(err, DT_ERR_FORMAT, "a section of text ends too soon");
    *text = (const char *)rest->start;
    *rest = (dti_span){end + 1, rest->size - (size_t)(end + 1 - rest->start)};
    return DT_OK;
}

static dt_status take_names(dti_heap *heap, dti_names *names, int32_t count, dti_span *rest,
                            dt_status (*add)(dti_heap *, dti_names *, const char *, dt_error *),
                            dt_error *err)
{
    for (int32_t i = 0; i < count; i++) {
        const char *name = NULL;
        DTI_TRY(take_text(&name, rest, err));
        DTI_TRY(add(heap, names, name, err));
    }
    return DT_OK;
}

static dt_status read_schema(dti_heap *heap, dti_schema *schema, const dti_layout *layout,
                             dt_error *err)
{
    dti_span rest = layout->sections[DTI_SECTION_NAMES];
    const char *name = NULL;
    DTI_TRY(take_text(&name, &rest, err));
    DTI_TRY(dti_schema_set_target_name(heap, schema, name, err));
    DTI_TRY(
        take_names(heap, &schema->classes, layout->records.class_count, &rest, dti_add_class, err));
    for (int32_t i = 0; i < layout->records.feature_count; i++) {
        int32_t levels = dti_stored_level_count(layout->sections[DTI_SECTION_LEVELS].start, i);
        DTI_TRY(take_text(&name, &rest, err));
        DTI_TRY(dti_schema_add_feature(heap, schema, name, levels >= 0, err));
        DTI_TRY(take_names(heap, &schema->features[i].levels, levels, &rest, dti_add_level, err));
    }
    return rest.size == 0 ? DT_OK : DTI_FAIL(err, DT_ERR_FORMAT, "the model has too many names");
}

static dt_status set_pair(dt_params *params, dt_tree *tree, enum dti_section section,
                          const char *key, const char *value, dt_error *err)
{
    if (section == DTI_SECTION_NOTES)
        return dt_tree_set_note(tree, key, value, err);
    if (section == DTI_SECTION_PARAMS)
        return dt_params_set(params, key, value, err);
    double number = 0;
    if (!dti_parse_number(value, &number) || (section == DTI_SECTION_MONOTONE && fabs(number) != 1))
        return DTI_FAIL(err, DT_ERR_FORMAT, "%s: '%.*s' has a bad value",
                        dti_section_names[section], dti_excerpt(key), key);
    return section == DTI_SECTION_WEIGHTS
               ? dt_params_set_class_weight(params, key, number, err)
               : dt_params_set_monotonic(params, key, (int32_t)number, err);
}

/* Keys must rise, so none is repeated and the handles' sorted arrays only append. */
static dt_status read_pairs(dt_params *params, dt_tree *tree, const dti_layout *layout,
                            enum dti_section section, dt_error *err)
{
    const char *last = NULL;
    for (dti_span rest = layout->sections[section]; rest.size > 0;) {
        const char *key = NULL;
        const char *value = NULL;
        DTI_TRY(take_text(&key, &rest, err));
        DTI_TRY(take_text(&value, &rest, err));
        if (last && strcmp(last, key) >= 0)
            return DTI_FAIL(err, DT_ERR_FORMAT, "%s: '%.*s' is repeated or out of order",
                            dti_section_names[section], dti_excerpt(key), key);
        DTI_TRY(set_pair(params, tree, section, key, value, err));
        last = key;
    }
    return DT_OK;
}

/* False if a word, taken as a double, is not finite. No count of leaves looks like that. */
static bool copy_words(void *out, const uint8_t *words, size_t count)
{
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        uint64_t word = dti_get64(words + i * DTI_WORD);
        memcpy((uint8_t *)out + i * DTI_WORD, &word, DTI_WORD);
        finite &= dti_finite_bits(word);
    }
    return finite;
}

/* A later release may store more members after those that this one knows. */
static dt_status read_cv(dt_tree *tree, dti_span cv, dt_error *err)
{
    if (cv.size == 0)
        return DT_OK;
    size_t words = cv.size % DTI_WORD == 0 ? cv.size / DTI_WORD - 1 : 0;
    size_t score_words = words > 0 ? dti_get32(cv.start) : 0;
    size_t step_words = words > 0 ? dti_get32(cv.start + 4) : 0;
    if (score_words < DTI_SCORE_WORDS || step_words < DTI_STEP_WORDS || score_words >= words ||
        (words - score_words) % step_words != 0 || words / step_words > DTI_MAX_ROWS)
        return DTI_FAIL(err, DT_ERR_FORMAT, "the cv section has the wrong length");
    tree->cv_step_count = (int32_t)((words - score_words) / step_words);
    tree->cv_steps = DTI_NEW(&tree->heap, dt_prune_step, tree->cv_step_count);
    if (!tree->cv_steps)
        return DTI_NO_MEMORY(err);
    bool sound = copy_words(&tree->cv_score, cv.start + DTI_WORD, DTI_SCORE_WORDS);
    for (size_t i = 0; sound && i < (size_t)tree->cv_step_count; i++) {
        dt_prune_step *step = &tree->cv_steps[i];
        sound = copy_words(step, cv.start + (1 + score_words + i * step_words) * DTI_WORD,
                           DTI_STEP_WORDS) &&
                step->leaves >= 0 && step->leaves <= DTI_MAX_ROWS;
    }
    return sound ? DT_OK : DTI_FAIL(err, DT_ERR_FORMAT, "a cv figure is out of range");
}

/* A section of the block, in the host's byte order. */
static void *array_in(uint8_t *block, dti_span section, const char *fields)
{
    uint8_t *array = section.start ? block + (section.start - block) : block;
    dti_swap_records(array, section.size, fields);
    return array;
}

static dt_status read_model(dt_tree **out, uint8_t *block, const dti_layout *layout, dti_heap *heap,
                            dt_params *params, dt_error *err)
{
    dti_schema schema = {0};
    DTI_TRY(read_schema(heap, &schema, layout, err));
    if (dti_schema_fingerprint(&schema) != dti_get64(block + DTI_AT_FINGERPRINT))
        return DTI_FAIL(err, DT_ERR_FORMAT, "the model's fingerprint is not that of its names");
    for (int i = DTI_SECTION_PARAMS; i <= DTI_SECTION_MONOTONE; i++)
        DTI_TRY(read_pairs(params, NULL, layout, (enum dti_section)i, err));
    DTI_TRY(dti_tree_new(out, &schema, params, 0, 0, err));
    dt_tree *tree = *out;
    tree->node_count = layout->records.node_count;
    tree->route_count = layout->records.route_count;
    tree->nodes = array_in(block, layout->sections[DTI_SECTION_NODES], DTI_NODE_FIELDS);
    tree->routes = array_in(block, layout->sections[DTI_SECTION_ROUTES], DTI_ROUTE_FIELDS);
    tree->observed = array_in(block, layout->sections[DTI_SECTION_OBSERVED], DTI_WORD_FIELDS);
    tree->estimates = array_in(block, layout->sections[DTI_SECTION_ESTIMATE], DTI_WORD_FIELDS);
    DTI_TRY(read_cv(tree, layout->sections[DTI_SECTION_CV], err));
    return read_pairs(NULL, tree, layout, DTI_SECTION_NOTES, err);
}

static dt_status check_end(size_t model_size, size_t size, dt_error *err)
{
    return model_size == size ? DT_OK
                              : DTI_FAIL(err, DT_ERR_FORMAT, "bytes follow the end of the model");
}

dt_status dti_read_binary(dt_tree **out, uint8_t *block, size_t size, dti_heap *owner,
                          dt_error *err)
{
    dti_layout layout;
    DTI_TRY(dti_open_layout(&layout, block, size, err));
    DTI_TRY(check_end(layout.size, size, err));
    dt_params *params = NULL;
    DTI_TRY(dt_params_new(&params, &owner->allocator, err));
    dti_heap scratch = dti_heap_like(owner);
    dt_status status = read_model(out, block, &layout, &scratch, params, err);
    dti_heap_release(&scratch);
    dt_params_free(params);
    if (status == DT_OK)
        dti_heap_adopt(&(*out)->heap, owner);
    return status;
}

static dt_status read_copy(dt_tree **out, const void *bytes, size_t size, dti_heap *heap,
                           dt_error *err)
{
    size_t model_size = 0;
    DTI_TRY(dti_check_header(&model_size, bytes, size, err));
    DTI_TRY(check_end(model_size, size, err));
    uint8_t *block = dti_copy(heap, bytes, (int64_t)size, 1);
    return block ? dti_read_binary(out, block, size, heap, err) : DTI_NO_MEMORY(err);
}

dt_status dt_tree_load_binary(dt_tree **out, const void *bytes, size_t size,
                              const dt_allocator *allocator, dt_error *err)
{
    dti_heap heap;
    DTI_TRY(dti_start_loading(out, &heap, allocator, err));
    DTI_REQUIRE(bytes, err);
    return dti_end_loading(out, &heap, read_copy(out, bytes, size, &heap, err), err);
}
