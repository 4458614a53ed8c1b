/* Axes, a line and its band. */
#include "chart.h"

#include "html.h"

#include <math.h>
#include <stdbool.h>

/* The plot's place within the picture. */
enum { WIDTH = 460, HEIGHT = 280, LEFT = 64, RIGHT = 436, TOP = 24, BOTTOM = 234 };

enum { MOST_DOTS = 40 };

struct scale {
    double most_leaves;
    double low, step; /* the values of the grid's lowest line, and from one line to the next */
    int steps;
};

static struct scale scale_of(const struct chart *chart)
{
    double low = INFINITY, high = 0;
    for (size_t i = 0; i < chart->count; i++) {
        low = fmin(low, fmax(0, chart->points[i].value - chart->points[i].margin));
        high = fmax(high, chart->points[i].value + chart->points[i].margin);
    }
    if (high - low < high / 1000)
        low = 0;
    double rough = high > low ? (high - low) / 5 : 1, power = pow(10, floor(log10(rough)));
    double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
    low = floor(low / step) * step;
    /* fmin and fmax also turn the NaN of an overflowed value into a count. */
    return (struct scale){fmax(2, fmax(chart->points[0].leaves, chart->marked_leaves)), low, step,
                          (int)fmin(fmax(ceil((high - low) / step), 1), 10)};
}

static double x_of(const struct scale *scale, double leaves)
{
    return LEFT + (RIGHT - LEFT) * log(leaves) / log(scale->most_leaves);
}

static double y_of(const struct scale *scale, double value)
{
    double height = (value - scale->low) / scale->step / scale->steps;
    return BOTTOM - (BOTTOM - TOP) * fmin(fmax(height, 0), 1);
}

static void write_axes(FILE *out, const struct scale *scale)
{
    for (int i = 0; i <= scale->steps; i++) {
        double value = scale->low + i * scale->step, y = y_of(scale, value);
        fprintf(out,
                "<path class=grid d=\"M%d %.1fH%d\"/>"
                "<text x=%d y=%.1f text-anchor=end>%.5g</text>\n",
                LEFT, y, RIGHT, LEFT - 8, y + 4, value);
    }
    static const int multiples[] = {1, 2, 5};
    int ticks_in_ten = scale->most_leaves < 1000 ? 3 : 1;
    for (int64_t power = 1; (double)power <= scale->most_leaves; power *= 10) {
        for (int i = 0; i < ticks_in_ten; i++) {
            int64_t leaves = power * multiples[i];
            if ((double)leaves > scale->most_leaves)
                break;
            double x = x_of(scale, (double)leaves);
            fprintf(out, "<path class=grid d=\"M%.1f %dV%d\"/><text x=%.1f y=%d>", x, TOP, BOTTOM,
                    x, BOTTOM + 18);
            html_count(out, leaves, NULL, NULL);
            fputs("</text>\n", out);
        }
    }
    fprintf(out, "<text x=%d y=%d>Leaves (logarithmic scale)</text>\n", (LEFT + RIGHT) / 2,
            HEIGHT - 6);
}

/* The side is 1 for the top of the band, -1 for its bottom and 0 for the line. */
static void write_point(FILE *out, const struct scale *scale, const struct point *point, int side)
{
    fprintf(out, "%.1f,%.1f ", x_of(scale, point->leaves),
            y_of(scale, point->value + side * point->margin));
}

static void write_band(FILE *out, const struct chart *chart, const struct scale *scale)
{
    bool any = false;
    for (size_t i = 0; i < chart->count; i++)
        any |= chart->points[i].margin > 0;
    if (!any)
        return;
    fputs("<polygon class=band points=\"", out);
    for (size_t i = 0; i < chart->count; i++)
        write_point(out, scale, &chart->points[i], 1);
    for (size_t i = chart->count; i-- > 0;)
        write_point(out, scale, &chart->points[i], -1);
    fputs("\"/>\n", out);
}

static void write_line(FILE *out, const struct chart *chart, const struct scale *scale)
{
    fputs("<polyline points=\"", out);
    for (size_t i = 0; i < chart->count; i++)
        write_point(out, scale, &chart->points[i], 0);
    fputs("\"/>\n", out);
    for (size_t i = 0; chart->count <= MOST_DOTS && i < chart->count; i++)
        fprintf(out, "<circle cx=%.1f cy=%.1f r=3 />", x_of(scale, chart->points[i].leaves),
                y_of(scale, chart->points[i].value));
}

void chart_write(FILE *out, const struct chart *chart)
{
    struct scale scale = scale_of(chart);
    html_wrap(out, "<figure><figcaption>", chart->title, "</figcaption>\n");
    fprintf(out, "<svg viewBox=\"0 0 %d %d\" text-anchor=middle role=img", WIDTH, HEIGHT);
    html_wrap(out, " aria-label=\"", chart->title, "\">\n");
    write_axes(out, &scale);
    write_band(out, chart, &scale);
    write_line(out, chart, &scale);
    double x = x_of(&scale, chart->marked_leaves);
    fprintf(out,
            "<path class=mark d=\"M%.1f %dV%d\"/><text x=%.1f y=%d>This tree</text>\n"
            "</svg></figure>\n",
            x, TOP - 4, BOTTOM, fmin(x, WIDTH - 32), TOP - 10);
}
