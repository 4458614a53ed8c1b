/* The host's own notes on a tree. */
#include "core/error.h"
#include "core/limits.h"
#include "tree/tree.h"

#include <string.h>

/* Sets *place to where the key is, or to where it would go. */
static bool find_note(const dt_tree *t, const char *key, int32_t *place)
{
    int32_t low = 0;
    for (int32_t high = t->note_count; low < high;) {
        int32_t middle = (low + high) / 2;
        if (strcmp(t->notes[middle].key, key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *place = low;
    return low < t->note_count && strcmp(t->notes[low].key, key) == 0;
}

static void free_note(dt_tree *t, dti_note note)
{
    dti_free(&t->heap, note.key);
    dti_free(&t->heap, note.value);
}

static void remove_note(dt_tree *t, int32_t place)
{
    dti_note *note = &t->notes[place];
    free_note(t, *note);
    t->note_count--;
    memmove(note, note + 1, (size_t)(t->note_count - place) * sizeof *note);
}

dt_status dt_tree_set_note(dt_tree *t, const char *key, const char *value, dt_error *err)
{
    DTI_REQUIRE(t, err);
    DTI_REQUIRE(key, err);
    DTI_TRY(dti_check_name(key, "note", err));
    int32_t place = 0;
    bool found = find_note(t, key, &place);
    if (!value) {
        if (found)
            remove_note(t, place);
        return DT_OK;
    }
    DTI_TRY(dti_check_name(value, "note's value", err));
    if (!found && t->note_count == DTI_MAX_NOTES)
        return DTI_FAIL(err, DT_ERR_LIMIT, "there are more than %d notes", DTI_MAX_NOTES);

    /* Copied first, because the arguments may be the old note's own strings. */
    dti_note note = {dti_copy_text(&t->heap, key), dti_copy_text(&t->heap, value)};
    if (!note.key || !note.value || !DTI_RESERVE(&t->heap, t->notes, t->note_count + 1)) {
        free_note(t, note);
        return DTI_NO_MEMORY(err);
    }
    dti_note *slot = &t->notes[place];
    if (found)
        free_note(t, *slot);
    else
        memmove(slot + 1, slot, (size_t)(t->note_count++ - place) * sizeof *slot);
    *slot = note;
    return DT_OK;
}

const char *dt_tree_note(const dt_tree *t, const char *key)
{
    int32_t place = 0;
    return t && key && find_note(t, key, &place) ? t->notes[place].value : NULL;
}

const char *dt_tree_note_key(const dt_tree *t, int32_t index)
{
    return t && index >= 0 && index < t->note_count ? t->notes[index].key : NULL;
}

int32_t dt_tree_is_proven(const dt_tree *t)
{
    const char *outcome = dt_tree_note(t, DTI_SEARCH_NOTE);
    return outcome ? strcmp(outcome, DTI_SEARCH_FINISHED) == 0 : -1;
}
