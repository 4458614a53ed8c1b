/* The list of calls, and the handles that they work on. */
#include "calls.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "check.h"
#include "core/error.h"
#include "core/random.h"
#include "fitting.h"
#include "grow/strategy.h"
#include "trial.h"

enum { LEVELS = 6, MOST_ROWS = 4096, SERVED_ROWS = 40 };

scene scene_new(int32_t rows, int32_t classes, const dt_allocator *allocator)
{
    assert_true(rows >= SERVED_ROWS && rows <= MOST_ROWS);
    scene s = {.allocator = allocator, .data = table_new(rows, SCENE_FEATURES, classes)};
    trial draws = {.seed = 1};
    for (int32_t row = 0; row < rows; row++) {
        for (int32_t feature = 0; feature < 4; feature++)
            table_column(&s.data, feature)[row] = one_in(&draws, 9) ? NAN : draw_uniform(&draws);
        int32_t level = draw_below(&draws, LEVELS);
        table_column(&s.data, 4)[row] = level;
        s.data.targets[row] = (level % 2 + (s.data.values[row] > 0.5) + one_in(&draws, 6)) % 3;
    }
    s.x = table_matrix(&s.data);
    assert_ok(dt_dataset_new(&s.dataset, &s.x, allocator, &err));
    assert_ok(dt_dataset_set_levels(s.dataset, 4, NULL, LEVELS, &err));
    int32_t *labels = zeroed(rows, sizeof *labels);
    for (int32_t row = 0; row < rows; row++)
        labels[row] = (int32_t)s.data.targets[row];
    assert_ok(classes ? dt_dataset_set_classes(s.dataset, labels, rows, &err)
                      : dt_dataset_set_targets(s.dataset, s.data.targets, rows, &err));
    free(labels);
    s.params = params_from("cv_folds=2 min_impurity_decrease=0.00001", allocator);
    dt_params *chosen = params_from("cv_folds=2 smoothing=cv", allocator);
    assert_ok(dt_fit(&s.tree, s.dataset, chosen, &err));
    assert_ok(dt_tree_set_note(s.tree, "owner", "risk", &err));
    dt_params_free(chosen);
    return s;
}

void scene_free(scene *s)
{
    dt_tree_free(s->tree);
    dt_params_free(s->params);
    dt_dataset_free(s->dataset);
    table_free(&s->data);
}

static int32_t absorb(void *context, const void *bytes, size_t size)
{
    attempt *a = context;
    for (size_t i = 0; i < size; i++)
        a->digest = dti_draw(a->digest, ((const uint8_t *)bytes)[i]);
    return 0;
}

static dt_status absorb_model(attempt *a, const dt_tree *tree)
{
    return dt_tree_write(tree, DT_FORMAT_BINARY, NULL, absorb, a, &a->error);
}

/* Ends a call that makes a tree. A tree from a call that failed is left to show as a leak. */
static dt_status consume(attempt *a, dt_status status, dt_tree **tree)
{
    DTI_TRY(status);
    status = absorb_model(a, *tree);
    dt_tree_free(*tree);
    return status;
}

uint64_t scene_digest(const scene *s)
{
    attempt a = {0};
    dt_tree *tree = NULL;
    assert_int_equal(consume(&a, dt_fit(&tree, s->dataset, s->params, NULL), &tree), DT_OK);
    assert_int_equal(absorb_model(&a, s->tree), DT_OK);
    return a.digest;
}

/* ---- Calls that fit ---- */

static dt_status with_settings(attempt *a, dt_status (*run)(attempt *, const dt_params *))
{
    dt_params *p = NULL;
    dt_status status = dt_params_copy(&p, a->scene->params, &a->error);
    for (const char *const *pair = a->call->settings; *pair && status == DT_OK; pair += 2)
        status = dt_params_set(p, pair[0], pair[1], &a->error);
    if (status == DT_OK)
        status = run(a, p);
    dt_params_free(p);
    return status;
}

static dt_status fit_by(attempt *a, const dt_params *p)
{
    dti_strategy strategy = {.isa = dti_best_isa(),
                             .path = (dti_search_path)a->call->variant,
                             .switch_rows = a->scene->data.rows / 4,
                             .min_thread_work = 1};
    dt_tree *tree = NULL;
    return consume(a, dti_fit(&tree, a->scene->dataset, p, &strategy, &a->error), &tree);
}

static dt_status validate_by(attempt *a, const dt_params *p)
{
    dt_cv_score score;
    DTI_TRY(dt_cross_validate(a->scene->dataset, p, &score, &a->error));
    return absorb(a, &score, sizeof score);
}

static dt_status fit(attempt *a)
{
    return with_settings(a, fit_by);
}

static dt_status validate(attempt *a)
{
    return with_settings(a, validate_by);
}

/* ---- Calls that only read ---- */

static dt_status copy_and_borrow(attempt *a)
{
    dt_dataset *d = NULL;
    DTI_TRY(dt_dataset_new(&d, &a->scene->x, a->scene->allocator, &a->error));
    dt_dataset_free(d);
    DTI_TRY(dt_dataset_borrow(&d, &a->scene->x, a->scene->allocator, &a->error));
    dt_dataset_free(d);
    return DT_OK;
}

