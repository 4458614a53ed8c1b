/* Buffered output, and the escaping of names. */
#include "io/sink.h"

#include "core/error.h"
#include "core/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

dt_status dti_sink_flush(dti_sink *sink, dt_error *err)
{
    if (!sink->failed && sink->used > 0)
        sink->failed = sink->write(sink->context, sink->buffer, sink->used) != 0;
    sink->used = 0;
    return sink->failed ? DTI_FAIL(err, DT_ERR_IO, "the write callback failed") : DT_OK;
}

void dti_put_bytes(dti_sink *sink, const char *bytes, size_t size)
{
    while (size > 0 && !sink->failed) {
        size_t room = sizeof sink->buffer - sink->used;
        size_t part = size < room ? size : room;
        memcpy(sink->buffer + sink->used, bytes, part);
        sink->used += part;
        bytes += part;
        size -= part;
        if (part == room)
            (void)dti_sink_flush(sink, NULL);
    }
}

void dti_put(dti_sink *sink, const char *text)
{
    dti_put_bytes(sink, text, strlen(text));
}

void dti_put_number(dti_sink *sink, double value)
{
    char text[DTI_NUMBER_SIZE];
    dti_put_bytes(sink, text, (size_t)dti_format_number(text, value));
}

void dti_put_rounded(dti_sink *sink, double value)
{
    /* Reading the digits back gives the nearest double, which scaling them would not. */
    if (isnormal(value)) {
        int exponent = (int)floor(log10(fabs(value))) - 3;
        exponent = exponent > 0 && fabs(value) < 1e15 ? 0 : exponent;
        char text[DTI_NUMBER_SIZE];
        (void)snprintf(text, sizeof text, "%llde%d", llround(value / pow(10, exponent)), exponent);
        (void)dti_parse_number(text, &value);
    }
    dti_put_number(sink, value);
}

void dti_put_share(dti_sink *sink, double share)
{
    double thousandths = floor(share * 1000 + 0.5);
    if (thousandths == 0 && share > 0)
        dti_put(sink, "<0.1");
    else if (thousandths == 1000 && share < 1)
        dti_put(sink, ">99.9");
    else
        dti_put_number(sink, thousandths / 10);
    dti_put(sink, "%");
}

void dti_put_rows(dti_sink *sink, double rows)
{
    dti_put_number(sink, rows);
    dti_put(sink, rows == 1 ? " row" : " rows");
}

/* The length of the character at text if it must not appear raw, and otherwise 0. */
static int unprintable_length(const unsigned char *text, unsigned *code)
{
    *code = text[0];
    if (text[0] < 0x20 || text[0] == 0x7F)
        return 1;
    if (text[0] == 0xC2 && text[1] < 0xA0) {
        *code = text[1];
        return 2;
    }
    if (text[0] != 0xE2)
        return 0;
    *code = 0x2000U | (text[1] & 0x3FU) << 6 | (text[2] & 0x3FU);
    return (*code >= 0x2028 && *code <= 0x202E) || (*code >= 0x2066 && *code <= 0x2069) ? 3 : 0;
}

void dti_put_escaped(dti_sink *sink, const char *text, bool quoted)
{
    const char *quote = quoted ? "\"" : "";
    dti_put(sink, quote);
    while (*text && !sink->failed) {
        unsigned code = 0;
        int length = unprintable_length((const unsigned char *)text, &code);
        if (length > 0) {
            char escape[sizeof "\\uffffffff"];
            (void)snprintf(escape, sizeof escape, "\\u%04x", code);
            dti_put(sink, escape);
            text += length;
            continue;
        }
        if (*text == '\\' || *text == *quote)
            dti_put(sink, "\\");
        dti_put_bytes(sink, text++, 1);
    }
    dti_put(sink, quote);
}
