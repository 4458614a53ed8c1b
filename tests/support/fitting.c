/* Fitting and inspecting trees for the tests. */
#include "fitting.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "core/random.h"
#include "grow/strategy.h"
#include "oracle.h"

static dt_status set(dt_params *p, const char *name, const char *value, dt_error *err)
{
    const char *colon = strchr(name, ':');
    if (!colon)
        return dt_params_set(p, name, value, err);
    if (name[0] == 'w')
        return dt_params_set_class_weight(p, colon + 1, strtod(value, NULL), err);
    return dt_params_set_monotonic(p, colon + 1, (int32_t)strtol(value, NULL, 10), err);
}

dt_params *params_from(const char *settings, const dt_allocator *allocator)
{
    dt_params *p = NULL;
    assert_ok(dt_params_new(&p, allocator, &err));
    char name[64];
    char value[64];
    for (int used = 0; sscanf(settings, " %63[^=]=%63s%n", name, value, &used) == 2;
         settings += used)
        assert_ok(set(p, name, value, &err));
    assert_string_equal(settings, "");
    return p;
}

dt_tree *fit_table(table *t, const char *settings)
{
    dt_dataset *d = table_dataset(t);
    dt_params *p = params_from(settings, NULL);
    dt_tree *tree = NULL;
    assert_ok(dt_fit(&tree, d, p, &err));
    dt_params_free(p);
    dt_dataset_free(d);
    return tree;
}

int32_t write_to_file(void *file, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, file) != size;
}

dt_tree *saved_and_loaded(const dt_tree *tree)
{
    require_json();
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    assert_ok(dt_tree_write(tree, DT_FORMAT_JSON, NULL, write_to_file, file, &err));
    assert_int_equal(fclose(file), 0);
    dt_tree *loaded = NULL;
    assert_ok(dt_tree_load_memory(&loaded, text, size, NULL, &err));
    free(text);
    return loaded;
}

dt_node node_at(const dt_tree *tree, int32_t index)
{
    dt_node node;
    assert_ok(dt_tree_node(tree, index, &node, &err));
    return node;
}

double *predictions(const dt_tree *tree, table *t)
{
    dt_matrix x = table_matrix(t);
    double *out = zeroed(t->rows, sizeof *out);
    if (!t->classes) {
        assert_ok(dt_predict_value(tree, &x, out, t->rows, &err));
        return out;
    }
    int32_t *labels = zeroed(t->rows, sizeof *labels);
    assert_ok(dt_predict(tree, &x, labels, t->rows, &err));
    for (int32_t row = 0; row < t->rows; row++)
        out[row] = labels[row];
    free(labels);
    return out;
}

int32_t count_errors(const dt_tree *tree, table *t)
{
    double *predicted = predictions(tree, t);
    int32_t errors = 0;
    for (int32_t row = 0; row < t->rows; row++)
        errors += predicted[row] != t->targets[row];
    free(predicted);
    return errors;
}

static bool same_bits(const void *a, const void *b, int32_t doubles)
{
    return memcmp(a, b, (size_t)doubles * sizeof(double)) == 0;
}

static bool nodes_match(const dt_tree *a, const dt_tree *b, int32_t index, bool figures)
{
    dt_node first = node_at(a, index);
    dt_node second = node_at(b, index);
    if (first.kind != second.kind || first.feature != second.feature ||
        first.child_count != second.child_count || first.missing_child != second.missing_child ||
        first.predicted_class != second.predicted_class ||
        !same_bits(&first.threshold, &second.threshold, 1))
        return false;
    for (int32_t level = 0; level < dt_tree_level_count(a, first.feature); level++)
        if (dt_tree_child(a, index, level) != dt_tree_child(b, index, level))
            return false;
    int32_t width = dt_tree_class_count(a) ? dt_tree_class_count(a) : 1;
    return !figures || (first.rows == second.rows && same_bits(&first.weight, &second.weight, 1) &&
                        same_bits(&first.impurity, &second.impurity, 1) &&
                        same_bits(dt_tree_observed(a, index), dt_tree_observed(b, index), width) &&
                        same_bits(dt_tree_estimate(a, index), dt_tree_estimate(b, index), width));
}

