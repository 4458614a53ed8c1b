/* The binary model: what it keeps, and failures of the host. test_binary_damage.c has bad bytes. */
#include "core/random.h"
#include "support/allocator.h"
#include "support/binary.h"
#include "support/check.h"
#include "support/random_tree.h"
#include "view/checksum.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Version 1 with every section and an unknown one, packed from docs/model-formats.md by a separate
 * program. Every release must read it, so it never changes. */
static const char version_1[] =
    "894454420d0a1a0a0100000000000000680300000000000071d9158ac8fa72540200000002000000"
    "05000000020000006c6576656c7300000800000000000000ffffffff020000006e6f646573000000"
    "18010000000000000000000000000440000000000100000002000000010000000000000000000000"
    "01010000040000000000000000001040000000000000d83f0000000000000000ffffffff00000000"
    "00000000000000000000000000000000000000000200000000000000000000400000000000000000"
    "00000000000000000100000003000000020000000000000000000000020000000300000002000000"
    "0000000000000040000000000000e03f0000000000000000ffffffff000000000000000000000000"
    "00000000000000000000000001000000000000000000f03f00000000000000000000000000000000"
    "ffffffff00000000000000000000000000000000000000000000010001000000000000000000f03f"
    "0000000000000000726f757465730000100000000000000000000000000000000100000001000000"
    "6f6273657276656450000000000000000000000000000840000000000000f03f0000000000000040"
    "0000000000000000000000000000f03f000000000000f03f000000000000f03f0000000000000000"
    "0000000000000000000000000000f03f657374696d6174655000000000000000000000000000e83f"
    "000000000000d03f000000000000f03f0000000000000000000000000000e03f000000000000e03f"
    "000000000000f03f00000000000000000000000000000000000000000000f03f6e616d6573000000"
    "110000000000000079006e6f007965730078006b006100620000000000000000706172616d730000"
    "0c000000000000006d61785f64657074680032000000000077656967687473000800000000000000"
    "79657300312e35006d6f6e6f746f6e65040000000000000078003100000000006e6f746573000000"
    "06000000000000006279006d65000000637600000000000058000000000000000500000005000000"
    "0000000000000840000000000000f03f000000000000e83f000000000000c03f000000000000e03f"
    "000000000000000003000000000000000000000000000000000000000000d03f000000000000c03f"
    "6c617465720000000300000000000000616263000000000050e9e716bbc3c644";

static blob first_version(void)
{
    blob model = copy_blob((blob){0}, strlen(version_1) / 2);
    for (size_t i = 0; i < model.size; i++)
        model.bytes[i] =
            (uint8_t)strtol((char[]){version_1[2 * i], version_1[2 * i + 1], 0}, NULL, 16);
    return model;
}

static void the_documented_bytes_load(void **state)
{
    (void)state;
    blob model = first_version();
    dt_tree *tree = NULL;
    assert_ok(dt_tree_load_binary(&tree, model.bytes, model.size, NULL, &err));
    free(model.bytes);
    int32_t leaves[4];
    dt_matrix x = dt_matrix_f64((double[]){2.5, 1, 3, 0, NAN, 1, 3, 7}, 4, 2);
    assert_ok(dt_predict_leaf(tree, &x, leaves, 4, &err));
    assert_memory_equal(leaves, ((int32_t[]){1, 3, 4, 3}), sizeof leaves);
    assert_string_equal(dt_tree_level_name(tree, 1, 1), "b");
    assert_string_equal(dt_tree_class_name(tree, 1), "yes");
    assert_string_equal(dt_tree_note(tree, "by"), "me");
    assert_same_double(dt_tree_observed(tree, 0)[0], 3);
    assert_same_double(dt_tree_estimate(tree, 0)[1], 0.25);
    assert_same_double(dt_tree_cv_score(tree)->loss, 0.5);
    assert_int_equal(dt_tree_cv_step(tree, 0)->leaves, 3);
    assert_int_equal(tree->params->settings.max_depth, 2);
    assert_same_double(tree->params->class_weights.items[0].value, 1.5);
    assert_same_double(tree->params->monotonic.items[0].value, 1);
    dt_tree_free(tree);
}

