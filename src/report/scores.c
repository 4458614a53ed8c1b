/* How the tree did on the file: overall, by class, and which classes it confuses. */
#include "metrics/scores.h"

#include "html.h"
#include "ranking.h"
#include "report.h"

enum { MOST_CLASSES_ACROSS = 30, MOST_CLASSES_LISTED = 2000 };

static void write_figures(FILE *out, const struct outcomes *outcomes)
{
    fputs("<div class=figures>\n<p>Rows <b>", out);
    html_count(out, outcomes->all.rows, NULL, NULL);
    const struct score *score;
    for (size_t i = 0; (score = score_at(outcomes->tree, i)); i++) {
        html_wrap(out, "</b>\n<p>", score->title, " <b>");
        html_number(out, score->compute(outcomes));
    }
    fputs("</b>\n</div>\n", out);
}

static void write_cautions(FILE *out, const struct outcomes *outcomes)
{
    int64_t unknown = outcomes->all.rows;
    for (int32_t i = 0; i < outcomes->classes; i++)
        unknown -= outcomes->by_class[i].rows;
    if (unknown) {
        fputs("<p>The model does not know the label of ", out);
        html_count(out, unknown, "row", "rows");
        fputs(". Such rows count as wrong, and are not in the confusion matrix.</p>\n", out);
    }
    if (outcomes->ruled_out) {
        fputs("<p>The model gives the true class no chance in ", out);
        html_count(out, outcomes->ruled_out, "row", "rows");
        fputs(", which weighs heavily in the log loss.</p>\n", out);
    }
}

static void write_unseen_levels(const struct report *report)
{
    struct ranking ranking = {0};
    for (int32_t i = 0; i < dt_tree_feature_count(report->tree); i++)
        ranking_offer(&ranking, i, (double)report->encoders[i].unknown_rows);
    if (!ranking.count)
        return;
    fputs("<p>Levels that training never saw were treated as missing", report->out);
    for (size_t i = 0; i < ranking.count; i++) {
        int32_t feature = ranking.top[i].item;
        html_wrap(report->out, i ? ", <q>" : ": <q>", dt_tree_feature_name(report->tree, feature),
                  "</q> in ");
        html_count(report->out, report->encoders[feature].unknown_rows, "row", "rows");
    }
    fputs(ranking.offered > ranking.count ? ", and more.</p>\n" : ".</p>\n", report->out);
}

static void write_matrix(FILE *out, const struct outcomes *outcomes)
{
    int32_t classes = outcomes->classes;
    fputs("<p class=note>Shading shows each cell's share of its row. Right answers are in bold."
          "</p>\n<div class=matrix>",
          out);
    html_table(out, (size_t)classes, "<th>Truth ↓ Predicted →");
    for (int32_t i = 0; i < classes; i++)
        html_wrap(out, "<th>", dt_tree_class_name(outcomes->tree, i), "");
    for (int32_t truth = 0; truth < classes; truth++) {
        html_row(out, dt_tree_class_name(outcomes->tree, truth));
        for (int32_t predicted = 0; predicted < classes; predicted++) {
            int64_t count = outcomes->confusion[truth * classes + predicted];
            fprintf(out, "<td%s style=\"--tint:%.2f\">", truth == predicted ? " class=right" : "",
                    count ? share(count, outcomes->by_class[truth].rows) : 0);
            html_count(out, count, NULL, NULL);
        }
    }
    html_table_end(out, (size_t)classes);
    fputs("</div>\n", out);
}

static void write_commonest_mistakes(FILE *out, const struct outcomes *outcomes)
{
    int32_t classes = outcomes->classes;
    struct ranking ranking = {0};
    for (int32_t cell = 0; cell < classes * classes; cell++)
        if (cell / classes != cell % classes)
            ranking_offer(&ranking, cell, (double)outcomes->confusion[cell]);
    if (!ranking.count)
        return;
    html_table(out, ranking.count, "<th>Commonest mistakes<th>Called<th>Rows");
    for (size_t i = 0; i < ranking.count; i++) {
        int32_t cell = ranking.top[i].item;
        html_row(out, dt_tree_class_name(outcomes->tree, cell / classes));
        html_wrap(out, "<td>", dt_tree_class_name(outcomes->tree, cell % classes), "");
        html_count_cell(out, outcomes->confusion[cell]);
    }
    html_table_end(out, ranking.count);
}

static void write_confusion(FILE *out, const struct outcomes *outcomes)
{
    fputs("<h3>Confusion matrix</h3>\n", out);
    if (outcomes->classes <= MOST_CLASSES_ACROSS) {
        write_matrix(out, outcomes);
        return;
    }
    fprintf(out, "<p class=note>The matrix is left out above %d classes.</p>\n",
            MOST_CLASSES_ACROSS);
    if (outcomes->confusion)
        write_commonest_mistakes(out, outcomes);
}

static void write_classes(FILE *out, const struct outcomes *outcomes)
{
    int32_t listed =
        outcomes->classes < MOST_CLASSES_LISTED ? outcomes->classes : MOST_CLASSES_LISTED;
    fputs("<h3>Each class</h3>\n<p class=note>Precision is the share of the rows given a class "
          "that truly have it. Recall is the share of a class's rows that are given it.</p>\n",
          out);
    html_table(out, (size_t)listed, "<th>Class<th>Rows<th>Precision<th>Recall<th>F1");
    for (int32_t i = 0; i < listed; i++) {
        struct class_scores scores = scores_of_class(outcomes, i);
        html_row(out, dt_tree_class_name(outcomes->tree, i));
        html_count_cell(out, outcomes->by_class[i].rows);
        html_percent_cell(out, scores.precision);
        html_percent_cell(out, scores.recall);
        html_percent_cell(out, scores.f1);
    }
    html_table_end(out, (size_t)listed);
    if (listed < outcomes->classes)
        fputs("<p class=note>Later classes are left out; <code>dtree eval</code> gives them all."
              "</p>\n",
              out);
}

bool report_scores(const struct report *report)
{
    FILE *out = report->out;
    fputs("<p class=note>Every row counts once. Rows with a missing target are skipped.</p>\n",
          out);
    write_figures(out, report->outcomes);
    write_unseen_levels(report);
    if (report->outcomes->classes) {
        write_cautions(out, report->outcomes);
        write_confusion(out, report->outcomes);
        write_classes(out, report->outcomes);
    }
    return true;
}
