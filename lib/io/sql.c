/* The SQL export: one SELECT of a CASE expression.
 *
 * Engines limit nesting, but not the number of WHENs. So at each split, the child that would nest
 * deepest is its main child, and carries on in the same CASE, after a WHEN for each side child. A
 * chain of any depth is then one flat CASE, and n levels of nesting take at least 2^n leaves. That
 * order is why this does not use io/walk.h. */
#include "core/error.h"
#include "core/limits.h"
#include "io/condition.h"
#include "io/formats.h"
#include "io/sql_literal.h"

#include <string.h>

/* SQLite's parser overflows at about 16 of these, and a user may wrap the query. Side children
 * further down open no CASE: their conditions are joined by AND instead. */
#define MOST_NESTED 10

/* SQLite compares each bare constant with all those before it, which takes quadratic time, but
 * keeps no list of function calls. So larger trees wrap each threshold in one that does nothing. */
#define MOST_PLAIN_LEAVES 5000

/* More than the logarithm of any leaf count. */
#define MOST_CHAINS 32

/* A run of main children, from a side child or the root down to a leaf. */
typedef struct chain {
    int32_t first, node;
    int32_t branch; /* the next of node's to write */
} chain;

typedef struct query {
    dti_sink *sink;
    const dt_tree *tree;
    dti_dialect dialect;
    dti_conditions conditions;
    int32_t *main_children;
    chain chains[MOST_CHAINS];
} query;

static void choose_main_children(const query *q, uint8_t *nesting)
{
    for (int32_t i = q->tree->node_count - 1; i >= 0; i--) {
        const dti_node *node = &q->tree->nodes[i];
        int32_t end = node->first_child + node->child_count;
        int32_t deepest = node->first_child;
        for (int32_t child = node->first_child; child < end; child++)
            deepest = nesting[child] >= nesting[deepest] ? child : deepest;
        q->main_children[i] = deepest;
        nesting[i] = 0;
        for (int32_t child = node->first_child; child < end; child++) {
            int needed = nesting[child] + (child != deepest);
            nesting[i] = needed > nesting[i] ? (uint8_t)needed : nesting[i];
        }
    }
}

/* SQLite would take a bare quoted name that is no column for a string, and raise no error. */
static void put_column(const query *q, int32_t feature, const char *rest)
{
    dti_put(q->sink, "t.");
    dti_put_sql_identifier(q->sink, q->dialect, q->tree->schema.feature_names.items[feature]);
    dti_put(q->sink, rest);
}

/* The branch of missing values takes unseen levels too, so it lists the levels of the others. */
static void put_level_test(const query *q, int32_t node, const dti_condition *own)
{
    const dti_node *parent = &q->tree->nodes[q->tree->places[node].parent];
    const dti_names *names = &q->tree->schema.features[own->feature].levels;
    int32_t first = own->takes_missing ? parent->first_child : node;
    int32_t end = own->takes_missing ? first + parent->child_count : node + 1;
    bool listed = false;
    for (int32_t child = first; child < end; child++) {
        if (own->takes_missing && child == node)
            continue;
        dti_condition condition = dti_condition_of(&q->conditions, child);
        for (int32_t i = 0; i < condition.level_count; i++) {
            if (listed)
                dti_put(q->sink, ", ");
            else
                put_column(q, own->feature, own->takes_missing ? " NOT IN (" : " IN (");
            dti_put_sql_string(q->sink, q->dialect, names->items[condition.levels[i]]);
            listed = true;
        }
    }
    if (listed)
        dti_put(q->sink, ")");
    else
        dti_put(q->sink, own->takes_missing ? "1 = 1" : "1 = 0");
}

static void put_test(const query *q, int32_t node)
{
    dti_condition condition = dti_condition_of(&q->conditions, node);
    bool categorical = q->tree->schema.features[condition.feature].categorical;
    if (!categorical && condition.test != DTI_AT_MOST && condition.test != DTI_ABOVE) {
        put_column(q, condition.feature, condition.takes_missing ? " IS NULL" : " IS NOT NULL");
        return;
    }
    dti_put(q->sink, condition.takes_missing ? "(" : "");
    if (categorical) {
        put_level_test(q, node, &condition);
    } else {
        put_column(q, condition.feature, condition.test == DTI_AT_MOST ? " <= " : " > ");
        bool wrapped = q->tree->leaf_count > MOST_PLAIN_LEAVES;
        dti_put(q->sink, wrapped ? "COALESCE(" : "");
        dti_put_sql_number(q->sink, q->dialect, condition.threshold);
        dti_put(q->sink, wrapped ? ", 0)" : "");
    }
    if (condition.takes_missing) {
        dti_put(q->sink, " OR ");
        put_column(q, condition.feature, " IS NULL)");
    }
}

