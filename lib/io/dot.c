/* The DOT export: a box for each node, coloured by what it predicts, and an arrow for each branch.
 */
#include "core/error.h"
#include "io/condition.h"
#include "io/formats.h"
#include "io/walk.h"

#include <math.h>
#include <stdio.h>

/* In characters. A line breaks at the first space after WRAP_AT, and anywhere at twice that. */
#define WRAP_AT 24
#define LONGEST_NAME 80
#define MOST_LEVELS 8

/* A tree with more ends than this grows to the right, where its boxes stack in less room. */
#define MOST_ENDS_ACROSS 12

/* Okabe and Ito's colours, which stay distinct under colour blindness, with grey for their black.
 */
static const uint32_t palette[] = {0x56B4E9, 0xE69F00, 0x009E73, 0xCC79A7,
                                   0x0072B2, 0xD55E00, 0xF0E442, 0x999999};
#define VALUE_COLOUR 0x0072B2

/* Colours are thinned with white. At FULL_TINT, black text still has a contrast above 4.5. */
#define FAINT_TINT 0.1
#define FULL_TINT 0.8

typedef struct picture {
    dti_sink *sink;
    const dt_tree *tree;
    int32_t max_depth, ends;
    double lowest, highest; /* of the values drawn, in regression */
    dti_sink names;         /* passes a name through escape_name */
    int32_t column, name_length;
} picture;

/* In a label, Graphviz gives a meaning to backslashes and to HTML's entities. */
static int32_t escape_name(void *context, const void *bytes, size_t size)
{
    picture *p = context;
    for (const char *c = bytes; c < (const char *)bytes + size; c++) {
        bool starts_character = (*c & 0xC0) != 0x80;
        p->name_length += starts_character;
        if (p->name_length > LONGEST_NAME)
            break;
        if (starts_character && p->column++ >= (*c == ' ' ? WRAP_AT : 2 * WRAP_AT)) {
            dti_put(p->sink, "\\n");
            p->column = 0;
        }
        dti_put(p->sink, *c == '"' || *c == '\\' ? "\\" : "");
        dti_put_bytes(p->sink, c, 1);
        dti_put(p->sink, *c == '&' ? "amp;" : "");
    }
    return 0;
}

static void put_name(picture *p, const char *before, const char *name)
{
    dti_put(p->sink, before);
    p->name_length = 0;
    dti_put_name(&p->names, name);
    (void)dti_sink_flush(&p->names, NULL);
    dti_put(p->sink, p->name_length > LONGEST_NAME ? "..." : "");
}

static void start_line(picture *p, const char *text)
{
    dti_put(p->sink, text);
    p->column = 0;
}

static void put_levels(picture *p, const dti_condition *condition)
{
    const dti_names *names = &p->tree->schema.features[condition->feature].levels;
    int32_t shown = condition->level_count > MOST_LEVELS ? MOST_LEVELS - 2 : condition->level_count;
    for (int32_t i = 0; i < shown; i++) {
        if (i > 0 && (p->column += 2) >= WRAP_AT)
            start_line(p, ",\\n");
        put_name(p, p->column > 0 ? ", " : "", names->items[condition->levels[i]]);
    }
    if (shown < condition->level_count) {
        dti_put(p->sink, "\\nand ");
        dti_put_number(p->sink, condition->level_count - shown);
        dti_put(p->sink, " more");
    }
}

/* The box above names the feature, so the arrow gives only the answer. */
static void put_arrow(picture *p, const dti_conditions *conditions, int32_t node)
{
    static const char *const words[] = {[DTI_AT_MOST] = "&le; ",
                                        [DTI_ABOVE] = "> ",
                                        [DTI_AMONG] = "",
                                        [DTI_IS_PRESENT] = "is present",
                                        [DTI_IS_MISSING] = "is missing",
                                        [DTI_IS_NOTHING] = "never"};
    dti_condition condition = dti_condition_of(conditions, node);
    dti_put(p->sink, "  ");
    dti_put_number(p->sink, p->tree->places[node].parent);
    dti_put(p->sink, " -> ");
    dti_put_number(p->sink, node);
    start_line(p, " [label=\" ");
    dti_put(p->sink, words[condition.test]);
    if (condition.test == DTI_AT_MOST || condition.test == DTI_ABOVE)
        dti_put_number(p->sink, condition.threshold);
    put_levels(p, &condition);
    if (condition.saw_missing && condition.test != DTI_IS_MISSING)
        dti_put(p->sink, "\\nor missing");
    dti_put(p->sink, " \"];\n");
}

