/* The assertions of check.h. */
#include "check.h"

#include <math.h>
#include <string.h>

void check_close(double actual, double expected, double tolerance, const char *file, int line)
{
    if (actual == expected || (isfinite(actual - expected) && fabs(actual - expected) <= tolerance))
        return;
    print_error("%.17g is not within %g of %.17g\n", actual, tolerance, expected);
    _fail(file, line);
}

void check_same_double(double actual, double expected, const char *file, int line)
{
    if (isnan(actual) ? isnan(expected)
                      : actual == expected && !signbit(actual) == !signbit(expected))
        return;
    print_error("%.17g is not %.17g\n", actual, expected);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (text && strstr(text, part))
        return;
    print_error("\"%s\" is not in \"%s\"\n", part, text ? text : "(NULL)");
    _fail(file, line);
}

void check_status(dt_status actual, const dt_error *err, dt_status expected, const char *text,
                  const char *file, int line)
{
    if (actual != expected || err->status != expected) {
        print_error("expected status %d, but the call returned %d and wrote %d: \"%s\"\n", expected,
                    actual, err->status, err->message);
        _fail(file, line);
    }
    check_contains(err->message, text, file, line);
}
