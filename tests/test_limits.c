/* The limits are as documented, and input past one costs little memory or time to refuse. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/error.h"
#include "core/heap.h"
#include "core/limits.h"
#include "core/names.h"
#include "support/allocator.h"
#include "support/binary.h"
#include "support/calls.h"
#include "support/check.h"
#include "support/fitting.h"

enum { ROWS = 40, MOST_SECONDS = 30, MOST_BYTES = 256 << 20, MOST_BYTES_TO_REFUSE = 256 << 10 };

#define LIMIT(name)                                                                                \
    {                                                                                              \
        "`" #name "`", name                                                                        \
    }

static const struct {
    const char *name;
    double value;
} limits[] = {
    LIMIT(DTI_MAX_ROWS),           LIMIT(DTI_MAX_NODES),           LIMIT(DTI_MAX_FEATURES),
    LIMIT(DTI_MAX_LEVELS),         LIMIT(DTI_MAX_ROUTES),          LIMIT(DTI_MAX_CLASSES),
    LIMIT(DTI_MAX_NAME_BYTES),     LIMIT(DTI_MAX_TARGET),          LIMIT(DTI_MAX_WEIGHT),
    LIMIT(DTI_LEAST_WEIGHT_RATIO), LIMIT(DTI_MAX_NOTES),           LIMIT(DTI_MAX_MODEL_BYTES),
    LIMIT(DTI_MAX_JSON_VALUES),    LIMIT(DTI_MAX_C_PREFIX),        LIMIT(DTI_MAX_SQL_LEAVES),
    LIMIT(DTI_MAX_LINKS),          LIMIT(DTI_MAX_THREADS),         LIMIT(DTI_MAX_FOLDS),
    LIMIT(DTI_MAX_OPTIMAL_DEPTH),  LIMIT(DTI_MAX_OPTIMAL_ENTRIES),
};

/* The number of lines that hold the text. The last of them is copied to found. */
static size_t find_lines(const char *path, const char *text, char found[512])
{
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    size_t count = 0;
    for (char line[512]; fgets(line, sizeof line, file);) {
        if (strstr(line, text)) {
            memcpy(found, line, sizeof line);
            count++;
        }
    }
    assert_int_equal(fclose(file), 0);
    return count;
}

static double second_cell(const char *row)
{
    char cell[32] = "";
    assert_int_equal(sscanf(row, "|%*[^|]| %31s", cell), 1);
    for (char *comma = NULL; (comma = strchr(cell, ','));)
        memmove(comma, comma + 1, strlen(comma));
    return strtod(cell, NULL);
}

static void the_manual_has_every_limit_and_no_other(void **state)
{
    (void)state;
    const size_t count = sizeof limits / sizeof *limits;
    char line[512] = "";
    assert_int_equal(find_lines("lib/core/limits.h", "#define DTI_", line), count);
    assert_int_equal(find_lines("docs/limits.md", "| `DTI_", line), count);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(find_lines("docs/limits.md", limits[i].name, line), 1);
        assert_same_double(second_cell(line), limits[i].value);
    }
}

static test_allocator heap;
static scene s;
static int64_t bytes_before;

static int set_up(void **state)
{
    (void)state;
    s = scene_new(ROWS, SCENE_CLASSES, test_allocator_init(&heap));
    heap.peak_bytes = bytes_before = heap.live_bytes;
    return 0;
}

static int check_little_was_allocated(void **state)
{
    (void)state;
    assert_int_equal(heap.failures, 0);
    assert_true(heap.peak_bytes - bytes_before < MOST_BYTES_TO_REFUSE);
    scene_free(&s);
    assert_all_freed(&heap);
    return 0;
}

