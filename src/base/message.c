/* Errors and notices. */
#include "message.h"

#include "base/memory.h"
#include "text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static enum exit_status last_status = STATUS_OK;

__attribute__((format(printf, 2, 0))) static void say(const char *prefix, const char *format,
                                                      va_list arguments)
{
    char *body = format_arguments(format, arguments);
    char *line = format_text("%s%s", prefix, body);
    char *safe = text_printable(line);
    fprintf(stderr, "dtree: %s\n", safe);
    free(safe);
    free(line);
    free(body);
}

void notice(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say("", format, arguments);
    va_end(arguments);
}

void report_error(enum exit_status status, const char *path, int64_t line, const char *format, ...)
{
    char *prefix = !path  ? copy_text("error: ")
                   : line ? format_text("error: %s, line %" PRId64 ": ", path, line)
                          : format_text("error: %s: ", path);
    va_list arguments;
    va_start(arguments, format);
    say(prefix, format, arguments);
    va_end(arguments);
    free(prefix);
    last_status = status;
}

enum exit_status error_status(void)
{
    return last_status;
}
