/* One parameter's value, from text and back to it. */
#include "core/number.h"
#include "core/params_table.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

_Static_assert(DT_VALUE_SIZE >= DTI_NUMBER_SIZE, "a value has room for any number");

static bool holds_int32(const dti_param *row)
{
    return row->kind == DTI_PARAM_CHOICE || row->kind == DTI_PARAM_WHOLE;
}

static bool read_seed(const char *text, uint64_t *out)
{
    uint64_t seed = 0;
    do {
        if (*text < '0' || *text > '9' || __builtin_mul_overflow(seed, 10U, &seed) ||
            __builtin_add_overflow(seed, *text - '0', &seed))
            return false;
    } while (*++text);
    *out = seed;
    return true;
}

static bool read_word(const dti_param *row, const char *text, double *out)
{
    for (int i = 0; i < DTI_MAX_PARAM_WORDS && row->words[i].text; i++) {
        if (strcmp(row->words[i].text, text) == 0) {
            *out = row->words[i].value;
            return true;
        }
    }
    return false;
}

static bool read_number(const dti_param *row, const char *text, double *out)
{
    if (row->kind == DTI_PARAM_CHOICE || !dti_parse_number(text, out))
        return false;
    /* Where a row gives "1.0" a meaning apart from "1", "1.00" and "1e0" share it. */
    if (*out == 1 && strpbrk(text, ".eE") && read_word(row, "1.0", out))
        return true;
    if (row->kind == DTI_PARAM_COUNT_OR_SHARE && *out > 0 && *out < 1)
        return true;
    if (*out == 0)
        *out = 0; /* not -0, which would give the same tree a different file */
    return *out >= row->least && *out <= row->most &&
           (row->kind == DTI_PARAM_REAL || *out == floor(*out));
}

bool dti_param_read(const dti_param *row, dti_settings *settings, const char *text)
{
    void *field = (char *)settings + row->offset;
    if (row->kind == DTI_PARAM_SEED)
        return read_seed(text, field);
    double value = 0;
    if (!read_word(row, text, &value) && !read_number(row, text, &value))
        return false;
    if (holds_int32(row))
        *(int32_t *)field = (int32_t)value;
    else
        *(double *)field = value;
    return true;
}

void dti_param_write(const dti_param *row, const dti_settings *settings, char out[DT_VALUE_SIZE])
{
    const void *field = (const char *)settings + row->offset;
    if (row->kind == DTI_PARAM_SEED) {
        (void)snprintf(out, DT_VALUE_SIZE, "%" PRIu64, *(const uint64_t *)field);
        return;
    }
    double value = holds_int32(row) ? *(const int32_t *)field : *(const double *)field;
    for (int i = 0; i < DTI_MAX_PARAM_WORDS && row->words[i].text; i++) {
        if (row->words[i].value == value) {
            memcpy(out, row->words[i].text, strlen(row->words[i].text) + 1);
            return;
        }
    }
    dti_format_number(out, value);
}
