/* The one call of cJSON's parser, and the checks that it leaves out. */
#include "io/json_parse.h"

#include "io/json_model.h"

#include <errno.h>
#include <locale.h>
#include <stdbool.h>
#include <string.h>

#ifdef __APPLE__
#include <xlocale.h>
#endif

#ifndef DTI_NO_THREADS
#include <pthread.h>

/* Every parse writes cJSON's global error slot. */
static pthread_mutex_t parser_lock = PTHREAD_MUTEX_INITIALIZER;
#endif

static dt_status syntax_error(const char *problem, const char *text, const char *place,
                              dt_error *err)
{
    size_t line = 1;
    for (; text < place; text++)
        line += *text == '\n';
    return DTI_FAIL(err, DT_ERR_FORMAT, "not a JSON model: %s on line %zu", problem, line);
}

/* cJSON would silently cut a string at a NUL, and reads a malformed \u escape as one. */
static const char *find_nul(const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (text[i] != '\\' || ++i == size || text[i] != 'u')
            continue;
        char digits[5] = "";
        if (size - i > 4)
            memcpy(digits, text + i + 1, 4);
        if (strspn(digits, "0123456789abcdefABCDEF") < 4 || strcmp(digits, "0000") == 0)
            return text + i;
    }
    return NULL;
}

static dt_status call_parser(cJSON **out, const char *text, size_t size, const char **end,
                             dt_error *err)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return DTI_NO_MEMORY(err);
    locale_t previous = uselocale(plain);
#ifndef DTI_NO_THREADS
    pthread_mutex_lock(&parser_lock);
#endif
    errno = 0;
    *out = cJSON_ParseWithLengthOpts(text, size, end, 0);
    bool exhausted = !*out && errno == ENOMEM;
#ifndef DTI_NO_THREADS
    pthread_mutex_unlock(&parser_lock);
#endif
    uselocale(previous);
    freelocale(plain);
    return exhausted ? DTI_NO_MEMORY(err) : DT_OK;
}

dt_status dti_json_parse(cJSON **out, const char *text, size_t size, dt_error *err)
{
    dti_json_size measured = {0};
    DTI_TRY(dti_json_measure(&measured, text, size, err));
    if (size == 0)
        return DTI_FAIL(err, DT_ERR_FORMAT, "not a JSON model: it is empty");
    if (memchr(text, 0, size))
        return DTI_FAIL(err, DT_ERR_FORMAT,
                        "not a JSON model: it has NUL bytes, like a binary or UTF-16 file");
    const char *end = find_nul(text, size);
    if (end)
        return syntax_error("a NUL or malformed \\u escape", text, end, err);
    DTI_TRY(call_parser(out, text, size, &end, err));
    if (!*out)
        return syntax_error("a syntax error or an early end", text, end, err);
    for (; end < text + size; end++)
        if (!strchr(" \t\r\n", *end))
            return syntax_error("text after the end", text, end, err);
    return DT_OK;
}
