/* The tree, as a drawing and as an outline. Both are nested elements that the style sheet lays out,
 * so the browser wraps names of any length or script, and fits the tree to a phone or to paper.
 *
 * Nodes are numbered level by level, so the top of a tree is its first so many nodes. */
#include "base/memory.h"
#include "html.h"
#include "input/model.h"
#include "report.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_LEAVES_UPRIGHT = 6, /* as many boxes as fit across a page; larger trees lie sideways */
    MOST_TIPS_DRAWN = 24,
    DEEPEST_WHOLE = 5, /* a sideways tree has a column for each level */
    DEEPEST_PART = 4,
    MOST_NODES_OUTLINED = 10000,
    DEEPEST_OUTLINED = 100, /* browsers flatten elements nested over about 512 deep */
    DEEPEST_UNFOLDED = 1,
    WIDEST_UNFOLDED = 8,
    MOST_CHARACTERS_DRAWN = 150,
    MOST_CHARACTERS_OUTLINED = 300
};

struct view {
    FILE *out;
    const dt_tree *tree;
    int32_t classes;
    int32_t *leaves_under;  /* by node */
    int32_t shown;          /* the first so many nodes */
    double least, greatest; /* of the values that a regression tree's drawn nodes predict */
};

static int32_t children_shown(const struct view *view, const dt_node *node)
{
    int32_t room = view->shown - node->first_child;
    return room < 0 ? 0 : room < node->child_count ? room : node->child_count;
}

static bool has_colours(const struct view *view)
{
    return view->classes > 0 && view->classes <= CLASS_COLOURS;
}

/* ---- What is said of a node ---- */

static int32_t write_to_file(void *context, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, context) != size;
}

static void write_condition(const struct view *view, int32_t index, size_t most)
{
    if (index == 0) {
        fputs("All rows", view->out);
        return;
    }
    char *text = NULL;
    size_t size;
    FILE *words = allocated(open_memstream(&text, &size));
    /* For a node that exists, this fails only for lack of memory. */
    dt_status status = dt_tree_condition(view->tree, index, write_to_file, words, NULL);
    html_text_within(view->out, allocated(fclose(words) == 0 && status == DT_OK ? text : NULL),
                     most);
    free(text);
}

static void write_prediction(const struct view *view, int32_t index, const dt_node *node)
{
    const double *estimate = dt_tree_estimate(view->tree, index);
    if (view->classes) {
        html_wrap(view->out, "<b>", dt_tree_class_name(view->tree, node->predicted_class), "</b> ");
        html_percent(view->out, estimate[node->predicted_class]);
    } else {
        fputs("<b>", view->out);
        html_number(view->out, *estimate);
        fputs("</b>", view->out);
    }
    fputs(" <small>", view->out);
    html_count(view->out, node->rows, "row", "rows");
    fputs("</small>", view->out);
}

static void write_left_out(const struct view *view, int32_t index, const dt_node *node)
{
    int32_t shown = children_shown(view, node);
    if (shown == node->child_count)
        return;
    fputs(" <em>", view->out);
    if (shown)
        html_count(view->out, node->child_count - shown, "more branch", "more branches");
    else
        html_count(view->out, view->leaves_under[index], "leaf", "leaves");
    fputs(" not shown</em>", view->out);
}

/* ---- The walk ---- */

typedef void (*visit_fn)(const struct view *view, int32_t index, const dt_node *node);

static void walk(const struct view *view, visit_fn enter, visit_fn leave)
{
    for (int32_t index = 0;;) {
        dt_node node = model_node(view->tree, index);
        enter(view, index, &node);
        if (children_shown(view, &node)) {
            index = node.first_child;
            continue;
        }
        for (;;) {
            leave(view, index, &node);
            if (index == 0)
                return;
            dt_node parent = model_node(view->tree, node.parent);
            if (++index < parent.first_child + children_shown(view, &parent))
                break;
            index = node.parent;
            node = parent;
        }
    }
}

static int32_t nodes_to_depth(const dt_tree *tree, int32_t depth, int32_t most)
{
    int32_t count = 0;
    while (count < most && count < dt_tree_node_count(tree) &&
           model_node(tree, count).depth <= depth)
        count++;
    return count;
}

/* ---- The drawing ---- */

/* From 0 to 1: how far the likeliest class is above an even share, or how high the value is. */
static double tint_of(const struct view *view, int32_t index, const dt_node *node)
{
    const double *estimate = dt_tree_estimate(view->tree, index);
    double tint = view->classes
                      ? (estimate[node->predicted_class] * view->classes - 1) / (view->classes - 1)
                      : (*estimate - view->least) / (view->greatest - view->least);
    return isfinite(tint) ? tint : 0;
}

static void enter_box(const struct view *view, int32_t index, const dt_node *node)
{
    FILE *out = view->out;
    fprintf(out, "<li><div class=\"node%s", node->child_count ? "" : " leaf");
    if (has_colours(view))
        fprintf(out, " c%d", (int)node->predicted_class);
    fprintf(out, "\" style=\"--tint:%.2f\"><div class=branch>", tint_of(view, index, node));
    write_condition(view, index, MOST_CHARACTERS_DRAWN);
    fputs("</div><div class=box>", out);
    write_prediction(view, index, node);
    write_left_out(view, index, node);
    fprintf(out, "</div></div>%s\n", children_shown(view, node) ? "<ul>" : "");
}

