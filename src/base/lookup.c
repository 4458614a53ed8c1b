/* Exact, then loose, matching of names. */
#include "lookup.h"

#include "base/memory.h"

#include <stdlib.h>

void lookup_init(struct lookup *lookup, const struct words *names, key_fn key)
{
    *lookup = (struct lookup){names, key, {0}, allocate(names->count, sizeof(size_t))};
    for (size_t i = 0; i < names->count; i++) {
        char *text = key(names->text[i]);
        size_t known = lookup->keys.count, place = words_add(&lookup->keys, text);
        lookup->name_of_key[place] = place == known ? i : NOT_FOUND;
        free(text);
    }
}

size_t lookup_find(const struct lookup *lookup, const char *name)
{
    size_t found = words_find(lookup->names, name);
    if (found != NOT_FOUND)
        return found;
    char *key = lookup->key(name);
    found = words_find(&lookup->keys, key);
    free(key);
    return found == NOT_FOUND ? NOT_FOUND : lookup->name_of_key[found];
}

void lookup_free(struct lookup *lookup)
{
    words_free(&lookup->keys);
    free(lookup->name_of_key);
}
