/* JSON output. */
#include "json.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>

static void write_string(const char *text)
{
    putchar('"');
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bool high_control = at[0] == 0xC2 && at[1] >= 0x80 && at[1] <= 0x9F;
        at += high_control;
        if (high_control || *at < ' ' || *at == 0x7F)
            printf("\\u%04x", *at);
        else if (*at == '"' || *at == '\\')
            printf("\\%c", *at);
        else
            putchar_unlocked(*at);
    }
    putchar('"');
}

static void begin_value(struct json *json, const char *key)
{
    if (json->needs_comma)
        fputs(", ", stdout);
    json->needs_comma = true;
    if (key) {
        write_string(key);
        fputs(": ", stdout);
    }
}

void json_open(struct json *json, const char *key, char bracket)
{
    begin_value(json, key);
    putchar(bracket);
    json->depth++;
    json->needs_comma = false;
}

void json_close(struct json *json, char bracket)
{
    putchar(bracket);
    json->needs_comma = true;
    if (--json->depth == 0)
        putchar('\n');
}

void json_string(struct json *json, const char *key, const char *text)
{
    begin_value(json, key);
    if (text)
        write_string(text);
    else
        fputs("null", stdout);
}

void json_number(struct json *json, const char *key, double value)
{
    char text[NUMBER_TEXT_SIZE];
    begin_value(json, key);
    fputs(isfinite(value) ? text_of_number(value, text) : "null", stdout);
}

void json_names(struct json *json, const char *key, const dt_tree *tree,
                const char *(*name_at)(const dt_tree *, int32_t))
{
    json_open(json, key, '[');
    for (int32_t i = 0; name_at(tree, i); i++)
        json_string(json, NULL, name_at(tree, i));
    json_close(json, ']');
}
