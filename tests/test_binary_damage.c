/* Bad bytes, given to the loader and to the view. */
#include "core/arithmetic.h"
#include "support/allocator.h"
#include "support/binary.h"
#include "support/check.h"
#include "support/random_tree.h"

#include <stdlib.h>
#include <string.h>

/* A small tree with every section that needs no fit. */
static int make_model(void **state)
{
    static blob model;
    dt_tree *tree = random_tree(3, (tree_shape){8, 2, true, true});
    assert_ok(dt_tree_set_note(tree, "a", "1", &err));
    assert_ok(dt_tree_set_note(tree, "b", "2", &err));
    assert_ok(dt_params_set_class_weight(tree->params, "c0", 2, &err));
    assert_ok(dt_params_set_monotonic(tree->params, "x0", 1, &err));
    tree->cv_steps = DTI_NEW_ZEROED(&tree->heap, dt_prune_step, 2);
    tree->cv_step_count = 2;
    model = tree_as_binary(tree);
    dt_tree_free(tree);
    *state = &model;
    return 0;
}

static int free_model(void **state)
{
    free(((blob *)*state)->bytes);
    return 0;
}

/* Frees the model. Nothing larger than its bytes may be allocated. */
static void assert_both_refuse(blob model, const char *message)
{
    test_allocator heap;
    dt_tree *tree = NULL;
    dt_view view = {0};
    assert_fails(
        dt_tree_load_binary(&tree, model.bytes, model.size, test_allocator_init(&heap), &err),
        DT_ERR_FORMAT, message);
    assert_null(tree);
    assert_all_freed(&heap);
    assert_true(heap.peak_bytes < (int64_t)model.size + 1024);
    assert_fails(dt_view_open(&view, model.bytes, model.size, &err), DT_ERR_FORMAT, message);
    assert_memory_equal(&view, &(dt_view){0}, sizeof view);
    free(model.bytes);
}

static void every_truncation_and_changed_byte_is_refused(void **state)
{
    blob good = *(blob *)*state;
    for (size_t i = 0; i < good.size; i++) {
        assert_both_refuse(copy_blob(good, i), i < 4 ? "not a binary" : "cut short");
        blob model = copy_blob(good, good.size);
        model.bytes[i] ^= (uint8_t)(1 << i % 8);
        assert_both_refuse(model, i < DTI_AT_FINGERPRINT ? "" : "checksum");
    }
}

static blob altered(blob good, size_t offset, uint64_t value, size_t size)
{
    blob model = copy_blob(good, good.size);
    poke(model, offset, value, size);
    repair_checksum(model);
    return model;
}

#define FIELD(node, name)                                                                          \
    nodes + (node) * sizeof(dti_node) + offsetof(dti_node, name), sizeof((dti_node){0}.name)

