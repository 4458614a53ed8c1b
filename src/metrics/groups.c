/* Names groups as training names levels, so that 1 and 1.0 are one group. */
#include "groups.h"

#include "base/memory.h"
#include "base/message.h"

#include <stdlib.h>

static size_t add_group(struct groups *groups, const char *name)
{
    size_t known = groups->names.count, place = words_add(&groups->names, name);
    if (place == known) {
        groups->tallies =
            reserve(groups->tallies, &groups->capacity, known + 1, sizeof(struct tally));
        groups->tallies[place] = (struct tally){0};
    }
    return place;
}

bool groups_find(struct groups *groups, const struct reader *reader, const char *level, size_t *out)
{
    const char *text = reader_cell(reader, groups->column);
    if (level) {
        *out = add_group(groups, level);
    } else if (cell_is_missing(&reader->conventions, text)) {
        *out = add_group(groups, "");
    } else if ((*out = words_find(&groups->names, text)) == NOT_FOUND) {
        char *name = cell_level_name(&reader->conventions, text);
        *out = add_group(groups, name);
        free(name);
    }
    return groups->names.count <= MOST_GROUPS_OF_ROWS ||
           fail_at(reader->path, reader->line,
                   "--by: column " QUOTED " is over the limit of %d groups; use a column of "
                   "categories, or of ranges",
                   groups->title, MOST_GROUPS_OF_ROWS);
}

void groups_sort(struct groups *groups)
{
    const char **names = allocate(groups->names.count, sizeof *names);
    size_t count = 0;
    for (size_t i = 0; i < groups->names.count; i++)
        if (*groups->names.text[i])
            names[count++] = groups->names.text[i];
    cell_sort_levels(names, count);
    struct groups sorted = {.title = groups->title, .column = groups->column};
    for (size_t i = 0; i < groups->names.count; i++) {
        const char *name = i < count ? names[i] : "";
        size_t place = add_group(&sorted, name);
        sorted.tallies[place] = groups->tallies[words_find(&groups->names, name)];
    }
    free(names);
    groups_free(groups);
    *groups = sorted;
}

void groups_free(struct groups *groups)
{
    words_free(&groups->names);
    free(groups->tallies);
}