static void leave_box(const struct view *view, int32_t index, const dt_node *node)
{
    (void)index;
    fputs(children_shown(view, node) ? "</ul></li>" : "</li>", view->out);
}

static int32_t tips_among(const struct view *view)
{
    int32_t tips = 0;
    for (int32_t i = 0; i < view->shown; i++) {
        dt_node node = model_node(view->tree, i);
        tips += children_shown(view, &node) == 0;
    }
    return tips;
}

/* As many whole levels as fit, or some of the root's branches if even those are too many. */
static void choose_drawn(struct view *view)
{
    int32_t depth = dt_tree_depth(view->tree);
    for (depth = depth <= DEEPEST_WHOLE ? depth : DEEPEST_PART; depth > 0; depth--) {
        view->shown = nodes_to_depth(view->tree, depth, INT32_MAX);
        if (tips_among(view) <= MOST_TIPS_DRAWN)
            return;
    }
    view->shown = nodes_to_depth(view->tree, 1, 1 + MOST_TIPS_DRAWN);
}

static void write_key(const struct view *view)
{
    FILE *out = view->out;
    fprintf(out,
            "<p class=note>Each box gives the prediction%s and the training rows that reached it. "
            "A stronger colour is a %s. Leaves, where the answer is final, have a heavy border."
            "</p>\n",
            view->classes ? ", its probability" : "",
            view->classes ? "surer prediction" : "higher value");
    if (!has_colours(view))
        return;
    fputs("<p class=key>", out);
    for (int32_t i = 0; i < view->classes; i++) {
        fprintf(out, "<span class=c%d>", (int)i);
        html_wrap(out, "", dt_tree_class_name(view->tree, i), "</span> ");
    }
    fputs("</p>\n", out);
}

static void write_drawing(struct view *view)
{
    bool upright = dt_tree_leaf_count(view->tree) <= MOST_LEAVES_UPRIGHT;
    choose_drawn(view);
    view->least = view->greatest = *dt_tree_estimate(view->tree, 0);
    for (int32_t i = 1; i < view->shown; i++) {
        view->least = fmin(view->least, *dt_tree_estimate(view->tree, i));
        view->greatest = fmax(view->greatest, *dt_tree_estimate(view->tree, i));
    }
    if (view->shown < dt_tree_node_count(view->tree))
        fputs("<p>Only the top of the tree is drawn. The outline below goes further.</p>\n",
              view->out);
    write_key(view);
    fprintf(view->out, "<div class=scroll><ul class=\"drawing %s\" style=\"--columns:%d\">\n",
            upright ? "upright" : "sideways",
            (int)model_node(view->tree, view->shown - 1).depth + 1);
    walk(view, enter_box, leave_box);
    fputs("</ul></div>\n", view->out);
}

/* ---- The outline ---- */

static void enter_line(const struct view *view, int32_t index, const dt_node *node)
{
    FILE *out = view->out;
    bool folds = children_shown(view, node) > 0;
    bool unfolded = node->depth <= DEEPEST_UNFOLDED && node->child_count <= WIDEST_UNFOLDED;
    if (folds)
        fprintf(out, "<details%s><summary>", unfolded ? " open" : "");
    else
        fputs("<p>", out);
    write_condition(view, index, MOST_CHARACTERS_OUTLINED);
    if (has_colours(view))
        fprintf(out, " <span class=c%d>", (int)node->predicted_class);
    else
        fputs(" → <span>", out);
    write_prediction(view, index, node);
    fputs("</span>", out);
    write_left_out(view, index, node);
    fputs(folds ? "</summary>\n" : "</p>\n", out);
}

static void leave_line(const struct view *view, int32_t index, const dt_node *node)
{
    (void)index;
    if (children_shown(view, node))
        fputs("</details>", view->out);
}

static void write_outline(struct view *view)
{
    FILE *out = view->out;
    view->shown = nodes_to_depth(view->tree, DEEPEST_OUTLINED, MOST_NODES_OUTLINED);
    fputs("<h3>Outline</h3>\n<p class=note>Open a line to see its branches. ", out);
    if (view->shown < dt_tree_node_count(view->tree)) {
        fputs("Only the top ", out);
        html_count(out, view->shown, NULL, NULL);
        fputs(" of ", out);
        html_count(out, dt_tree_node_count(view->tree), "node", "nodes");
        fputs(" are here; <code>dtree export</code> gives them all.", out);
    } else {
        fputs("The whole tree is here.", out);
    }
    fputs("</p>\n<div class=\"scroll outline\">\n", out);
    walk(view, enter_line, leave_line);
    fputs("</div>\n", out);
}

bool report_tree(const struct report *report)
{
    int32_t nodes = dt_tree_node_count(report->tree);
    struct view view = {.out = report->out,
                        .tree = report->tree,
                        .classes = dt_tree_class_count(report->tree),
                        .leaves_under = allocate((size_t)nodes, sizeof(int32_t))};
    for (int32_t i = nodes - 1; i > 0; i--) {
        dt_node node = model_node(view.tree, i);
        view.leaves_under[node.parent] += node.child_count ? view.leaves_under[i] : 1;
    }
    write_drawing(&view);
    if (view.shown < nodes)
        write_outline(&view);
    free(view.leaves_under);
    return true;
}
