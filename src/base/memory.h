/* Memory for the command. Running out ends the process with a message, so callers never check. */
#ifndef CLI_BASE_MEMORY_H
#define CLI_BASE_MEMORY_H

#include <stdarg.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Passes on the result of any function that returns NULL only for lack of memory. */
void *allocated(void *block) __attribute__((returns_nonnull));

/* Zeroed. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));
void *resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));

/* Makes an array hold at least `needed` items, by doubling. */
static inline void *reserve(void *block, size_t *capacity, size_t needed, size_t size)
{
    if (block && needed <= *capacity)
        return block;
    *capacity = needed > 2 * *capacity ? needed : 2 * *capacity;
    return resize(block, *capacity, size);
}

char *copy_text(const char *text);
char *format_text(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *format_arguments(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));

#endif
