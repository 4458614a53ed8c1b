/* The HTML report: one page with no script, which loads nothing. Every section has a bounded size,
 * and says what it leaves out. */
#ifndef CLI_REPORT_REPORT_H
#define CLI_REPORT_REPORT_H

#include "input/encoder.h"
#include "metrics/outcomes.h"

#include <stdio.h>

struct report {
    FILE *out;
    const dt_tree *tree;
    const struct outcomes *outcomes;
    const struct encoder *encoders; /* that read the file, one for each feature */
    const char *model_path, *data_path;
};

bool report_write(const struct report *report);

/* The sections, each without its heading. */
bool report_summary(const struct report *report);
bool report_tree(const struct report *report);
bool report_rules(const struct report *report);
bool report_importances(const struct report *report);
bool report_scores(const struct report *report);
bool report_groups(const struct report *report);
bool report_pruning(const struct report *report);
bool report_parameters(const struct report *report);

void report_style(FILE *out);

/* The style sheet has this many colours, as the classes c0, c1 and so on. */
enum { CLASS_COLOURS = 7 };

#endif
