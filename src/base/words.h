/* A set of distinct strings, numbered in order of arrival. All zeros is the empty set. */
#ifndef CLI_BASE_WORDS_H
#define CLI_BASE_WORDS_H

#include <stddef.h>
#include <stdint.h>

#define NOT_FOUND SIZE_MAX

struct words {
    char **text;
    size_t count, capacity;
    uint32_t *slots; /* a hash table of word numbers plus one, at most half full */
    size_t slot_count;
};

/* Returns the word's number. A new word is copied. */
size_t words_add(struct words *words, const char *text);
size_t words_find(const struct words *words, const char *text);

/* The first words with commas between, and how many are left. The caller frees it. */
char *words_listed(const struct words *words, size_t most);

static inline const char *const *words_array(const struct words *words)
{
    return (const char *const *)words->text;
}

void words_free(struct words *words);

#endif
