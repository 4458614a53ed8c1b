/* The page's frame, and the order of its sections. */
#include "report.h"

#include "base/memory.h"
#include "html.h"

static const struct section {
    const char *id, *title;
    bool (*write)(const struct report *report);
} sections[] = {
    {"summary", "Summary", report_summary},
    {"tree", "The tree", report_tree},
    {"rules", "Rules", report_rules},
    {"importance", "Feature importance", report_importances},
    {"scores", "Scores", report_scores},
    {"groups", "Errors by group", report_groups},
    {"pruning", "Pruning curve", report_pruning},
    {"parameters", "Parameters", report_parameters},
};

static bool applies(const struct section *section, const struct report *report)
{
    return section->write != report_groups || report->outcomes->groups.title;
}

static void write_top(const struct report *report)
{
    FILE *out = report->out;
    const char *target = dt_tree_target_name(report->tree);
    fputs("<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
          "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; "
          "style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'\">\n"
          "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n",
          out);
    html_wrap(out, "<title>Decision tree for ", target, "</title>\n");
    report_style(out);
    html_wrap(out, "<h1>Decision tree for ", target, "</h1>\n<nav>\n");
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        if (applies(&sections[i], report))
            fprintf(out, "<a href=\"#%s\">%s</a>\n", sections[i].id, sections[i].title);
    fputs("</nav>\n", out);
}

bool report_write(const struct report *report)
{
    write_top(report);
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (!applies(&sections[i], report))
            continue;
        fprintf(report->out, "<section id=%s><h2>%s</h2>\n", sections[i].id, sections[i].title);
        if (!sections[i].write(report))
            return false;
        fputs("</section>\n", report->out);
    }
    fprintf(report->out,
            "<footer>Made by dtree %s. Folded parts are printed only while they are open."
            "</footer>\n</html>\n",
            dt_version());
    return true;
}