static void a_bad_structure_is_refused_despite_its_checksum(void **state)
{
    blob good = *(blob *)*state;
    size_t nodes = section_offset(good, DTI_SECTION_NODES);
    size_t routes = section_offset(good, DTI_SECTION_ROUTES);
    size_t estimates = section_offset(good, DTI_SECTION_ESTIMATE);
    const struct {
        size_t offset, size;
        uint64_t value;
        const char *message;
    } cases[] = {
        {4, 1, '\n', "copied as text"},
        {DTI_AT_VERSION, 4, 4000000002, "format version 4000000002,"},
        {DTI_AT_RESERVED, 4, 1, "header"},
        {DTI_AT_SIZE, 8, 0, "header"},
        {DTI_AT_SIZE, 8, (uint64_t)1 << 62, "cut short"},
        {DTI_AT_FEATURES, 4, 1 << 24, "counts"},
        {DTI_AT_CLASSES, 4, 65535, "counts"},
        {DTI_AT_NODES, 4, 2000000000, "counts"},
        {DTI_AT_NODES, 4, UINT32_MAX, "counts"},
        {DTI_AT_ROUTES, 4, INT32_MAX, "counts"},
        {section_offset(good, DTI_SECTION_LEVELS) + 12, 4, INT32_MAX, "feature 3: its level count"},
        {nodes - 8, 8, UINT64_MAX - 7, "too long"},
        {nodes - 16, 1, 'm', "counts"},
        {routes - 16, 8, dti_get64(good.bytes + nodes - 16), "repeated"},
        {FIELD(0, first_child), 0, "node 0: its children"},
        {FIELD(0, child_count), INT32_MAX, "node 0: its children"},
        {FIELD(0, feature), RANDOM_FEATURES, "feature does not exist"},
        {FIELD(0, missing_branch), UINT32_MAX, "missing values"},
        {FIELD(0, route_count), INT32_MAX, "levels"},
        {FIELD(0, kind), 4, "kind is unknown"},
        {FIELD(0, threshold), DTI_INFINITY_BITS, "threshold"},
        {FIELD(0, predicted_class), 2, "class does not exist"},
        {FIELD(0, weight), 0, "out of range"},
        {FIELD(1, first_child), 1, "node 1: a leaf"},
        {FIELD(1, missing_branch), 1, "node 1: a leaf"},
        {FIELD(1, route_count), 1, "node 1: a leaf"},
        {routes, 4, 1000, "levels do not exist"},
        {routes + 4, 4, 3, "branch does not exist"},
        {estimates, 8, 0, "add up to 1"},
        {estimates, 8, dti_bits_of(1e200), "add up to 1"},
        {estimates, 8, DTI_INFINITY_BITS - 1, "too large"},
        {estimates, 8, DTI_INFINITY_BITS + 1, "not finite"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_both_refuse(altered(good, cases[i].offset, cases[i].value, cases[i].size),
                           cases[i].message);
}

static void the_loader_checks_what_the_view_never_reads(void **state)
{
    blob good = *(blob *)*state;
    const struct {
        enum dti_section section;
        uint8_t offset, value;
        const char *message;
    } cases[] = {
        {DTI_SECTION_NAMES, 2, 'd', "fingerprint"},  {DTI_SECTION_NAMES, 0, 0xFF, "UTF-8"},
        {DTI_SECTION_PARAMS, 1, '?', "a?gorithm"},   {DTI_SECTION_WEIGHTS, 3, 'x', "bad value"},
        {DTI_SECTION_MONOTONE, 3, '2', "bad value"}, {DTI_SECTION_NOTES, 4, 'a', "repeated"},
        {DTI_SECTION_NOTES, 7, 'a', "too soon"},     {DTI_SECTION_CV, 4, 0, "wrong length"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        blob model = altered(good, section_offset(good, cases[i].section) + cases[i].offset,
                             cases[i].value, 1);
        dt_tree *tree = NULL;
        assert_fails(dt_tree_load_memory(&tree, model.bytes, model.size, NULL, &err), DT_ERR_FORMAT,
                     cases[i].message);
        free(model.bytes);
    }
}

static void use_whatever_opens(blob model)
{
    double rows[16 * RANDOM_FEATURES];
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        rows[i] = random_value(i * 37);
    dt_matrix x = dt_matrix_f64(rows, 16, RANDOM_FEATURES);
    double viewed[32] = {0};
    double loaded[32];
    dt_view view;
    if (dt_view_open(&view, model.bytes, model.size, NULL) == DT_OK)
        assert_ok(dt_view_predict(&view, &x, viewed, 32, NULL, 0, &err));
    dt_tree *tree = NULL;
    if (dt_tree_load_binary(&tree, model.bytes, model.size, NULL, NULL) != DT_OK)
        return;
    assert_ok(dt_predict_proba(tree, &x, loaded, 32, &err));
    assert_memory_equal(viewed, loaded, sizeof loaded);
    dt_tree_free(tree);
}

static void any_change_with_a_good_checksum_is_refused_or_safe(void **state)
{
    blob good = *(blob *)*state;
    /* Level names are alike, and there are a thousand. */
    size_t skip_from = section_offset(good, DTI_SECTION_NAMES) + 64;
    size_t skip_to = section_offset(good, DTI_SECTION_PARAMS) - 32;
    for (size_t i = 0; i < good.size - DTI_WORD; i = i == skip_from ? skip_to : i + 1) {
        for (int bit = 0; bit < 8; bit += 7) {
            blob model = altered(good, i, good.bytes[i] ^ 1U << bit, 1);
            use_whatever_opens(model);
            free(model.bytes);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_truncation_and_changed_byte_is_refused),
        cmocka_unit_test(a_bad_structure_is_refused_despite_its_checksum),
        cmocka_unit_test(the_loader_checks_what_the_view_never_reads),
        cmocka_unit_test(any_change_with_a_good_checksum_is_refused_or_safe),
    };
    return cmocka_run_group_tests(tests, make_model, free_model);
}
