/* The pruning curve: from the model's cross-validation table, or else from the tree itself. */
#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "chart.h"
#include "html.h"
#include "report.h"

#include <stdlib.h>

/* Steps whose sizes differ by less than this share are about a pixel apart, so one stands for all.
 * It leaves about 230 steps for each tenfold in leaves. */
#define LEAST_GAP 0.01

struct curve {
    dt_prune_step *steps;
    size_t count;
    int32_t leaves; /* of the tree itself */
    bool validated;
};

static bool read_curve(struct curve *curve, const dt_tree *tree)
{
    while (dt_tree_cv_step(tree, (int32_t)curve->count))
        curve->count++;
    curve->leaves = dt_tree_leaf_count(tree);
    curve->validated = curve->count > 0;
    curve->steps =
        allocate(curve->validated ? curve->count : (size_t)curve->leaves, sizeof *curve->steps);
    for (size_t i = 0; i < curve->count; i++)
        curve->steps[i] = *dt_tree_cv_step(tree, (int32_t)i);
    if (curve->validated)
        return true;
    int64_t count;
    dt_error err;
    if (dt_tree_pruning_path(tree, curve->steps, curve->leaves, &count, &err) != DT_OK)
        return fail("%s", err.message);
    curve->count = (size_t)count;
    return true;
}

static void thin(struct curve *curve)
{
    size_t kept = 1;
    for (size_t i = 1; i < curve->count; i++) {
        int64_t leaves = curve->steps[i].leaves;
        if (leaves == curve->leaves ||
            (double)leaves <= (1 - LEAST_GAP) * (double)curve->steps[kept - 1].leaves)
            curve->steps[kept++] = curve->steps[i];
    }
    curve->count = kept;
}

static void write_chart(FILE *out, const struct curve *curve, const char *title, bool held_out)
{
    struct point *points = allocate(curve->count, sizeof *points);
    for (size_t i = 0; i < curve->count; i++) {
        const dt_prune_step *step = &curve->steps[i];
        points[i] = (struct point){(double)step->leaves, held_out ? step->error : step->impurity,
                                   held_out ? step->standard_error : 0};
    }
    chart_write(out, &(struct chart){title, points, curve->count, curve->leaves});
    free(points);
}

static void write_steps(FILE *out, const struct curve *curve)
{
    html_table(out, curve->count, "<th>Leaves<th>Alpha<th>Impurity");
    fputs(curve->validated ? "<th>Held-out error<th>Standard error" : "", out);
    for (size_t i = 0; i < curve->count; i++) {
        const dt_prune_step *step = &curve->steps[i];
        char alpha[NUMBER_TEXT_SIZE];
        fprintf(out, "\n<tr%s><th scope=row>", step->leaves == curve->leaves ? " class=total" : "");
        html_count(out, step->leaves, NULL, NULL);
        fprintf(out, "<td>%s", text_of_number(step->alpha, alpha));
        html_number_cell(out, step->impurity);
        if (curve->validated) {
            html_number_cell(out, step->error);
            html_number_cell(out, step->standard_error);
        }
    }
    html_table_end(out, curve->count);
}

static void write_curve(const struct report *report, struct curve *curve)
{
    FILE *out = report->out;
    size_t all = curve->count;
    thin(curve);
    fprintf(out,
            "<p class=note>The sizes that pruning can give. Impurity always falls as a tree grows, "
            "so only held-out rows show which size is best. %s</p>\n<div class=charts>\n",
            curve->validated ? "The band is one standard error each way."
                             : "This model has no such results; training with <code>--tune</code> "
                               "or <code>--prune cv</code> adds them.");
    if (curve->validated)
        write_chart(out, curve,
                    report->outcomes->classes ? "Share wrong in cross-validation"
                                              : "Mean squared error in cross-validation",
                    true);
    write_chart(out, curve, "Impurity of the leaves in training", false);
    fputs("</div>\n", out);
    write_steps(out, curve);
    if (curve->count < all) {
        fputs("<p class=note>Not shown: ", out);
        html_count(out, (int64_t)(all - curve->count), "step", "steps");
        fputs(" within 1% of another's size.</p>\n", out);
    }
}

bool report_pruning(const struct report *report)
{
    struct curve curve = {0};
    bool ok = read_curve(&curve, report->tree);
    if (ok)
        write_curve(report, &curve);
    free(curve.steps);
    return ok;
}
