/* A set of strings, by open addressing. */
#include "words.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* The slot that holds the text, or the empty one where it belongs. The hash is FNV-1a. */
static uint32_t *slot_of(const struct words *words, const char *text)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (const char *c = text; *c; c++)
        hash = (hash ^ (unsigned char)*c) * 0x100000001b3U;
    for (size_t at = (size_t)(hash ^ (hash >> 32));; at++) {
        uint32_t *slot = &words->slots[at & (words->slot_count - 1)];
        if (!*slot || strcmp(words->text[*slot - 1], text) == 0)
            return slot;
    }
}

static void grow_slots(struct words *words)
{
    free(words->slots);
    words->slot_count = words->slot_count ? 2 * words->slot_count : 8;
    words->slots = allocate(words->slot_count, sizeof *words->slots);
    for (size_t i = 0; i < words->count; i++)
        *slot_of(words, words->text[i]) = (uint32_t)i + 1;
}

size_t words_add(struct words *words, const char *text)
{
    if (2 * words->count >= words->slot_count)
        grow_slots(words);
    uint32_t *slot = slot_of(words, text);
    if (!*slot) {
        words->text = reserve(words->text, &words->capacity, words->count + 1, sizeof(char *));
        words->text[words->count++] = copy_text(text);
        *slot = (uint32_t)words->count;
    }
    return *slot - 1;
}

size_t words_find(const struct words *words, const char *text)
{
    uint32_t slot = words->count ? *slot_of(words, text) : 0;
    return slot ? slot - 1 : NOT_FOUND;
}

char *words_listed(const struct words *words, size_t most)
{
    char *list = copy_text("");
    for (size_t i = 0; i < words->count && i <= most; i++) {
        char *longer = i == most ? format_text("%s and %zu more", list, words->count - most)
                                 : format_text("%s%s%.80s", list, i ? ", " : "", words->text[i]);
        free(list);
        list = longer;
    }
    return list;
}

void words_free(struct words *words)
{
    for (size_t i = 0; i < words->count; i++)
        free(words->text[i]);
    free(words->text);
    free(words->slots);
    *words = (struct words){0};
}