static void put_line(const query *q, int32_t indent, const char *text)
{
    dti_put(q->sink, "\n");
    for (int32_t i = 0; i < indent && i < MOST_NESTED; i++)
        dti_put(q->sink, "  ");
    dti_put(q->sink, text);
}

/* What leads into the chain at this level from the innermost open CASE. */
static void put_when(const query *q, int32_t level)
{
    put_line(q, level, "WHEN ");
    for (int32_t i = level < MOST_NESTED ? level : MOST_NESTED; i <= level; i++) {
        put_test(q, q->chains[i].first);
        dti_put(q->sink, i < level ? " AND " : " THEN ");
    }
}

static void put_prediction(const query *q, int32_t leaf)
{
    const dt_tree *tree = q->tree;
    if (dti_tree_is_regression(tree))
        dti_put_sql_number(q->sink, q->dialect, tree->estimates[leaf]);
    else
        dti_put_sql_string(q->sink, q->dialect,
                           tree->schema.classes.items[tree->nodes[leaf].predicted_class]);
}

static void open_chain(query *q, int32_t level, int32_t first)
{
    q->chains[level] = (chain){first, first, 0};
    if (level >= MOST_NESTED)
        return;
    if (level > 0)
        put_when(q, level);
    dti_put(q->sink, q->tree->nodes[first].kind == DT_NODE_LEAF ? "" : "CASE");
}

static void close_chain(const query *q, int32_t level)
{
    const chain *ended = &q->chains[level];
    bool has_case = level < MOST_NESTED && ended->node != ended->first;
    if (has_case)
        put_line(q, level + 1, "ELSE ");
    else if (level >= MOST_NESTED)
        put_when(q, level);
    put_prediction(q, ended->node);
    if (has_case)
        put_line(q, level, "END");
}

static void put_expression(query *q)
{
    open_chain(q, 0, 0);
    for (int32_t level = 0; level >= 0 && !q->sink->failed;) {
        chain *top = &q->chains[level];
        const dti_node *node = &q->tree->nodes[top->node];
        int32_t main_child = q->main_children[top->node];
        if (node->kind == DT_NODE_LEAF) {
            close_chain(q, level--);
        } else if (top->branch == node->child_count) {
            *top = (chain){top->first, main_child, 0};
        } else {
            int32_t child = node->first_child + top->branch++;
            if (child != main_child)
                open_chain(q, ++level, child);
        }
    }
}

dt_status dti_write_sql(dti_sink *sink, const dt_tree *tree, const dti_write_options *options,
                        dti_heap *scratch, dt_error *err)
{
    const char *table = options->table ? options->table : "data";
    bool spark = options->dialect && strcmp(options->dialect, "spark") == 0;
    if (options->dialect && !spark && strcmp(options->dialect, "standard") != 0)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "dialect must be standard or spark");
    DTI_TRY(dti_check_name(table, "table", err));
    if (table[0] == '\0')
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "the table's name is empty");
    if (tree->leaf_count > DTI_MAX_SQL_LEAVES)
        return DTI_FAIL(err, DT_ERR_LIMIT,
                        "the tree has %d leaves, and SQL takes at most %d: prune it first",
                        tree->leaf_count, DTI_MAX_SQL_LEAVES);

    query q = {.sink = sink, .tree = tree, .dialect = spark ? DTI_SPARK_SQL : DTI_STANDARD_SQL};
    DTI_TRY(dti_conditions_init(&q.conditions, scratch, tree, err));
    q.main_children = DTI_NEW(scratch, int32_t, tree->node_count);
    uint8_t *nesting = DTI_NEW(scratch, uint8_t, tree->node_count);
    if (!q.main_children || !nesting)
        return DTI_NO_MEMORY(err);
    choose_main_children(&q, nesting);

    dti_put(q.sink, dti_tree_is_regression(tree) ? "SELECT CAST(" : "SELECT ");
    put_expression(&q);
    if (dti_tree_is_regression(tree))
        dti_put_sql_as_double(q.sink, q.dialect);
    dti_put(q.sink, " AS prediction\nFROM ");
    dti_put_sql_identifier(q.sink, q.dialect, table);
    dti_put(q.sink, " AS t\n");
    return DT_OK;
}
