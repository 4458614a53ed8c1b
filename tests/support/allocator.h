/* An allocator that counts, checks the sizes that it is given, and can fail on demand. Any number
 * of threads may call it. To fail each request of a call in turn:
 *
 *     test_allocator heap;
 *     for (int64_t n = 1;; n++) {
 *         const dt_allocator *allocator = test_allocator_init(&heap);
 *         test_allocator_fail_nth(&heap, n);
 *         ... make the call, expect DT_ERR_MEMORY if heap.failures > 0, and free the handles ...
 *         assert_all_freed(&heap);
 *         if (heap.failures == 0)
 *             break;
 *     }
 */
#ifndef DTREE_TESTS_ALLOCATOR_H
#define DTREE_TESTS_ALLOCATOR_H

#include <stdint.h>

#include "dtree.h"

typedef struct test_allocator {
    dt_allocator allocator;   /* its context is this struct, which therefore must not move */
    _Atomic int64_t requests; /* calls of alloc and realloc, failed ones too */
    _Atomic int64_t failures; /* requests that were refused */
    _Atomic int64_t misuses;  /* calls with a wrong size, a size of zero or a NULL block */
    _Atomic int64_t live_blocks, live_bytes, peak_bytes;
    int64_t failing_request;
} test_allocator;

/* Sets every count to zero, and returns the allocator to pass to the library. */
const dt_allocator *test_allocator_init(test_allocator *heap);

/* Refuses the nth request from now, counting from 1, and no other. 0 refuses none. */
void test_allocator_fail_nth(test_allocator *heap, int64_t n);

/* No block is live, and no call was a misuse. */
#define assert_all_freed(heap) check_all_freed((heap), __FILE__, __LINE__)
void check_all_freed(const test_allocator *heap, const char *file, int line);

#endif
