/* Testing that a call which runs out of memory leaves its handles as they were. */
#ifndef DTREE_TESTS_RETRY_H
#define DTREE_TESTS_RETRY_H

#include "check.h"

#include <stdbool.h>

/* As assert_ok, but a call that gives DT_ERR_MEMORY is made again. The test allocator refuses only
 * one request, so the second try works unless the first did harm. */
#define assert_ok_on_retry(call) assert_ok(forget_no_memory((call), &err) ? (call) : err.status)

static inline bool forget_no_memory(dt_status status, dt_error *err)
{
    assert_int_equal(err->status, status);
    if (status == DT_ERR_MEMORY)
        *err = (dt_error){DT_OK, ""};
    return status == DT_ERR_MEMORY;
}

#endif