static void print_node(const dt_tree *tree, int32_t index)
{
    dt_node node = node_at(tree, index);
    print_error("  kind %d, feature %d, at %.17g, missing %d, class %d, weight %.17g, "
                "impurity %.17g, observed %.17g, estimate %.17g\n",
                node.kind, node.feature, node.threshold, node.missing_child, node.predicted_class,
                node.weight, node.impurity, *dt_tree_observed(tree, index),
                *dt_tree_estimate(tree, index));
}

bool trees_match(const dt_tree *a, const dt_tree *b, bool figures)
{
    for (int32_t index = 0; index < dt_tree_node_count(a); index++)
        if (!nodes_match(a, b, index, figures)) {
            print_error("two fits differ at node %d\n", index);
            print_node(a, index);
            print_node(b, index);
            return false;
        }
    return true;
}

typedef struct variant {
    dti_strategy strategy;
    int32_t threads;
} variant;

enum { PATHS = DTI_SORTED_BELOW + 1 };

/* Variant 0 is the plainest: sorted columns, the baseline and one thread. Every fourth has the
 * same path, and the bins and threads move on a step from each to the next. */
static variant variant_at(int32_t index, uint64_t seed, int32_t rows)
{
    static const dti_search_path paths[PATHS] = {DTI_ALWAYS_SORTED, DTI_ALWAYS_BINNED,
                                                 DTI_SORTED_BELOW, DTI_BY_COST};
    static const int32_t bins[] = {0, 2, 3, 16};
    int32_t isa = index / PATHS;
    uint64_t draw = dti_draw(seed, (uint64_t)index);
    int32_t reach = draw >> 63 ? rows : 32;
    return (variant){.strategy = {.isa = (dti_isa)isa,
                                  .path = paths[index % PATHS],
                                  .switch_rows = 2 + (int32_t)(draw % (uint64_t)reach),
                                  .max_bins = bins[(seed + (uint64_t)(index + isa)) % 4],
                                  .min_thread_work = 1},
                     .threads = index ? 1 + (int32_t)((seed + (uint64_t)index) % 3) : 1};
}

bool always_exact(table *t, const char *settings, uint64_t seed)
{
    oracle o = oracle_grow(t, settings);
    dt_dataset *d = table_dataset(t);
    dt_params *p = params_from(settings, NULL);
    dt_tree *first = NULL;
    bool exact = true;
    for (int32_t i = 0; exact && i < PATHS * ((int32_t)dti_best_isa() + 1); i++) {
        variant v = variant_at(i, seed, t->rows);
        assert_ok(dt_params_set_number(p, "threads", v.threads, &err));
        dt_tree *tree = NULL;
        dt_error err;
        if (dti_fit(&tree, d, p, &v.strategy, &err) != DT_OK)
            print_error("%s\n", err.message);
        exact = tree && oracle_agrees(&o, tree) && (!first || trees_match(first, tree, true));
        if (!exact)
            print_error("  seed %llu: %d rows, %d features, %d classes, %s, float%d, layout %d\n"
                        "  settings: %s\n"
                        "  path %d, isa %d, max_bins %d, switch_rows %d, threads %d\n\n",
                        (unsigned long long)seed, t->rows, t->features, t->classes,
                        t->weights ? "weighted" : "unweighted", t->float32 ? 32 : 64, t->layout,
                        settings, v.strategy.path, v.strategy.isa, v.strategy.max_bins,
                        v.strategy.switch_rows, v.threads);
        if (first)
            dt_tree_free(tree);
        else
            first = tree;
    }
    dt_tree_free(first);
    dt_params_free(p);
    dt_dataset_free(d);
    oracle_free(&o);
    return exact;
}

void run_on_a_small_stack(void *(*run)(void *), void *argument)
{
    pthread_attr_t attributes;
    pthread_t thread;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstacksize(&attributes, (size_t)256 * 1024), 0);
    assert_int_equal(pthread_create(&thread, &attributes, run, argument), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    assert_int_equal(pthread_attr_destroy(&attributes), 0);
}
