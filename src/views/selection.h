/* What cross-validation found: the table of `dtree cv`, and the choices that a fit made. */
#ifndef CLI_VIEWS_SELECTION_H
#define CLI_VIEWS_SELECTION_H

#include "input/grid.h"
#include "output/json.h"
#include "output/table.h"

struct comparison {
    struct grid grid;
    dt_cv_score *scores; /* one for each combination */
    size_t winner;
    bool classifies;
};

void comparison_print(const struct comparison *comparison);
void comparison_write_json(const struct comparison *comparison);

/* Both add to train's summary, and add nothing if the fit chose nothing. `asked` holds the
 * parameters that dt_fit was given, which came from the arguments. */
void choices_add_rows(struct table *table, const dt_tree *tree, const dt_params *asked,
                      const struct arguments *arguments);
void choices_write_json(struct json *json, const dt_tree *tree, const dt_params *asked,
                        const struct arguments *arguments);

#endif