/* The answers are libxxhash's, for the bytes 0, 7, 14 and so on. */
static void the_checksum_is_xxh64_however_it_is_fed(void **state)
{
    (void)state;
    static const uint64_t known[][2] = {{0, 0xEF46DB3751D8E999},   {8, 0x87116B3365B924EB},
                                        {24, 0x1094DC0A2BAE4249},  {32, 0x91B0CB0931A8C629},
                                        {40, 0x6BC927279E6A3044},  {64, 0xBF3052E3445775D0},
                                        {1000, 0x25275608A9CFC168}};
    uint8_t bytes[1000];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(i * 7);
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        for (size_t cut = 0; cut <= known[i][0]; cut += DTI_WORD) {
            dti_checksum sum;
            dti_checksum_start(&sum);
            dti_checksum_add(&sum, bytes, cut);
            dti_checksum_add(&sum, bytes + cut, (size_t)known[i][0] - cut);
            assert_true(dti_checksum_value(&sum) == known[i][1]);
        }
    }
}

static void assert_writes(const dt_tree *tree, blob expected)
{
    blob model = tree_as_binary(tree);
    assert_int_equal(model.size, expected.size);
    assert_memory_equal(model.bytes, expected.bytes, model.size);
    free(model.bytes);
}

/* Frees the tree. */
static void assert_survives_both_formats(dt_tree *tree)
{
    blob model = tree_as_binary(tree);
    dt_tree *loaded = NULL;
    assert_ok(dt_tree_load_memory(&loaded, model.bytes, model.size, NULL, &err));
    assert_writes(loaded, model);
#ifndef DTI_NO_JSON
    char *before = tree_as_text(tree, DT_FORMAT_JSON, NULL);
    char *after = tree_as_text(loaded, DT_FORMAT_JSON, NULL);
    assert_string_equal(before, after);
    dt_tree_free(loaded);
    assert_ok(dt_tree_load_memory(&loaded, after, strlen(after), NULL, &err));
    assert_writes(loaded, model);
    free(before);
    free(after);
#endif
    free(model.bytes);
    dt_tree_free(loaded);
    dt_tree_free(tree);
}

static void every_shape_of_tree_survives(void **state)
{
    (void)state;
    for (int32_t i = 0; i < 40; i++)
        assert_survives_both_formats(random_tree(
            (uint64_t)i, (tree_shape){i * i, i % 4 == 1 ? 0 : i % 4, i % 3 > 0, i % 5 == 0}));
    blob model = first_version();
    dt_tree *tree = NULL;
    assert_ok(dt_tree_load_binary(&tree, model.bytes, model.size, NULL, &err));
    assert_ok(dt_tree_set_note(tree, "", "", &err));
    assert_ok(dt_tree_set_note(tree, "\xC3\xA9\n", "\"\\", &err));
    assert_survives_both_formats(tree);
    free(model.bytes);
}

static void fitted_and_pruned_trees_survive(void **state)
{
    (void)state;
    static const char *const settings[][2] = {{"algorithm", "cart"}, {"algorithm", "c45"},
                                              {"algorithm", "id3"},  {"prune", "cv"},
                                              {"tune", "true"},      {"max_leaf_nodes", "9"},
                                              {"smoothing", "3"},    {"split_tie", "margin"}};
    enum { ROWS = 200 };
    double cells[ROWS * 3];
    int32_t labels[ROWS];
    for (size_t i = 0; i < (size_t)ROWS * 3; i++) {
        uint64_t draw = dti_draw(1, i);
        cells[i] = i % 3 > 0 && draw % 9 == 0 ? NAN : (double)(draw / 9 % 6);
        labels[i / 3] = isnan(cells[i]) ? 2 : (int32_t)(draw / 54 % 2);
    }
    dt_matrix x = dt_matrix_f64(cells, ROWS, 3);
    dt_dataset *data = NULL;
    assert_ok(dt_dataset_new(&data, &x, NULL, &err));
    assert_ok(dt_dataset_set_levels(data, 2, NULL, 6, &err));
    assert_ok(dt_dataset_set_classes(data, labels, ROWS, &err));
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        dt_params *params = NULL;
        dt_tree *tree = NULL;
        dt_tree *pruned = NULL;
        assert_ok(dt_params_new(&params, NULL, &err));
        assert_ok(dt_params_set(params, settings[i][0], settings[i][1], &err));
        assert_ok(dt_fit(&tree, data, params, &err));
        assert_ok(dt_tree_prune_to_leaves(&pruned, tree, 6, &err));
        assert_survives_both_formats(tree);
        assert_survives_both_formats(pruned);
        dt_params_free(params);
    }
    dt_dataset_free(data);
}

