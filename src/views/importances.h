/* Feature importances in train's summary. */
#ifndef CLI_VIEWS_IMPORTANCES_H
#define CLI_VIEWS_IMPORTANCES_H

#include "output/json.h"
#include "output/table.h"

/* The largest few that are above zero. */
void importances_add_rows(struct table *table, const dt_tree *tree);

/* All of them, by feature name. */
void importances_write_json(struct json *json, const dt_tree *tree);

#endif
