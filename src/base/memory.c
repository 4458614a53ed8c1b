/* Allocation that succeeds or ends the process. */
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *allocated(void *block)
{
    if (!block) {
        fputs("dtree: error: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return block;
}

void *allocate(size_t count, size_t size)
{
    return allocated(calloc(count ? count : 1, size));
}

void *resize(void *block, size_t count, size_t size)
{
    size_t bytes; /* macOS has no reallocarray */
    if (__builtin_mul_overflow(count ? count : 1, size, &bytes))
        return allocated(NULL);
    return allocated(realloc(block, bytes));
}

char *copy_text(const char *text)
{
    return allocated(strdup(text));
}

char *format_arguments(const char *format, va_list arguments)
{
    char *text = NULL;
    return allocated(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *format_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_arguments(format, arguments);
    va_end(arguments);
    return text;
}