/* Fails each allocation in turn, then loads. */
static void assert_loads(blob model, const char *path)
{
    test_allocator heap;
    for (int64_t n = 1;; n++) {
        const dt_allocator *allocator = test_allocator_init(&heap);
        test_allocator_fail_nth(&heap, n);
        dt_tree *tree = NULL;
        dt_status status =
            path ? dt_tree_load(&tree, path, allocator, NULL)
                 : dt_tree_load_binary(&tree, model.bytes, model.size, allocator, NULL);
        assert_int_equal(status, heap.failures > 0 ? DT_ERR_MEMORY : DT_OK);
        assert_int_equal(tree != NULL, status == DT_OK);
        if (tree)
            assert_writes(tree, model);
        dt_tree_free(tree);
        assert_all_freed(&heap);
        if (status == DT_OK)
            return;
    }
}

static void files_load_and_any_allocation_may_fail(void **state)
{
    (void)state;
    char path[] = "/tmp/dtree-binary-XXXXXX";
    assert_int_equal(close(mkstemp(path)), 0);
    blob first = first_version();
    dt_tree *trees[] = {NULL, random_tree(1, (tree_shape){4000, 2, true, true})};
    assert_ok(dt_tree_load_binary(trees, first.bytes, first.size, NULL, &err));
    for (int i = 0; i < 2; i++) {
        blob model = tree_as_binary(trees[i]);
        assert_ok(dt_tree_save(trees[i], DT_FORMAT_BINARY, NULL, path, &err));
        dt_tree_free(trees[i]);
        assert_loads(model, NULL);
        assert_loads(model, path);
        assert_int_equal(truncate(path, (off_t)model.size + 1), 0);
        assert_fails(dt_tree_load(trees, path, NULL, &err), DT_ERR_FORMAT, "follow the end");
        assert_int_equal(truncate(path, (off_t)model.size - 1), 0);
        assert_fails(dt_tree_load(trees, path, NULL, &err), DT_ERR_FORMAT, "cut short");
        free(model.bytes);
    }
    free(first.bytes);
    assert_int_equal(unlink(path), 0);
}

static int32_t fail_at_zero(void *countdown, const void *bytes, size_t size)
{
    (void)bytes;
    (void)size;
    return --*(int *)countdown == 0;
}

static void a_failed_write_is_the_last(void **state)
{
    (void)state;
    dt_tree *tree = random_tree(1, (tree_shape){4000, 2, true, true});
    int left = 0;
    assert_ok(dt_tree_write(tree, DT_FORMAT_BINARY, NULL, fail_at_zero, &left, &err));
    assert_true(left < -5);
    for (int n = -left; n > 0; n--) {
        left = n;
        assert_fails(dt_tree_write(tree, DT_FORMAT_BINARY, NULL, fail_at_zero, &left, &err),
                     DT_ERR_IO, "callback");
        assert_int_equal(left, 0);
    }
    dt_tree_free(tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_documented_bytes_load),
        cmocka_unit_test(the_checksum_is_xxh64_however_it_is_fed),
        cmocka_unit_test(every_shape_of_tree_survives),
        cmocka_unit_test(fitted_and_pruned_trees_survive),
        cmocka_unit_test(files_load_and_any_allocation_may_fail),
        cmocka_unit_test(a_failed_write_is_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
