/* Every call gives the same results on a small stack and under a decimal-comma locale. */
#include <locale.h>
#include <string.h>

#include "core/random.h"
#include "support/calls.h"
#include "support/check.h"
#include "support/fitting.h"

static void *digest_every_call(void *out)
{
    uint64_t *digest = out;
    for (int32_t classes = 0; classes <= SCENE_CLASSES; classes += SCENE_CLASSES) {
        for (const host_call *call = host_calls; call->name; call++) {
            scene s = scene_new(300, classes, NULL);
            *digest = dti_draw(*digest, digest_of(&s, call));
            *digest = dti_draw(*digest, scene_digest(&s));
            scene_free(&s);
        }
    }
    return NULL;
}

static uint64_t usual_digest(void)
{
    uint64_t digest = 0;
    digest_every_call(&digest);
    return digest;
}

static void every_call_fits_a_256_kb_stack(void **state)
{
    (void)state;
    uint64_t wanted = usual_digest();
    uint64_t digest = 0;
    run_on_a_small_stack(digest_every_call, &digest);
    assert_int_equal(digest, wanted);
}

static void *load_brackets(void *err)
{
    static char text[100000];
    memset(text, '[', sizeof text);
    dt_tree *tree = NULL;
    (void)dt_tree_load_memory(&tree, text, sizeof text, NULL, err);
    return NULL;
}

/* cJSON's parser is the only code that recurses on its input. */
static void so_does_refusing_deeply_nested_json(void **state)
{
    (void)state;
    require_json();
    dt_error err = {DT_OK, ""};
    run_on_a_small_stack(load_brackets, &err);
    assert_int_equal(err.status, DT_ERR_FORMAT);
}

static void no_call_heeds_or_changes_the_locale(void **state)
{
    (void)state;
    uint64_t wanted = usual_digest();
    assert_non_null(setlocale(LC_ALL, "de_DE.UTF-8"));
    locale_t before = uselocale((locale_t)0);
    assert_int_equal(usual_digest(), wanted);
    assert_true(uselocale((locale_t)0) == before);
    assert_string_equal(setlocale(LC_ALL, NULL), "de_DE.UTF-8");
    assert_non_null(setlocale(LC_ALL, "C"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_fits_a_256_kb_stack),
        cmocka_unit_test(so_does_refusing_deeply_nested_json),
        cmocka_unit_test(no_call_heeds_or_changes_the_locale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
