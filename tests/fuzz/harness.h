/* What every fuzz target needs: its entry point, checks that abort, and a reader of its input. */
#ifndef DTREE_FUZZ_HARNESS_H
#define DTREE_FUZZ_HARNESS_H

#include "dtree.h"

#include <stdbool.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A target may define the first to mutate inputs in its own way. The second is libFuzzer's way. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

_Noreturn void broken(const char *file, int line, const char *what);

#define require(condition) ((condition) ? (void)0 : broken(__FILE__, __LINE__, #condition))

/* For a call that is given &err. */
#define require_ok(call) ((call) == DT_OK ? (void)0 : broken(__FILE__, __LINE__, err.message))
extern dt_error err;

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Zeroed, and of exactly this size, so that the sanitiser sees any overrun. */
void *exact_block(size_t count, size_t size) __attribute__((returns_nonnull));

/* Whether the bytes are UTF-8 with no NUL. */
bool is_text(const void *bytes, size_t size);

/* Whether a call succeeded. If not, err must explain it, and must not blame memory. */
bool accepted(dt_status status);

typedef struct input {
    const uint8_t *next;
    size_t left;
} input;

/* The next byte, brought below a bound. Input that has run out reads as zeros. */
unsigned take(input *in, size_t bound);

#define take_one_of(in, array) ((array)[take(in, COUNT(array))])

/* The bytes up to the next delimiter, which is skipped. The caller frees the string. */
char *take_text(input *in, char delimiter);

#endif
