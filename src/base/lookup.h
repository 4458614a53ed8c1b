/* Finds a name exactly if it can, and otherwise as the only name with the same key. */
#ifndef CLI_BASE_LOOKUP_H
#define CLI_BASE_LOOKUP_H

#include "words.h"

/* Returns a new string. */
typedef char *(*key_fn)(const char *name);

struct lookup {
    const struct words *names; /* borrowed */
    key_fn key;
    struct words keys;
    size_t *name_of_key; /* NOT_FOUND where names share a key */
};

void lookup_init(struct lookup *lookup, const struct words *names, key_fn key);
size_t lookup_find(const struct lookup *lookup, const char *name);
void lookup_free(struct lookup *lookup);

#endif