static void counts_past_a_limit_are_refused_unread(void **state)
{
    (void)state;
    const double value = 1;
    const char *name = "a";
    double score = 0;
    dt_dataset *d = NULL;
    dt_matrix tall = {&value, DTI_MAX_ROWS + 1, DTI_MAX_FEATURES, 0, 0, DT_F64};
    dt_matrix wide = {&value, DTI_MAX_ROWS, DTI_MAX_FEATURES + 1, 0, 0, DT_F64};
    assert_fails(dt_dataset_new(&d, &tall, s.allocator, &err), DT_ERR_LIMIT, "rows");
    assert_fails(dt_dataset_borrow(&d, &tall, s.allocator, &err), DT_ERR_LIMIT, "rows");
    assert_fails(dt_dataset_new(&d, &wide, s.allocator, &err), DT_ERR_LIMIT, "columns");
    assert_fails(dt_dataset_borrow(&d, &wide, s.allocator, &err), DT_ERR_LIMIT, "columns");
    assert_fails(dt_dataset_new_empty(&d, tall.rows, s.allocator, &err), DT_ERR_LIMIT, "rows");
    assert_fails(dt_dataset_set_levels(s.dataset, 4, NULL, DTI_MAX_LEVELS + 1, &err), DT_ERR_LIMIT,
                 "levels");
    assert_fails(dt_dataset_declare_classes(s.dataset, &name, DTI_MAX_CLASSES + 1, &err),
                 DT_ERR_LIMIT, "classes");
    assert_fails(dt_gini(&value, DTI_MAX_CLASSES + 1, &score, &err), DT_ERR_LIMIT, "classes");
    assert_fails(dt_gain(&value, DTI_MAX_LEVELS + 1, 1, &score, &err), DT_ERR_LIMIT, "branches");
}

static void values_past_a_limit_are_refused(void **state)
{
    (void)state;
    int32_t labels[ROWS] = {DTI_MAX_CLASSES};
    assert_fails(dt_dataset_set_classes(s.dataset, labels, ROWS, &err), DT_ERR_LIMIT, "classes");
    assert_ok(dt_params_set_number(s.params, "threads", DTI_MAX_THREADS, &err));
    assert_fails(dt_params_set_number(s.params, "threads", DTI_MAX_THREADS + 1, &err),
                 DT_ERR_ARGUMENT, "to 1024");
    assert_ok(dt_params_set_number(s.params, "cv_folds", DTI_MAX_FOLDS, &err));
    assert_fails(dt_params_set_number(s.params, "cv_folds", DTI_MAX_FOLDS + 1, &err),
                 DT_ERR_ARGUMENT, "to 1000");
}

static void a_long_name_is_refused_uncopied(void **state)
{
    (void)state;
    char *name = memset(zeroed(DTI_MAX_NAME_BYTES + 2, 1), 'a', DTI_MAX_NAME_BYTES + 1);
    const char *names[ROWS] = {name};
    dt_dataset *d = s.dataset;
    assert_fails(dt_dataset_add_numbers(d, name, s.data.targets, ROWS, &err), DT_ERR_LIMIT, "name");
    assert_fails(dt_dataset_add_strings(d, "more", names, ROWS, &err), DT_ERR_LIMIT, "name");
    assert_fails(dt_dataset_set_levels(d, 4, names, ROWS, &err), DT_ERR_LIMIT, "name");
    assert_fails(dt_dataset_set_feature_names(d, names, SCENE_FEATURES, &err), DT_ERR_LIMIT,
                 "name");
    assert_fails(dt_dataset_set_target_name(d, name, &err), DT_ERR_LIMIT, "name");
    assert_fails(dt_dataset_declare_classes(d, names, ROWS, &err), DT_ERR_LIMIT, "name");
    assert_fails(dt_dataset_set_labels(d, names, ROWS, &err), DT_ERR_LIMIT, "name");
    assert_fails(dt_params_set_class_weight(s.params, name, 2, &err), DT_ERR_LIMIT, "name");
    assert_fails(dt_params_set_monotonic(s.params, name, 1, &err), DT_ERR_LIMIT, "name");
    assert_fails(dt_tree_set_note(s.tree, name, "", &err), DT_ERR_LIMIT, "name");
    assert_fails(dt_tree_set_note(s.tree, "key", name, &err), DT_ERR_LIMIT, "name");
    const char *options[] = {"prefix", name + DTI_MAX_NAME_BYTES - DTI_MAX_C_PREFIX, NULL};
    assert_fails(dt_tree_write(s.tree, DT_FORMAT_C, options, write_to_file, NULL, &err),
                 DT_ERR_ARGUMENT, "prefix");
    free(name);
}

static void labels_may_name_classes_up_to_the_limit(void **state)
{
    (void)state;
    const int32_t rows = DTI_MAX_CLASSES + 1;
    char(*words)[12] = zeroed(rows, sizeof *words);
    const char **labels = zeroed(rows, sizeof *labels);
    for (int32_t row = 0; row < rows; row++) {
        (void)snprintf(words[row], sizeof *words, "%d", row);
        labels[row] = words[row];
    }
    dt_dataset *d = NULL;
    assert_ok(dt_dataset_new_empty(&d, rows, NULL, &err));
    assert_fails(dt_dataset_set_labels(d, labels, rows, &err), DT_ERR_LIMIT, "row 65535");
    labels[0] = labels[1];
    assert_ok(dt_dataset_set_labels(d, labels, rows, &err));
    dt_dataset_free(d);
    free((void *)labels);
    free(words);
}

