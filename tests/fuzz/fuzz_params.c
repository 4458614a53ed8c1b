/* Parameter text. The input is lines of name=value, applied in turn to one handle. */
#include "fuzz/model.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PARAMS = 64 };

typedef struct snapshot {
    char values[MOST_PARAMS][DT_VALUE_SIZE];
} snapshot;

static snapshot values_of(const dt_params *p)
{
    snapshot out = {0};
    for (int32_t i = 0; dt_param_at(i); i++)
        require_ok(dt_params_get(p, dt_param_at(i)->name, out.values[i], DT_VALUE_SIZE, &err));
    return out;
}

static void require_values(const dt_params *p, const snapshot *expected)
{
    snapshot found = values_of(p);
    require(memcmp(&found, expected, sizeof found) == 0);
}

/* A name's first character can choose one of the other setters. */
static dt_status apply(dt_params *p, const char *name, const char *value)
{
    double number = strtod(value, NULL);
    switch (name[0]) {
    case '#':
        return dt_params_set_number(p, name + 1, number, &err);
    case '*':
        return dt_params_set_class_weight(p, name + 1, number, &err);
    case '^':
        return dt_params_set_monotonic(p, name + 1, value[0] - '1', &err);
    case '!':
        return dt_params_reset(p, name + 1, &err);
    default:
        return dt_params_set(p, name, value, &err);
    }
}

static void check_text_is_accepted_back(const dt_params *p, const snapshot *values)
{
    dt_params *copy;
    require_ok(dt_params_copy(&copy, p, &err));
    require_values(copy, values);
    for (int32_t i = 0; dt_param_at(i); i++)
        require_ok(dt_params_set(copy, dt_param_at(i)->name, values->values[i], &err));
    require_values(copy, values);
    dt_params_free(copy);
}

/* Whatever values were accepted, a fit must work with them or say why not. */
static void check_fit(const dt_params *p)
{
    static const double x[] = {1, 5, 2, 3, 3, 8, 4, 1, 5, 9, 6, 2};
    static const int32_t labels[] = {0, 1, 0, 0, 1, 1};
    dt_matrix matrix = dt_matrix_f64(x, COUNT(labels), 2);
    dt_dataset *d;
    dt_tree *tree;
    require_ok(dt_dataset_borrow(&d, &matrix, NULL, &err));
    require_ok(dt_dataset_set_classes(d, labels, COUNT(labels), &err));
    if (accepted(dt_fit(&tree, d, p, &err)))
        check_stored_forms(tree);
    dt_tree_free(tree);
    dt_dataset_free(d);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    input in = {data, size};
    dt_params *p;
    require_ok(dt_params_new(&p, NULL, &err));
    snapshot values = values_of(p);
    bool changed = false;
    while (in.left > 0) {
        char *name = take_text(&in, '='), *value = take_text(&in, '\n');
        if (accepted(apply(p, name, value))) {
            values = values_of(p);
            changed = true;
        } else {
            require_values(p, &values);
        }
        free(value);
        free(name);
    }
    if (changed) {
        check_text_is_accepted_back(p, &values);
        check_fit(p);
    }
    dt_params_free(p);
    return 0;
}