static dt_status export(attempt *a)
{
    return dt_tree_write(a->scene->tree, a->call->variant, NULL, absorb, a, &a->error);
}

static dt_status save_and_load(attempt *a)
{
    char path[] = "/tmp/dtree-test-XXXXXX";
    if (close(mkstemp(path)) != 0)
        return DT_ERR_IO;
    dt_tree *tree = NULL;
    dt_status status = dt_tree_save(a->scene->tree, a->call->variant, NULL, path, &a->error);
    if (status == DT_OK)
        status = dt_tree_load(&tree, path, a->scene->allocator, &a->error);
    (void)unlink(path);
    return consume(a, status, &tree);
}

static dt_status write_and_load(attempt *a)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    dt_status status =
        dt_tree_write(a->scene->tree, a->call->variant, NULL, write_to_file, stream, &a->error);
    (void)fclose(stream);
    dt_tree *tree = NULL;
    if (status == DT_OK)
        status = dt_tree_load_memory(&tree, bytes, size, a->scene->allocator, &a->error);
    free(bytes);
    return consume(a, status, &tree);
}

static dt_status prune(attempt *a)
{
    const dt_tree *whole = a->scene->tree;
    int64_t count = dt_tree_leaf_count(whole);
    dt_prune_step *steps = calloc((size_t)count, sizeof *steps);
    dt_status status = dt_tree_pruning_path(whole, steps, count, &count, &a->error);
    if (status == DT_OK)
        absorb(a, steps, (size_t)count * sizeof *steps);
    free(steps);
    DTI_TRY(status);
    dt_tree *tree = NULL;
    DTI_TRY(consume(a, dt_tree_prune(&tree, whole, 0.02, &a->error), &tree));
    return consume(a, dt_tree_prune_to_leaves(&tree, whole, 3, &a->error), &tree);
}

static int32_t absorb_split(void *context, const dt_split *split)
{
    return absorb(context, &split->gain, sizeof split->gain);
}

static dt_status audit(attempt *a)
{
    double shares[SCENE_FEATURES];
    DTI_TRY(dt_tree_importances(a->scene->tree, shares, SCENE_FEATURES, &a->error));
    absorb(a, shares, sizeof shares);
    return dt_best_splits(a->scene->dataset, NULL, a->scene->tree, 1, absorb_split, a, &a->error);
}

/* ---- Calls that serve ---- */

static dt_status predict(attempt *a)
{
    const dt_tree *tree = a->scene->tree;
    dt_matrix x = a->scene->x;
    x.rows = SERVED_ROWS;
    double numbers[SERVED_ROWS * SCENE_CLASSES] = {0};
    int32_t indexes[2][SERVED_ROWS] = {{0}};
    DTI_TRY(dt_predict_leaf(tree, &x, indexes[0], x.rows, &a->error));
    if (a->scene->data.classes) {
        DTI_TRY(dt_predict(tree, &x, indexes[1], x.rows, &a->error));
        DTI_TRY(dt_predict_proba(tree, &x, numbers, x.rows * SCENE_CLASSES, &a->error));
    } else {
        DTI_TRY(dt_predict_value(tree, &x, numbers, x.rows, &a->error));
    }
    absorb(a, indexes, sizeof indexes);
    return absorb(a, numbers, sizeof numbers);
}

static dt_status explain(attempt *a)
{
    static const char *const request[] = {"0.75", "", "1e-1", "0.5", "3"};
    const dt_tree *tree = a->scene->tree;
    int64_t width = a->scene->data.classes ? SCENE_CLASSES : 1;
    double row[SCENE_FEATURES];
    double numbers[(1 + SCENE_FEATURES) * SCENE_CLASSES] = {0};
    dt_step path[100];
    int64_t count = 0;
    DTI_TRY(dt_encode_row(tree, NULL, request, SCENE_FEATURES, row, SCENE_FEATURES, &a->error));
    DTI_TRY(dt_predict_row(tree, row, SCENE_FEATURES, numbers, width, &a->error));
    DTI_TRY(dt_explain(tree, row, SCENE_FEATURES, path, 100, &count, numbers + width,
                       SCENE_FEATURES * width, &a->error));
    for (int64_t i = 0; i < count; i++)
        DTI_TRY(dt_tree_condition(tree, path[i].node, absorb, a, &a->error));
    return absorb(a, numbers, sizeof numbers);
}

/* ---- Calls that change a handle ---- */

static const char *const words[] = {"f", "e", "d", "c", "b", "a"};

static dt_status set_column(attempt *a)
{
    int32_t rows = a->scene->data.rows;
    const char *texts[MOST_ROWS];
    int32_t labels[MOST_ROWS];
    double numbers[MOST_ROWS];
    for (int32_t row = 0; row < rows; row++) {
        labels[row] = row % 4;
        texts[row] = words[labels[row]];
        numbers[row] = labels[row] + 0.5;
    }
    dt_dataset *d = a->scene->dataset;
    switch (a->call->variant) {
    case 'n':
        return dt_dataset_add_numbers(d, "more", numbers, rows, &a->error);
    case 's':
        return dt_dataset_add_strings(d, "more", texts, rows, &a->error);
    case 'c':
        return dt_dataset_set_classes(d, labels, rows, &a->error);
    case 'l':
        return dt_dataset_set_labels(d, texts, rows, &a->error);
    case 't':
        return dt_dataset_set_targets(d, numbers, rows, &a->error);
    default:
        return dt_dataset_set_weights(d, numbers, rows, &a->error);
    }
}

