#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>

void dti_set_error(dt_error *err, dt_status status, const char *format, ...)
{
    if (!err)
        return;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
    err->status = status;
    if (length >= (int)sizeof err->message) {
        /* The last character may have lost its tail, so drop it whole. */
        size_t end = sizeof err->message - 2;
        while (end > 0 && ((unsigned char)err->message[end] & 0xC0) == 0x80)
            end--;
        err->message[end] = '\0';
    }
}
