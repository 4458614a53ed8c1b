/* Errors and notices: one line each on stderr, with control characters made visible. */
#ifndef CLI_BASE_MESSAGE_H
#define CLI_BASE_MESSAGE_H

#include <stdbool.h>
#include <stdint.h>

enum exit_status { STATUS_OK = 0, STATUS_FAILED = 1, STATUS_USAGE = 2 };

/* How a message quotes a cell or a name, which may be a megabyte long. */
#define QUOTED "'%.80s'"

void notice(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The path may be NULL, and the line 0. */
void report_error(enum exit_status status, const char *path, int64_t line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Each reports an error and is false, so that a step can end with `return fail(...)`. */
#define fail(...) (report_error(STATUS_FAILED, NULL, 0, __VA_ARGS__), false)
#define fail_at(path, line, ...) (report_error(STATUS_FAILED, path, line, __VA_ARGS__), false)
#define fail_usage(...) (report_error(STATUS_USAGE, NULL, 0, __VA_ARGS__), false)

/* The status of the last error reported. */
enum exit_status error_status(void);

/* The ending of a regular noun. */
static inline const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
