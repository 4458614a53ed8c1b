/* Compiling the C export, and calling it. */
#include "agreement.h"
#include "support/table.h"

#include <dlfcn.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define STRICT                                                                                     \
    " -std=c99 -O2 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wfloat-equal"                   \
    " -Wmissing-prototypes -Werror -ffreestanding -nostdlib tree.c"

static void compile(const dt_tree *tree, char *line)
{
    const char *options[] = {"prefix", "shipped", NULL};
    assert_ok(dt_tree_save(tree, DT_FORMAT_C, options, "tree.c", &err));
    pid_t child = 0;
    int status = 0;
    char *shell[] = {(char[]){"sh"}, (char[]){"-c"}, line, NULL};
    assert_int_equal(posix_spawnp(&child, "sh", NULL, NULL, shell, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

/* libgcc compares doubles on a core that cannot. Any other outside symbol fails the link. */
void build_for_cortex_m0(const dt_tree *tree)
{
    compile(tree, (char[]){"arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb" STRICT
                           " -Wl,--entry=0 -lgcc -o tree.elf"});
}

static void *symbol(void *library, const char *name)
{
    void *address = dlsym(library, name);
    assert_non_null(address);
    return address;
}

static void check_names(const dt_tree *tree, void *library)
{
    const char *const *features = (const char *const *)symbol(library, "shipped_feature_names");
    const char *const *classes = (const char *const *)symbol(library, "shipped_class_names");
    const char *const *const *levels =
        (const char *const *const *)symbol(library, "shipped_level_names");
    for (int32_t k = 0; k < dt_tree_class_count(tree); k++)
        assert_string_equal(classes[k], dt_tree_class_name(tree, k));
    assert_null(classes[dt_tree_class_count(tree)]);
    for (int32_t i = 0; i < dt_tree_feature_count(tree); i++) {
        assert_string_equal(features[i], dt_tree_feature_name(tree, i));
        int32_t count = dt_tree_level_count(tree, i);
        for (int32_t level = 0; level < count; level++)
            assert_string_equal(levels[i][level], dt_tree_level_name(tree, i, level));
        assert_true(count < 0 ? !levels[i] : !levels[i][count]);
    }
}

/* ISO C has no cast from dlsym's result to a function. */
typedef union function {
    void *address;
    int32_t (*class_of)(const double *);
    void (*probabilities_of)(const double *, double *);
    double (*value_of)(const double *);
} function;

void examine_c(const exam *e)
{
    compile(e->tree, (char[]){"cc" STRICT " -shared -fPIC -o tree.so"});
    void *library = dlopen("./tree.so", RTLD_NOW);
    assert_non_null(library);
    check_names(e->tree, library);
    function predict = {symbol(library, e->classes ? "shipped_predict" : "shipped_predict_value")};
    function proba = {e->classes ? symbol(library, "shipped_predict_proba") : NULL};
    double *estimate = zeroed(e->width, sizeof *estimate);
    for (int32_t row = 0; row < e->rows; row++) {
        if (proba.address) {
            expect_class(e, "C", row, predict.class_of(exam_row(e, row)));
            proba.probabilities_of(exam_row(e, row), estimate);
        } else {
            estimate[0] = predict.value_of(exam_row(e, row));
        }
        expect_estimate(e, "C", row, estimate);
    }
    free(estimate);
    assert_int_equal(dlclose(library), 0);
}
