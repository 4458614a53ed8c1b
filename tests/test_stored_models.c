/* Every release loads the models in tests/models/v1 whole, and predicts what 1.0 did. Those files
 * are never rewritten: a failure here is a fault in the library. */
#include <stdlib.h>
#include <string.h>

#include "support/binary.h"
#include "support/check.h"
#include "support/description.h"
#include "support/fitting.h"

static const char *const names[] = {"numeric",       "categories", "multiway", "c45",
                                    "missing",       "regression", "poisson",  "monotonic",
                                    "class_weights", "notes",      "cv",       "tuned"};
enum { MODELS = sizeof names / sizeof *names, MOST_BYTES = 1 << 16 };

/* A zero byte follows the contents. */
static blob stored(const char *name, const char *extension)
{
    char path[64];
    (void)snprintf(path, sizeof path, "tests/models/v1/%s.%s", name, extension);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    blob contents = {zeroed(MOST_BYTES, 1), 0};
    contents.size = fread(contents.bytes, 1, MOST_BYTES - 1, file);
    assert_true(feof(file));
    assert_int_equal(fclose(file), 0);
    return contents;
}

static dt_tree *loaded(const char *name, const char *extension)
{
    blob model = stored(name, extension);
    dt_tree *tree = NULL;
    assert_ok(dt_tree_load_memory(&tree, model.bytes, model.size, NULL, &err));
    free(model.bytes);
    return tree;
}

static void assert_described_as_stored(const dt_tree *tree, const char *name)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    describe_tree(stream, tree);
    assert_int_equal(fclose(stream), 0);
    blob expected = stored(name, "txt");
    char *rest = text;
    for (char *wanted = (char *)expected.bytes; wanted;) {
        const char *line = strsep(&wanted, "\n");
        const char *found = rest ? strsep(&rest, "\n") : "the end";
        if (strcmp(found, line) != 0)
            fail_msg("%s: expected\n%s\nbut found\n%s", name, line, found);
    }
    assert_null(rest);
    free(expected.bytes);
    free(text);
}

/* Descriptions leave out class weights and monotonic constraints, which saving again shows. */
static void assert_constraints_kept(const dt_tree *tree, const char *name)
{
    static const enum dti_section sections[] = {DTI_SECTION_WEIGHTS, DTI_SECTION_MONOTONE};
    blob before = stored(name, "dtb");
    blob after = tree_as_binary(tree);
    dti_layout old_layout;
    dti_layout new_layout;
    assert_ok(dti_open_layout(&old_layout, before.bytes, before.size, &err));
    assert_ok(dti_open_layout(&new_layout, after.bytes, after.size, &err));
    for (size_t i = 0; i < sizeof sections / sizeof *sections; i++) {
        size_t size = old_layout.sections[sections[i]].size;
        assert_int_equal(new_layout.sections[sections[i]].size, size);
        assert_memory_equal(new_layout.sections[sections[i]].start,
                            old_layout.sections[sections[i]].start, size);
    }
    free(after.bytes);
    free(before.bytes);
}

static void assert_all_load_whole(const char *extension)
{
    for (int32_t i = 0; i < MODELS; i++) {
        dt_tree *tree = loaded(names[i], extension);
        assert_described_as_stored(tree, names[i]);
        assert_constraints_kept(tree, names[i]);
        dt_tree_free(tree);
    }
}

static void json_models_load_whole_and_predict_the_same(void **state)
{
    (void)state;
    require_json();
    assert_all_load_whole("json");
}

static void binary_models_load_whole_and_predict_the_same(void **state)
{
    (void)state;
    assert_all_load_whole("dtb");
}

static void a_view_predicts_what_the_loaded_tree_does(void **state)
{
    (void)state;
    table rows = described_rows();
    dt_matrix x = table_matrix(&rows);
    for (int32_t i = 0; i < MODELS; i++) {
        blob model = stored(names[i], "dtb");
        dt_view view;
        assert_ok(dt_view_open(&view, model.bytes, model.size, &err));
        dt_tree *tree = loaded(names[i], "dtb");
        int64_t length = x.rows * (view.class_count ? view.class_count : 1);
        double *both = zeroed(2 * length, sizeof *both);
        assert_ok(dt_view_predict(&view, &x, both, length, NULL, 0, &err));
        assert_ok((view.class_count ? dt_predict_proba : dt_predict_value)(tree, &x, both + length,
                                                                           length, &err));
        assert_memory_equal(both, both + length, (size_t)length * sizeof *both);
        free(both);
        dt_tree_free(tree);
        free(model.bytes);
    }
    table_free(&rows);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_models_load_whole_and_predict_the_same),
        cmocka_unit_test(binary_models_load_whole_and_predict_the_same),
        cmocka_unit_test(a_view_predicts_what_the_loaded_tree_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
