/* Lists of names: validating, hashing and sorting them. */
#include "core/names.h"

#include "core/error.h"
#include "core/limits.h"
#include "core/number.h"
#include "core/random.h"

#include <string.h>

#define FIRST_SLOT_COUNT 8
#define EXCERPT_BYTES 60

typedef struct dti_name_slot {
    uint32_t hash;
    int32_t ordinal; /* the name's number plus one, so that a zeroed slot is empty */
} dti_name_slot;

/* The bytes in a well-formed character (RFC 3629), or 0 at a fault or the end of the text. */
static size_t character_size(const unsigned char *bytes)
{
    if (bytes[0] < 0x80)
        return bytes[0] != 0;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4)
        return 0;
    size_t size = 2 + (size_t)(bytes[0] >= 0xE0) + (size_t)(bytes[0] >= 0xF0);
    uint32_t code = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return overlong || surrogate || code > 0x10FFFF ? 0 : size;
}

static size_t valid_prefix(const char *text, size_t limit)
{
    size_t length = 0;
    for (;;) {
        size_t size = character_size((const unsigned char *)text + length);
        if (size == 0 || length + size > limit)
            return length;
        length += size;
    }
}

int dti_excerpt(const char *text)
{
    return (int)valid_prefix(text, EXCERPT_BYTES);
}

dt_status dti_check_name(const char *name, const char *what, dt_error *err)
{
    if (!name)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "a %s name is NULL", what);
    size_t valid = valid_prefix(name, DTI_MAX_NAME_BYTES);
    if (name[valid] == '\0')
        return DT_OK;
    if (strnlen(name, DTI_MAX_NAME_BYTES + 1) > DTI_MAX_NAME_BYTES)
        return DTI_FAIL(err, DT_ERR_LIMIT, "the %s name '%.*s...' is over the limit of %d bytes",
                        what, dti_excerpt(name), name, DTI_MAX_NAME_BYTES);
    return DTI_FAIL(err, DT_ERR_DATA, "the %s name '%.*s...' is not valid UTF-8 at byte %zu", what,
                    dti_excerpt(name), name, valid);
}

static uint32_t hash_of(const char *name, uint32_t seed)
{
    size_t length = strlen(name);
    uint64_t hash = seed;
    uint64_t word = 0;
    for (; length >= sizeof word; length -= sizeof word, name += sizeof word) {
        memcpy(&word, name, sizeof word);
        hash = dti_draw(hash, word);
    }
    for (word = 0; length > 0; length--)
        word = word << 8 | (unsigned char)name[length - 1];
    return (uint32_t)dti_draw(hash, word);
}

/* The slot that holds the name, or else the empty one that would. */
static dti_name_slot *slot_for(const dti_names *names, const char *name, uint32_t hash)
{
    for (uint32_t at = hash;; at++) {
        dti_name_slot *slot = &names->slots[at & (names->slot_count - 1)];
        if (slot->ordinal == 0 ||
            (slot->hash == hash && strcmp(names->items[slot->ordinal - 1], name) == 0))
            return slot;
    }
}

int32_t dti_names_find(const dti_names *names, const char *name)
{
    if (names->count == 0 || !name)
        return -1;
    return slot_for(names, name, hash_of(name, names->seed))->ordinal - 1;
}

static bool reserve_slots(dti_heap *heap, dti_names *names, int32_t count)
{
    uint32_t slot_count = names->slots ? names->slot_count : FIRST_SLOT_COUNT;
    while (slot_count / 2 < (uint32_t)count)
        slot_count *= 2;
    if (slot_count == names->slot_count)
        return true;
    dti_name_slot *slots = DTI_NEW_ZEROED(heap, dti_name_slot, slot_count);
    if (!slots)
        return false;
    /* An address differs from run to run, so a file cannot be prepared with names that collide.
     * Nothing that the host sees depends on the order of the slots. */
    if (!names->slots)
        names->seed = (uint32_t)dti_draw((uintptr_t)slots, 0);
    for (uint32_t old = 0; names->slots && old < names->slot_count; old++) {
        if (names->slots[old].ordinal == 0)
            continue;
        uint32_t at = names->slots[old].hash;
        while (slots[at & (slot_count - 1)].ordinal != 0)
            at++;
        slots[at & (slot_count - 1)] = names->slots[old];
    }
    dti_free(heap, names->slots);
    names->slots = slots;
    names->slot_count = slot_count;
    return true;
}

static void point_items_at_text(dti_names *names)
{
    char *name = names->text;
    for (int32_t i = 0; i < names->count; i++) {
        names->items[i] = name;
        name += strlen(name) + 1;
    }
}

static bool reserve(dti_heap *heap, dti_names *names, int32_t count, int64_t text_size)
{
    uintptr_t old_address = (uintptr_t)names->text;
    if (!reserve_slots(heap, names, count) || !DTI_RESERVE(heap, names->items, count) ||
        !DTI_RESERVE(heap, names->text, text_size))
        return false;
    if ((uintptr_t)names->text != old_address)
        point_items_at_text(names);
    return true;
}

