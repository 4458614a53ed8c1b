/* UTF-8 text, on utf8proc. */
#include "text.h"

#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* Reads one character and returns its bytes. An invalid byte is one character, with code -1. */
static size_t next_character(const char *text, int32_t *code)
{
    utf8proc_ssize_t size =
        utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)strnlen(text, 4), code);
    if (size > 0)
        return (size_t)size;
    *code = -1;
    return 1;
}

static char *mapped(const char *text, utf8proc_option_t options)
{
    uint8_t *result = NULL;
    utf8proc_ssize_t length =
        utf8proc_map((const uint8_t *)text, 0, &result,
                     options | UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    return length == UTF8PROC_ERROR_INVALIDUTF8 ? NULL : allocated(result);
}

static bool is_blank(int32_t code)
{
    enum { ZERO_WIDTH_SPACE = 0x200B, BYTE_ORDER_MARK = 0xFEFF };
    return (code >= '\t' && code <= '\r') || code == ZERO_WIDTH_SPACE || code == BYTE_ORDER_MARK ||
           utf8proc_category(code) == UTF8PROC_CATEGORY_ZS;
}

char *text_normalised(const char *text)
{
    char *result = mapped(text, UTF8PROC_COMPOSE);
    if (!result)
        return NULL;
    size_t start = 0, end = 0;
    for (size_t at = 0, size; result[at]; at += size) {
        int32_t code;
        size = next_character(result + at, &code);
        if (is_blank(code))
            continue;
        if (end == 0)
            start = at;
        end = at + size;
    }
    memmove(result, result + start, end - start);
    result[end - start] = '\0';
    return result;
}

char *text_without_case(const char *text)
{
    char *result = mapped(text, UTF8PROC_CASEFOLD | UTF8PROC_COMPAT);
    return result ? result : copy_text(text);
}

char *text_without_punctuation(const char *text)
{
    char *result = text_without_case(text);
    size_t kept = 0;
    for (size_t at = 0, size; result[at]; at += size) {
        int32_t code;
        size = next_character(result + at, &code);
        utf8proc_category_t category = utf8proc_category(code);
        if (is_blank(code) ||
            (category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_PO))
            continue;
        memmove(result + kept, result + at, size);
        kept += size;
    }
    result[kept] = '\0';
    return result;
}

/* The marks that change the direction of writing count too: they can reorder a line. */
static bool is_control(int32_t code)
{
    return code < ' ' || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

char *text_printable(const char *text)
{
    enum { ESCAPE_SIZE = sizeof "\\x00" };
    char *result = allocate(strlen(text) + 1, ESCAPE_SIZE), *end = result;
    for (size_t size; *text; text += size) {
        int32_t code;
        size = next_character(text, &code);
        for (size_t i = 0; i < size; i++) {
            if (is_control(code))
                end += snprintf(end, ESCAPE_SIZE, "\\x%02x", (unsigned char)text[i]);
            else
                *end++ = text[i];
        }
    }
    return result;
}

size_t text_width(const char *text)
{
    size_t width = 0;
    while (*text) {
        int32_t code;
        text += next_character(text, &code);
        width += (size_t)utf8proc_charwidth(code);
    }
    return width;
}

/* Levenshtein's distance between the starts of two texts, one row of its table at a time. */
static size_t edit_distance(const char *a, const char *b)
{
    enum { COMPARED = 64 };
    size_t row[COMPARED + 1], length = strnlen(b, COMPARED);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; i < COMPARED && a[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replace = diagonal + (a[i] != b[j - 1]);
            size_t skip = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = replace < skip ? replace : skip;
        }
    }
    return row[length];
}

size_t text_nearest(const char *text, const char *const *names, size_t count)
{
    char *key = text_without_case(text);
    size_t nearest = 0, least = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        char *other = text_without_case(names[i]);
        size_t distance = edit_distance(key, other);
        free(other);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    free(key);
    return nearest;
}

bool text_in_list(const char *text, size_t length, const char *list)
{
    while (*list) {
        size_t size = strcspn(list, " ");
        if (size == length && strncasecmp(text, list, length) == 0)
            return true;
        list += size + (list[size] == ' ');
    }
    return false;
}

const char *text_of_number(double value, char text[NUMBER_TEXT_SIZE])
{
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, NUMBER_TEXT_SIZE, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    return text;
}