static dt_status set_name(attempt *a)
{
    dt_dataset *d = a->scene->dataset;
    switch (a->call->variant) {
    case 'l':
        return dt_dataset_set_levels(d, 4, words, LEVELS, &a->error);
    case 'f':
        return dt_dataset_set_feature_names(d, words, SCENE_FEATURES, &a->error);
    case 'c':
        return dt_dataset_declare_classes(d, words, 4, &a->error);
    case 't':
        return dt_dataset_set_target_name(d, "outcome", &a->error);
    default:
        return dt_tree_set_note(a->scene->tree, "date", "today", &a->error);
    }
}

/* Each task has one parameter that is set by name. */
static dt_status constrain(attempt *a)
{
    dt_params *p = a->scene->params;
    return a->scene->data.classes ? dt_params_set_class_weight(p, "1", 2.5, &a->error)
                                  : dt_params_set_monotonic(p, "x0", -1, &a->error);
}

const host_call host_calls[] = {
    {"binned fit", CALL_FITS, DTI_ALWAYS_BINNED, fit, {0}},
    {"sorted fit", CALL_FITS, DTI_ALWAYS_SORTED, fit, {0}},
    {"multiway fit", CALL_FITS, DTI_SORTED_BELOW, fit, {"categorical_split", "multiway"}},
    {"best-first fit", CALL_FITS, DTI_SORTED_BELOW, fit, {"max_leaf_nodes", "40"}},
    {"pruned fit", CALL_FITS, DTI_ALWAYS_BINNED, fit, {"prune", "cv_1se", "split_tie", "margin"}},
    {"tuned fit",
     CALL_FITS,
     DTI_BY_COST,
     fit,
     {"tune", "true", "algorithm", "cart", "min_samples_leaf", "8"}},
    {"cross-validation", CALL_FITS, 0, validate, {"cv_folds", "5", "ccp_alpha", "0.001"}},
    {"nested cross-validation", CALL_FITS, 0, validate, {"cv_folds", "4", "prune", "cv"}},
    {"new datasets", CALL_READS, 0, copy_and_borrow, {0}},
    {"text", CALL_READS, DT_FORMAT_TEXT, export, {0}},
    {"rules", CALL_READS, DT_FORMAT_RULES, export, {0}},
    {"DOT", CALL_READS, DT_FORMAT_DOT, export, {0}},
    {"C", CALL_READS, DT_FORMAT_C, export, {0}},
    {"SQL", CALL_READS, DT_FORMAT_SQL, export, {0}},
    {"binary in a file", CALL_READS, DT_FORMAT_BINARY, save_and_load, {0}},
    {"binary in memory", CALL_READS, DT_FORMAT_BINARY, write_and_load, {0}},
#ifndef DTI_NO_JSON
    {"JSON in a file", CALL_READS, DT_FORMAT_JSON, save_and_load, {0}},
    {"JSON in memory", CALL_READS, DT_FORMAT_JSON, write_and_load, {0}},
#endif
    {"pruning", CALL_READS, 0, prune, {0}},
    {"auditing", CALL_READS, 0, audit, {0}},
    {"predicting", CALL_SERVES, 0, predict, {0}},
    {"explaining", CALL_SERVES, 0, explain, {0}},
    {"adding numbers", CALL_CHANGES, 'n', set_column, {0}},
    {"adding strings", CALL_CHANGES, 's', set_column, {0}},
    {"setting classes", CALL_CHANGES, 'c', set_column, {0}},
    {"setting labels", CALL_CHANGES, 'l', set_column, {0}},
    {"setting targets", CALL_CHANGES, 't', set_column, {0}},
    {"setting weights", CALL_CHANGES, 'w', set_column, {0}},
    {"naming levels", CALL_CHANGES, 'l', set_name, {0}},
    {"naming features", CALL_CHANGES, 'f', set_name, {0}},
    {"naming classes", CALL_CHANGES, 'c', set_name, {0}},
    {"naming the target", CALL_CHANGES, 't', set_name, {0}},
    {"setting a note", CALL_CHANGES, 'n', set_name, {0}},
    {"constraining", CALL_CHANGES, 0, constrain, {0}},
    {0},
};

attempt make_call(scene *s, const host_call *call)
{
    attempt a = {.scene = s, .call = call};
    dt_status status = call->run(&a);
    if (status != a.error.status)
        a.error = (dt_error){-1, "the status returned is not the one in the error"};
    return a;
}

uint64_t digest_of(scene *s, const host_call *call)
{
    attempt a = make_call(s, call);
    if (a.error.status != DT_OK)
        fail_msg("%s: %s", call->name, a.error.message);
    return a.digest;
}
