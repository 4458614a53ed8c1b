/* cmocka, and the assertions that it lacks. Each reports the line of its caller. */
#ifndef DTREE_TESTS_CHECK_H
#define DTREE_TESTS_CHECK_H

/* cmocka.h needs these first. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "dtree.h"

/* cmocka 1.1 does not tell the static analyser that a failed assertion ends the test. */
#ifdef __clang_analyzer__
#undef assert_true
#undef assert_non_null
#undef fail
#define assert_true(condition) ((condition) ? (void)0 : __builtin_trap())
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define fail() __builtin_trap()
#endif

/* |actual - expected| <= tolerance, in double. NaN is close to nothing, and an infinity only to
 * itself. cmocka's assert_float_equal narrows to float and lets NaN pass. */
#define assert_close(actual, expected, tolerance)                                                  \
    check_close((actual), (expected), (tolerance), __FILE__, __LINE__)

/* The same double: both NaN, or equal with the same sign. */
#define assert_same_double(actual, expected)                                                       \
    check_same_double((actual), (expected), __FILE__, __LINE__)

#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)

/* The call returns DT_OK. Give it the error `&err`, which the macro declares, to see the message
 * of a failure:  assert_ok(dt_fit(&tree, data, NULL, &err)); */
#define assert_ok(call) CHECK_CALL(call, DT_OK, "")

/* The call returns this status, and writes it to `&err` with a message that contains the text:
 * assert_fails(dt_fit(&tree, NULL, NULL, &err), DT_ERR_ARGUMENT, "dataset"); */
#define assert_fails(call, status, text) CHECK_CALL(call, status, text)

/* The macro's err hides any err of the caller's, on purpose. */
// clang-format off
#define CHECK_CALL(call, status, text)                                                             \
    do {                                                                                           \
        _Pragma("GCC diagnostic push")                                                             \
        _Pragma("GCC diagnostic ignored \"-Wshadow\"")                                             \
        dt_error err = {DT_OK, ""};                                                                \
        _Pragma("GCC diagnostic pop")                                                              \
        check_status((call), &err, (status), (text), __FILE__, __LINE__);                          \
    } while (0)
// clang-format on

/* Skips the test in a build made with JSON=0. */
#ifdef DTI_NO_JSON
#define require_json() skip()
#else
#define require_json() ((void)0)
#endif

void check_close(double actual, double expected, double tolerance, const char *file, int line);
void check_same_double(double actual, double expected, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
void check_status(dt_status actual, const dt_error *err, dt_status expected, const char *text,
                  const char *file, int line);

#endif
