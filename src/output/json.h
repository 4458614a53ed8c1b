/* Writes one JSON value to stdout, on one line. A key is NULL at the top and within an array. */
#ifndef CLI_OUTPUT_JSON_H
#define CLI_OUTPUT_JSON_H

#include <dtree.h>
#include <stdbool.h>

/* Starts as all zeros. */
struct json {
    int depth;
    bool needs_comma;
};

/* The bracket is '{' or '[', and then '}' or ']'. */
void json_open(struct json *json, const char *key, char bracket);
void json_close(struct json *json, char bracket);

/* NULL text is null. */
void json_string(struct json *json, const char *key, const char *text);

/* Exact. NaN and infinity are null. */
void json_number(struct json *json, const char *key, double value);

/* An array of all that an accessor such as dt_tree_class_name gives. */
void json_names(struct json *json, const char *key, const dt_tree *tree,
                const char *(*name_at)(const dt_tree *, int32_t));

#endif