static void put_fill(const picture *p, int32_t node)
{
    const double *estimate = dt_tree_estimate(p->tree, node);
    uint32_t colour = VALUE_COLOUR;
    /* Halving keeps the differences finite. */
    double strength = (*estimate / 2 - p->lowest / 2) / (p->highest / 2 - p->lowest / 2);
    if (!dti_tree_is_regression(p->tree)) {
        size_t predicted = p->tree->nodes[node].predicted_class;
        colour = palette[predicted % (sizeof palette / sizeof *palette)];
        strength = (estimate[predicted] * p->tree->width - 1) / (p->tree->width - 1);
    }
    double tint = FAINT_TINT + (FULL_TINT - FAINT_TINT) * (strength > 0 ? strength : 0);
    dti_put(p->sink, "\", fillcolor=\"#");
    for (int shift = 16; shift >= 0; shift -= 8) {
        char digits[sizeof "ff"];
        uint8_t channel = (uint8_t)(255 - tint * (255 - (colour >> shift & 255)));
        (void)snprintf(digits, sizeof digits, "%02x", channel);
        dti_put(p->sink, digits);
    }
}

static bool is_end(const picture *p, int32_t node)
{
    return p->tree->nodes[node].kind == DT_NODE_LEAF || p->tree->places[node].depth == p->max_depth;
}

static void put_prediction(picture *p, int32_t node)
{
    const dti_schema *schema = &p->tree->schema;
    const double *estimate = dt_tree_estimate(p->tree, node);
    int32_t predicted = p->tree->nodes[node].predicted_class;
    put_name(p, "", schema->target_name);
    dti_put(p->sink, ": ");
    if (dti_tree_is_regression(p->tree)) {
        dti_put_rounded(p->sink, *estimate);
        dti_put(p->sink, "\\n");
        return;
    }
    put_name(p, "", schema->classes.items[predicted]);
    dti_put(p->sink, "\\n");
    dti_put_share(p->sink, estimate[predicted]);
    dti_put(p->sink, "; ");
}

static void put_box(picture *p, int32_t index)
{
    const dti_node *node = &p->tree->nodes[index];
    dti_put(p->sink, "  ");
    dti_put_number(p->sink, index);
    start_line(p, " [label=\"");
    if (is_end(p, index)) {
        put_prediction(p, index);
    } else {
        put_name(p, "", p->tree->schema.feature_names.items[node->feature]);
        dti_put(p->sink, "?\\n");
    }
    dti_put_rows(p->sink, node->rows);
    put_fill(p, index);
    if (node->kind == DT_NODE_LEAF)
        dti_put(p->sink, "\", color=\"black\", penwidth=\"1.5");
    else if (is_end(p, index))
        dti_put(p->sink, "\", color=\"black\", style=\"rounded,filled,dashed");
    dti_put(p->sink, "\"];\n");
}

static void put_opening(picture *p)
{
    const dt_tree *tree = p->tree;
    for (int32_t i = 0; i < tree->node_count && tree->places[i].depth <= p->max_depth; i++) {
        p->ends += is_end(p, i);
        p->lowest = fmin(p->lowest, *dt_tree_estimate(tree, i));
        p->highest = fmax(p->highest, *dt_tree_estimate(tree, i));
    }
    dti_put(p->sink, "digraph tree {\n  graph [ordering=out, ranksep=0.3, ");
    dti_put(p->sink, p->ends > MOST_ENDS_ACROSS ? "nodesep=0.4, rankdir=LR" : "nodesep=0.3");
    dti_put(p->sink, "];\n  node [shape=box, style=\"rounded,filled\", color=gray60, "
                     "fontname=Helvetica, fontsize=11, height=0.4];\n"
                     "  edge [color=gray40, arrowsize=0.6, fontname=Helvetica, fontsize=11];\n");
}

dt_status dti_write_dot(dti_sink *sink, const dt_tree *tree, const dti_write_options *options,
                        dti_heap *scratch, dt_error *err)
{
    dti_conditions conditions;
    DTI_TRY(dti_conditions_init(&conditions, scratch, tree, err));
    picture p = {.sink = sink,
                 .tree = tree,
                 .max_depth = options->max_depth,
                 .lowest = INFINITY,
                 .highest = -INFINITY,
                 .names = {.write = escape_name, .context = &p}};
    put_opening(&p);
    dti_walk walk = {.tree = tree, .max_depth = options->max_depth};
    do {
        if (walk.leaving)
            continue;
        put_box(&p, walk.node);
        if (walk.node > 0)
            put_arrow(&p, &conditions, walk.node);
    } while (!sink->failed && dti_walk_next(&walk));
    dti_put(sink, "}\n");
    return DT_OK;
}
