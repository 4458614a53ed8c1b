/* The table of `dtree splits`. */
#ifndef CLI_VIEWS_QUESTIONS_H
#define CLI_VIEWS_QUESTIONS_H

#include <dtree.h>

struct questions {
    const dt_tree *model; /* or NULL */
    int32_t node;
    dt_split *splits; /* at least one, and those without a split last */
    size_t count, capacity;
};

void questions_print(const struct questions *questions);
void questions_write_json(const struct questions *questions);

#endif
