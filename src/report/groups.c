/* The errors in each group of rows. */
#include "html.h"
#include "report.h"

static double main_error(const struct outcomes *outcomes, const struct tally *tally)
{
    return outcomes->classes ? tally_error_rate(tally) : tally_rmse(tally);
}

static void write_titles(FILE *out, const struct outcomes *outcomes)
{
    html_wrap(out, "<th>", outcomes->groups.title, "<th>Rows");
    fputs(outcomes->classes ? "<th>Errors<th>Error rate<td>" : "<th>Bias<th>MAE<th>RMSE<td>", out);
    for (int32_t truth = 0; outcomes->classes == 2 && truth < 2; truth++) {
        html_wrap(out, "<th>Truly <q>", dt_tree_class_name(outcomes->tree, truth), "</q>");
        html_wrap(out, "<th>Of those, called <q>", dt_tree_class_name(outcomes->tree, 1 - truth),
                  "</q>");
    }
}

static void write_cells(FILE *out, const struct outcomes *outcomes, const struct tally *tally,
                        double worst)
{
    html_count_cell(out, tally->rows);
    if (outcomes->classes) {
        html_count_cell(out, tally->errors);
        html_percent_cell(out, tally_error_rate(tally));
    } else {
        html_number_cell(out, tally_bias(tally));
        html_number_cell(out, tally_mae(tally));
        html_number_cell(out, tally_rmse(tally));
    }
    html_bar_cell(out, main_error(outcomes, tally), worst);
    for (int32_t truth = 0; outcomes->classes == 2 && truth < 2; truth++) {
        html_count_cell(out, tally->rows_of[truth]);
        html_percent_cell(out, tally_error_rate_of(tally, truth));
    }
}

bool report_groups(const struct report *report)
{
    FILE *out = report->out;
    const struct outcomes *outcomes = report->outcomes;
    const struct groups *groups = &outcomes->groups;
    double worst = 0;
    for (size_t i = 0; i < groups->names.count; i++)
        worst = fmax(worst, main_error(outcomes, &groups->tallies[i]));
    fprintf(out, "<p class=note>The figures of a group with few rows are uncertain.%s</p>\n",
            outcomes->classes ? "" : " Bias is the mean of prediction less truth.");
    html_table(out, groups->names.count, "");
    write_titles(out, outcomes);
    for (size_t i = 0; i < groups->names.count; i++) {
        if (*groups->names.text[i])
            html_row(out, groups->names.text[i]);
        else
            fputs("\n<tr><th scope=row><em>Missing</em>", out);
        write_cells(out, outcomes, &groups->tallies[i], worst);
    }
    fputs("\n<tr class=total><th scope=row>All rows", out);
    write_cells(out, outcomes, &outcomes->all, worst);
    html_table_end(out, groups->names.count);
    return true;
}
