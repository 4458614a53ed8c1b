/* A figure against the number of leaves, as SVG. Leaves are on a logarithmic scale. */
#ifndef CLI_REPORT_CHART_H
#define CLI_REPORT_CHART_H

#include <stdint.h>
#include <stdio.h>

struct point {
    double leaves, value;
    double margin; /* the band reaches this far above and below */
};

struct chart {
    const char *title;
    const struct point *points; /* at least one, by falling leaves */
    size_t count;
    double marked_leaves;
};

void chart_write(FILE *out, const struct chart *chart);

#endif
