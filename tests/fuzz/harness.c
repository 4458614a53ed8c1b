#include "fuzz/harness.h"

#include <sanitizer/common_interface_defs.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

dt_error err;

/* The sanitiser's channel stays open when libFuzzer closes stderr. */
void broken(const char *file, int line, const char *what)
{
    char report[512];
    snprintf(report, sizeof report, "BROKEN: %s:%d: %s", file, line, what);
    __sanitizer_report_error_summary(report);
    abort();
}

void *exact_block(size_t count, size_t size)
{
    void *block = calloc(count ? count : 1, size);
    require(block);
    return block;
}

bool is_text(const void *bytes, size_t size)
{
    const uint8_t *at = bytes;
    while (size > 0) {
        utf8proc_int32_t code = *at;
        utf8proc_ssize_t length =
            code < 0x80 ? 1 : utf8proc_iterate(at, (utf8proc_ssize_t)size, &code);
        if (length <= 0 || code == 0)
            return false;
        at += length;
        size -= (size_t)length;
    }
    return true;
}

bool accepted(dt_status status)
{
    if (status == DT_OK)
        return true;
    size_t length = strnlen(err.message, sizeof err.message);
    require(err.status == status && status != DT_ERR_MEMORY);
    require(length > 0 && length < sizeof err.message && is_text(err.message, length));
    err = (dt_error){0};
    return false;
}

unsigned take(input *in, size_t bound)
{
    if (in->left == 0)
        return 0;
    in->left--;
    return (unsigned)(*in->next++ % bound);
}

char *take_text(input *in, char delimiter)
{
    const uint8_t *end = memchr(in->next, delimiter, in->left);
    size_t length = end ? (size_t)(end - in->next) : in->left;
    char *text = memcpy(exact_block(length + 1, 1), in->next, length);
    length += end != NULL;
    in->next += length;
    in->left -= length;
    return text;
}
