/* A list of distinct names, found by number or by text in constant time. Zeroed means empty.
 *
 * A list is three blocks of one heap, however long it is, so adding a name may move the others.
 * A call that fails leaves the list as it was. `what` is a noun for messages, such as "class". */
#ifndef DTREE_CORE_NAMES_H
#define DTREE_CORE_NAMES_H

#include "core/heap.h"

typedef struct dti_names {
    int32_t count;
    char **items;
    char *text; /* the names end to end, in the order of items */
    size_t text_size;
    struct dti_name_slot *slots; /* a hash table, at most half full */
    uint32_t slot_count, seed;
} dti_names;

/* Refuses NULL (DT_ERR_ARGUMENT), bytes that are not UTF-8 (DT_ERR_DATA) and more than
 * DTI_MAX_NAME_BYTES (DT_ERR_LIMIT). */
dt_status dti_check_name(const char *name, const char *what, dt_error *err);

/* How much of a host's text a message quotes, for "%.*s": a short prefix that is valid UTF-8. */
int dti_excerpt(const char *text);

/* The name's number, or -1. NULL is never found. */
int32_t dti_names_find(const dti_names *names, const char *name);

/* Checks a name and appends a copy. One that is there already is DT_ERR_ARGUMENT. */
dt_status dti_names_add(dti_heap *heap, dti_names *names, const char *name, const char *what,
                        dt_error *err);

/* Fills an empty list with prefix0, prefix1 and so on. The prefix is a few letters at most. */
dt_status dti_names_number(dti_heap *heap, dti_names *out, const char *prefix, int32_t count,
                           dt_error *err);

dt_status dti_names_copy(dti_heap *heap, dti_names *out, const dti_names *names, dt_error *err);

/* Puts the names in byte order. new_number[i] is where the name that was number i went. */
dt_status dti_names_sort(dti_heap *heap, dti_names *names, int32_t *new_number, dt_error *err);

/* Gives the blocks back early, and leaves the list empty. */
void dti_names_free(dti_heap *heap, dti_names *names);

#endif
