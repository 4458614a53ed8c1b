/* Showing feature importances. */
#include "importances.h"

#include "base/memory.h"

#include <stdlib.h>

enum { MOST_SHOWN = 5 };

static double *importances_of(const dt_tree *tree)
{
    double *shares = allocate((size_t)dt_tree_feature_count(tree), sizeof *shares);
    dt_tree_importances(tree, shares, dt_tree_feature_count(tree), NULL);
    return shares;
}

void importances_add_rows(struct table *table, const dt_tree *tree)
{
    double *shares = importances_of(tree);
    for (int shown = 0; shown < MOST_SHOWN; shown++) {
        int32_t top = 0;
        for (int32_t feature = 1; feature < dt_tree_feature_count(tree); feature++)
            if (shares[feature] > shares[top])
                top = feature;
        if (shares[top] == 0)
            break;
        table_pair(table, shown ? "" : "Importance", "%.4f %s", shares[top],
                   dt_tree_feature_name(tree, top));
        shares[top] = 0;
    }
    free(shares);
}

void importances_write_json(struct json *json, const dt_tree *tree)
{
    double *shares = importances_of(tree);
    json_open(json, "importances", '{');
    for (int32_t feature = 0; feature < dt_tree_feature_count(tree); feature++)
        json_number(json, dt_tree_feature_name(tree, feature), shares[feature]);
    json_close(json, '}');
    free(shares);
}