static void a_long_message_is_cut_between_characters(void **state)
{
    (void)state;
    dt_error err;
    char text[2 * sizeof err.message + 1] = "";
    for (size_t i = 0; i < sizeof err.message; i++)
        (void)snprintf(text + 2 * i, 3, "\xC3\xA9");
    for (int indent = 0; indent < 2; indent++) {
        dti_set_error(&err, DT_ERR_DATA, "%*s%s", indent, "", text);
        assert_true(strlen(err.message) >= sizeof err.message - 3);
        assert_int_equal(dti_check_name(err.message, "message", NULL), DT_OK);
    }
}

static void a_long_json_file_is_refused_by_its_length(void **state)
{
    (void)state;
    char path[] = "/tmp/dtree-test-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    assert_non_null(file);
    assert_true(fprintf(file, "{%*s", 2 * MOST_BYTES_TO_REFUSE, "") > 0);
    assert_int_equal(ftruncate(fileno(file), DTI_MAX_MODEL_BYTES + 1), 0);
    assert_int_equal(fclose(file), 0);
    dt_tree *tree = NULL;
    assert_fails(dt_tree_load(&tree, path, s.allocator, &err), DT_ERR_LIMIT, "bytes");
    assert_int_equal(unlink(path), 0);
}

static void a_binary_models_counts_are_not_believed(void **state)
{
    (void)state;
    static const uint32_t claims[][2] = {{DTI_AT_FEATURES, DTI_MAX_FEATURES},
                                         {DTI_AT_CLASSES, DTI_MAX_CLASSES},
                                         {DTI_AT_NODES, DTI_MAX_NODES},
                                         {DTI_AT_ROUTES, DTI_MAX_ROUTES}};
    for (uint32_t i = 0; i < 8; i++) {
        blob model = tree_as_binary(s.tree);
        poke(model, claims[i / 2][0], claims[i / 2][1] + i % 2, sizeof(uint32_t));
        repair_checksum(model);
        dt_tree *tree = NULL;
        assert_fails(dt_tree_load_memory(&tree, model.bytes, model.size, s.allocator, &err),
                     DT_ERR_FORMAT, "counts");
        free(model.bytes);
    }
}

/* Each product wraps round to a few bytes, whatever the width of size_t. */
static void a_size_that_overflows_never_reaches_the_allocator(void **state)
{
    (void)state;
    dti_heap blocks;
    assert_ok(dti_heap_init(&blocks, s.allocator, &err));
    const int64_t count = (int64_t)(SIZE_MAX / 8) + 2;
    double *array = DTI_NEW(&blocks, double, 4);
    int64_t requests = heap.requests;
    assert_null(DTI_NEW(&blocks, double, count));
    assert_null(DTI_NEW_ZEROED(&blocks, double, count));
    assert_null(dti_copy(&blocks, array, count, sizeof *array));
    assert_false(DTI_RESERVE(&blocks, array, count));
    assert_null(DTI_NEW(&blocks, double, -1));
    assert_int_equal(heap.requests, requests);
    dti_heap_release(&blocks);
}

/* A sanitiser has mapped far more than the cap already, so the cap is on growth. */
static int cap_the_process(void **state)
{
    (void)state;
    char line[512] = "";
    assert_int_equal(find_lines("/proc/self/status", "VmData:", line), 1);
    rlim_t bytes = strtoull(strchr(line, ':') + 1, NULL, 10) * 1024 + MOST_BYTES;
    return setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes}) ||
           setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_SECONDS, MOST_SECONDS});
}

#define CHEAPLY(test) cmocka_unit_test_setup_teardown(test, set_up, check_little_was_allocated)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manual_has_every_limit_and_no_other),
        CHEAPLY(counts_past_a_limit_are_refused_unread),
        CHEAPLY(values_past_a_limit_are_refused),
        CHEAPLY(a_long_name_is_refused_uncopied),
        cmocka_unit_test(labels_may_name_classes_up_to_the_limit),
        cmocka_unit_test(a_long_message_is_cut_between_characters),
        CHEAPLY(a_long_json_file_is_refused_by_its_length),
        CHEAPLY(a_binary_models_counts_are_not_believed),
        CHEAPLY(a_size_that_overflows_never_reaches_the_allocator),
    };
    return cmocka_run_group_tests(tests, cap_the_process, NULL);
}
