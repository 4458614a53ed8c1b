/* Lists of names, and the schemas made of them. */
#include "core/limits.h"
#include "core/random.h"
#include "data/schema.h"
#include "support/allocator.h"
#include "support/check.h"

#include <stdio.h>
#include <string.h>

#define MANY 70000

/* Distinct and out of order; half of them share a long prefix. */
static const char *name_of(char name[64], int32_t i)
{
    (void)snprintf(name, 64, "%s%u-%d", i % 2 ? "" : "département ",
                   (unsigned)(dti_draw(3, (uint64_t)i) % 1000), i);
    return name;
}

static void many_names_survive_sorting_and_copying_in_three_blocks(void **state)
{
    (void)state;
    test_allocator counts;
    dti_heap heap;
    assert_ok(dti_heap_init(&heap, test_allocator_init(&counts), &err));
    dti_names names = {0};
    char name[64];
    assert_int_equal(dti_names_find(&names, "a"), -1);
    for (int32_t i = 0; i < MANY; i++)
        assert_ok(dti_names_add(&heap, &names, name_of(name, i), "level", &err));
    assert_fails(dti_names_add(&heap, &names, name, "level", &err), DT_ERR_ARGUMENT, "twice");
    static int32_t new_number[MANY];
    assert_ok(dti_names_sort(&heap, &names, new_number, &err));
    dti_names copy;
    assert_ok(dti_names_copy(&heap, &copy, &names, &err));
    dti_names_free(&heap, &names);
    assert_int_equal(counts.live_blocks, 3);
    assert_int_equal(copy.count, MANY);
    for (int32_t i = 0; i < MANY; i++) {
        assert_int_equal(dti_names_find(&copy, name_of(name, i)), new_number[i]);
        assert_string_equal(copy.items[new_number[i]], name);
        assert_true(i == 0 || strcmp(copy.items[i - 1], copy.items[i]) < 0);
    }
    assert_int_equal(dti_names_find(&copy, "absent"), -1);
    assert_int_equal(dti_names_find(&copy, NULL), -1);
    dti_heap_release(&heap);
    assert_all_freed(&counts);
}

static void a_name_is_utf8_of_limited_length(void **state)
{
    (void)state;
    assert_ok(dti_check_name("\n\"\xC2\x80\xE0\xA0\x80\xED\x9F\xBF\xF4\x8F\xBF\xBF", "note", &err));
    static const char *const malformed[] = {
        "a\x80",         "a\xC0\x80",         "a\xE0\x9F\xBF",     "a\xF0\x8F\xBF\xBF",
        "a\xED\xA0\x80", "a\xF4\x90\x80\x80", "a\xF8\x88\x80\x80", "a\xE2\x82"};
    for (size_t i = 0; i < sizeof malformed / sizeof *malformed; i++)
        assert_fails(dti_check_name(malformed[i], "note", &err), DT_ERR_DATA,
                     "'a...' is not valid UTF-8 at byte 1");
    assert_fails(dti_check_name(NULL, "note", &err), DT_ERR_ARGUMENT, "NULL");
    static char name[DTI_MAX_NAME_BYTES + 2];
    memset(name, 'a', DTI_MAX_NAME_BYTES);
    assert_ok(dti_check_name(name, "note", &err));
    name[DTI_MAX_NAME_BYTES] = 'a';
    assert_fails(dti_check_name(name, "note", &err), DT_ERR_LIMIT, "over the limit");
}

static dti_schema loan_schema(dti_heap *heap)
{
    dti_schema schema = {0};
    assert_ok(dti_schema_add_feature(heap, &schema, "age", false, &err));
    assert_ok(dti_schema_add_feature(heap, &schema, "job", true, &err));
    assert_ok(dti_add_level(heap, &schema.features[1].levels, "cook", &err));
    assert_ok(dti_add_level(heap, &schema.features[1].levels, "clerk", &err));
    assert_ok(dti_add_class(heap, &schema.classes, "no", &err));
    assert_ok(dti_add_class(heap, &schema.classes, "yes", &err));
    assert_ok(dti_schema_set_target_name(heap, &schema, "repaid", &err));
    return schema;
}

/* FNV-1a of "age\0job\0\xFF" "\0" "\1cook\0clerk\0\xFF" "no\0yes\0\xFF", worked out separately. */
#define LOAN_FINGERPRINT 0x8C6C26B2E5F42168U

static void the_fingerprint_is_pinned_and_follows_order(void **state)
{
    (void)state;
    dti_heap heap;
    assert_ok(dti_heap_init(&heap, NULL, &err));
    dti_schema schema = loan_schema(&heap);
    assert_true(dti_schema_fingerprint(&schema) == LOAN_FINGERPRINT);
    int32_t new_number[2];
    assert_ok(dti_names_sort(&heap, &schema.features[1].levels, new_number, &err));
    assert_true(dti_schema_fingerprint(&schema) != LOAN_FINGERPRINT);
    dti_heap_release(&heap);
}

static void a_schema_copy_stands_alone_or_runs_out_of_memory(void **state)
{
    (void)state;
    dt_status status = DT_ERR_MEMORY;
    for (int64_t n = 1; status != DT_OK; n++) {
        test_allocator counts;
        dti_heap heap;
        assert_ok(dti_heap_init(&heap, test_allocator_init(&counts), &err));
        dti_heap first_heap = dti_heap_like(&heap);
        dti_schema schema = loan_schema(&first_heap);
        dti_schema copy;
        test_allocator_fail_nth(&counts, n);
        status = dti_schema_copy(&heap, &copy, &schema, NULL);
        dti_heap_release(&first_heap);
        assert_int_equal(status, counts.failures > 0 ? DT_ERR_MEMORY : DT_OK);
        if (status == DT_OK) {
            assert_true(dti_schema_fingerprint(&copy) == LOAN_FINGERPRINT);
            assert_string_equal(copy.target_name, "repaid");
        }
        dti_heap_release(&heap);
        assert_all_freed(&counts);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_names_survive_sorting_and_copying_in_three_blocks),
        cmocka_unit_test(a_name_is_utf8_of_limited_length),
        cmocka_unit_test(the_fingerprint_is_pinned_and_follows_order),
        cmocka_unit_test(a_schema_copy_stands_alone_or_runs_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
