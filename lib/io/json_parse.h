/* Parsing with cJSON, made strict and independent of the locale. */
#ifndef DTREE_IO_JSON_PARSE_H
#define DTREE_IO_JSON_PARSE_H

#include "dtree.h"

#include <cjson/cJSON.h>

/* The caller passes *out to cJSON_Delete, even on failure. */
dt_status dti_json_parse(cJSON **out, const char *text, size_t size, dt_error *err);

#endif
