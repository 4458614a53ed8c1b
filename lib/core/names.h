/* A list of distinct names, found by number or by text in constant time. Zeroed means empty. */
#ifndef DTREE_CORE_NAMES_H
#define DTREE_CORE_NAMES_H

#include "core/heap.h"

typedef struct dti_names {
    int32_t count;
    char **items;
} dti_names;

/* The name's number, or -1. */
int32_t dti_names_find(const dti_names *names, const char *name);

#endif
