/* What abidiff cannot see, or sees on x86-64 alone: constants, and the layout of public structs.
 * Hosts have these compiled in, so no number here may change while the soname is libdtree.so.1. */
#include <stdio.h>

#include "support/check.h"

#define VALUE(name, value) _Static_assert((name) == (value), #name " changed")

/* Each pair of figures is for pointers of 8 bytes, and then of 4. */
#if UINTPTR_MAX > UINT32_MAX
#define BY_WORD(wide, narrow) (wide)
#else
#define BY_WORD(wide, narrow) (narrow)
#endif

/* 32-bit x86 aligns 8-byte members to 4 bytes, and 32-bit Arm aligns them to 8. */
#define ALIGNED(offset) (((offset) + _Alignof(int64_t) - 1) / _Alignof(int64_t) * _Alignof(int64_t))
#define SIZE(type, wide, narrow) VALUE(sizeof(type), BY_WORD(wide, narrow))
#define FIELD(type, field, wide, narrow) VALUE(offsetof(type, field), BY_WORD(wide, narrow))

VALUE(DT_VERSION_MAJOR, 1);
VALUE(DT_VALUE_SIZE, 32);
VALUE(sizeof(dt_status), 4);

VALUE(DT_OK, 0);
VALUE(DT_ERR_ARGUMENT, 1);
VALUE(DT_ERR_DATA, 2);
VALUE(DT_ERR_MEMORY, 3);
VALUE(DT_ERR_IO, 4);
VALUE(DT_ERR_FORMAT, 5);
VALUE(DT_ERR_LIMIT, 6);
VALUE(DT_ERR_CANCELLED, 7);
VALUE(DT_ERR_UNSUPPORTED, 8);

VALUE(DT_F32, 1);
VALUE(DT_F64, 2);

VALUE(DT_NODE_LEAF, 0);
VALUE(DT_NODE_THRESHOLD, 1);
VALUE(DT_NODE_PRESENCE, 2);
VALUE(DT_NODE_LEVELS, 3);

VALUE(DT_FORMAT_JSON, 1);
VALUE(DT_FORMAT_TEXT, 2);
VALUE(DT_FORMAT_BINARY, 3);
VALUE(DT_FORMAT_RULES, 4);
VALUE(DT_FORMAT_DOT, 5);
VALUE(DT_FORMAT_C, 6);
VALUE(DT_FORMAT_SQL, 7);

VALUE(DT_READ_KNOWN, 0);
VALUE(DT_READ_MISSING, 1);
VALUE(DT_READ_UNSEEN, 2);

SIZE(dt_error, 256, 256);
FIELD(dt_error, status, 0, 0);
FIELD(dt_error, message, 4, 4);

SIZE(dt_allocator, 32, 16);
FIELD(dt_allocator, alloc, 0, 0);
FIELD(dt_allocator, realloc, 8, 4);
FIELD(dt_allocator, free, 16, 8);
FIELD(dt_allocator, context, 24, 12);

SIZE(dt_matrix, 48, ALIGNED(ALIGNED(4) + 36));
FIELD(dt_matrix, data, 0, 0);
FIELD(dt_matrix, rows, 8, ALIGNED(4));
FIELD(dt_matrix, cols, 16, ALIGNED(4) + 8);
FIELD(dt_matrix, row_stride, 24, ALIGNED(4) + 16);
FIELD(dt_matrix, col_stride, 32, ALIGNED(4) + 24);
FIELD(dt_matrix, dtype, 40, ALIGNED(4) + 32);

SIZE(dt_param_info, 32, 16);
FIELD(dt_param_info, name, 0, 0);
FIELD(dt_param_info, values, 8, 4);
FIELD(dt_param_info, default_value, 16, 8);
FIELD(dt_param_info, help, 24, 12);

SIZE(dt_node, 64, 64);
FIELD(dt_node, kind, 0, 0);
FIELD(dt_node, feature, 4, 4);
FIELD(dt_node, parent, 8, 8);
FIELD(dt_node, depth, 12, 12);
FIELD(dt_node, first_child, 16, 16);
FIELD(dt_node, child_count, 20, 20);
FIELD(dt_node, missing_child, 24, 24);
FIELD(dt_node, predicted_class, 28, 28);
FIELD(dt_node, rows, 32, 32);
FIELD(dt_node, weight, 40, 40);
FIELD(dt_node, impurity, 48, 48);
FIELD(dt_node, threshold, 56, 56);

SIZE(dt_prune_step, 40, 40);
FIELD(dt_prune_step, alpha, 0, 0);
FIELD(dt_prune_step, leaves, 8, 8);
FIELD(dt_prune_step, impurity, 16, 16);
FIELD(dt_prune_step, error, 24, 24);
FIELD(dt_prune_step, standard_error, 32, 32);

SIZE(dt_cv_score, 40, 40);
FIELD(dt_cv_score, leaves, 0, 0);
FIELD(dt_cv_score, training_score, 8, 8);
FIELD(dt_cv_score, score, 16, 16);
FIELD(dt_cv_score, standard_error, 24, 24);
FIELD(dt_cv_score, loss, 32, 32);

SIZE(dt_view, 72, 48);
FIELD(dt_view, fingerprint, 0, 0);
FIELD(dt_view, size, 8, 8);
FIELD(dt_view, feature_count, 16, 16);
FIELD(dt_view, class_count, 20, 20);
FIELD(dt_view, opaque, 24, 24);

SIZE(dt_step, 12, 12);
FIELD(dt_step, node, 0, 0);
FIELD(dt_step, feature, 4, 4);
FIELD(dt_step, reading, 8, 8);

SIZE(dt_split, 48, ALIGNED(44));
FIELD(dt_split, tree, 0, 0);
FIELD(dt_split, gain, 8, ALIGNED(4));
FIELD(dt_split, charge, 16, ALIGNED(4) + 8);
FIELD(dt_split, split_information, 24, ALIGNED(4) + 16);
FIELD(dt_split, gain_ratio, 32, ALIGNED(4) + 24);
FIELD(dt_split, feature, 40, ALIGNED(4) + 32);
FIELD(dt_split, chosen, 44, ALIGNED(4) + 36);

static void the_library_has_the_headers_version(void **state)
{
    (void)state;
    char version[32];
    (void)snprintf(version, sizeof version, "%d.%d.%d", DT_VERSION_MAJOR, DT_VERSION_MINOR,
                   DT_VERSION_PATCH);
    assert_string_equal(dt_version(), version);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_library_has_the_headers_version)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
