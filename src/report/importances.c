/* The features that matter most, as a table with bars. */
#include "base/memory.h"
#include "base/message.h"
#include "html.h"
#include "ranking.h"
#include "report.h"

#include <stdlib.h>

static void write_table(FILE *out, const dt_tree *tree, const struct ranking *ranking)
{
    fputs("<p class=note>Each feature's share of the impurity that the splits removed in training. "
          "It favours features with many distinct values, and does not show cause.</p>\n",
          out);
    html_table(out, ranking->count, "<th>Feature<th>Importance<td>");
    for (size_t i = 0; i < ranking->count; i++) {
        html_row(out, dt_tree_feature_name(tree, ranking->top[i].item));
        html_percent_cell(out, ranking->top[i].value);
        html_bar_cell(out, ranking->top[i].value, ranking->top[0].value);
    }
    html_table_end(out, ranking->count);
}

static void write_left_out(FILE *out, size_t count, const char *kind)
{
    if (!count)
        return;
    fputs("<p class=note>Not listed: ", out);
    html_count(out, (int64_t)count, "feature", "features");
    fprintf(out, " of %s importance.</p>\n", kind);
}

bool report_importances(const struct report *report)
{
    int32_t features = dt_tree_feature_count(report->tree);
    double *importances = allocate((size_t)features, sizeof *importances);
    dt_error err;
    dt_status status = dt_tree_importances(report->tree, importances, features, &err);
    struct ranking ranking = {0};
    for (int32_t i = 0; i < features; i++)
        ranking_offer(&ranking, i, importances[i]);
    free(importances);
    if (status != DT_OK)
        return fail("%s", err.message);
    if (ranking.count)
        write_table(report->out, report->tree, &ranking);
    write_left_out(report->out, ranking.offered - ranking.count, "less");
    write_left_out(report->out, (size_t)features - ranking.offered, "no");
    return true;
}