/* There must be room. Returns false if the name is there already. */
static bool append(dti_names *names, const char *name, size_t size)
{
    uint32_t hash = hash_of(name, names->seed);
    dti_name_slot *slot = slot_for(names, name, hash);
    if (slot->ordinal != 0)
        return false;
    names->items[names->count++] = memcpy(names->text + names->text_size, name, size);
    names->text_size += size;
    *slot = (dti_name_slot){hash, names->count};
    return true;
}

dt_status dti_names_add(dti_heap *heap, dti_names *names, const char *name, const char *what,
                        dt_error *err)
{
    DTI_TRY(dti_check_name(name, what, err));
    size_t size = strlen(name) + 1;
    if (!reserve(heap, names, names->count + 1, (int64_t)names->text_size + (int64_t)size))
        return DTI_NO_MEMORY(err);
    if (!append(names, name, size))
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "the %s name '%.*s' is used twice", what,
                        dti_excerpt(name), name);
    return DT_OK;
}

dt_status dti_names_number(dti_heap *heap, dti_names *out, const char *prefix, int32_t count,
                           dt_error *err)
{
    char name[DTI_NUMBER_SIZE + 8];
    size_t prefix_length = strlen(prefix);
    memcpy(name, prefix, prefix_length + 1);
    int64_t longest = (int64_t)prefix_length + dti_format_number(name + prefix_length, count) + 1;
    if (!reserve(heap, out, count, longest * count)) {
        dti_names_free(heap, out);
        return DTI_NO_MEMORY(err);
    }
    for (int32_t i = 0; i < count; i++)
        append(out, name, prefix_length + (size_t)dti_format_number(name + prefix_length, i) + 1);
    return DT_OK;
}

dt_status dti_names_copy(dti_heap *heap, dti_names *out, const dti_names *names, dt_error *err)
{
    if (names->count == 0) {
        *out = (dti_names){0};
        return DT_OK;
    }
    dti_names copy = *names;
    copy.items = DTI_NEW(heap, char *, names->count);
    copy.text = dti_copy(heap, names->text, (int64_t)names->text_size, 1);
    copy.slots = dti_copy(heap, names->slots, names->slot_count, sizeof *names->slots);
    if (!copy.items || !copy.text || !copy.slots) {
        dti_names_free(heap, &copy);
        return DTI_NO_MEMORY(err);
    }
    for (int32_t i = 0; i < names->count; i++)
        copy.items[i] = copy.text + (names->items[i] - names->text);
    *out = copy;
    return DT_OK;
}

/* A name's first bytes as a big-endian number settle most comparisons without a cache miss. */
typedef struct sort_key {
    uint64_t head;
    int32_t number;
} sort_key;

static uint64_t head_of(const char *name)
{
    uint64_t head = 0;
    for (int shift = 56; shift >= 0 && *name; shift -= 8)
        head |= (uint64_t)(unsigned char)*name++ << shift;
    return head;
}

static bool before(char *const *items, sort_key a, sort_key b)
{
    return a.head != b.head ? a.head < b.head : strcmp(items[a.number], items[b.number]) < 0;
}

/* A bottom-up merge sort. Returns whichever of the two arrays holds the result. */
static const sort_key *merge_sort(char *const *items, sort_key *from, sort_key *to, int32_t count)
{
    for (int32_t run = 1; run < count; run *= 2) {
        for (int32_t at = 0; at < count;) {
            int32_t middle = count - at > run ? at + run : count;
            int32_t end = count - middle > run ? middle + run : count;
            for (int32_t left = at, right = middle; at < end; at++) {
                bool take_right =
                    left == middle || (right < end && before(items, from[right], from[left]));
                to[at] = from[take_right ? right++ : left++];
            }
        }
        sort_key *merged = to;
        to = from;
        from = merged;
    }
    return from;
}

dt_status dti_names_sort(dti_heap *heap, dti_names *names, int32_t *new_number, dt_error *err)
{
    sort_key *keys = DTI_NEW(heap, sort_key, 2 * (int64_t)names->count);
    char *text = keys ? DTI_NEW(heap, char, (int64_t)names->text_size) : NULL;
    if (!text) {
        dti_free(heap, keys);
        return DTI_NO_MEMORY(err);
    }
    for (int32_t i = 0; i < names->count; i++)
        keys[i] = (sort_key){head_of(names->items[i]), i};
    const sort_key *sorted = merge_sort(names->items, keys, keys + names->count, names->count);

    char *end = text;
    for (int32_t i = 0; i < names->count; i++) {
        new_number[sorted[i].number] = i;
        end = stpcpy(end, names->items[sorted[i].number]) + 1;
    }
    for (uint32_t at = 0; at < names->slot_count; at++) {
        if (names->slots[at].ordinal != 0)
            names->slots[at].ordinal = new_number[names->slots[at].ordinal - 1] + 1;
    }
    dti_free(heap, keys);
    dti_free(heap, names->text);
    names->text = text;
    point_items_at_text(names);
    return DT_OK;
}

void dti_names_free(dti_heap *heap, dti_names *names)
{
    dti_free(heap, (void *)names->items);
    dti_free(heap, names->text);
    dti_free(heap, names->slots);
    *names = (dti_names){0};
}
