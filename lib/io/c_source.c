/* The C export: the tree as constant tables, and a loop that walks them. Nested ifs would pass the
 * compilers' nesting limits, and take far longer to compile. */
#include "core/error.h"
#include "core/limits.h"
#include "core/number.h"
#include "io/formats.h"

#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* The longest string literal that C99 promises. */
#define LONGEST_LITERAL 4095

/* In these texts, @ stands for the prefix and each ` for the next of the given numbers. */
static const char opening[] =
    "/* A decision tree, written by dtree. It needs no library and no heap.\n"
    " *\n"
    " * A row has one value for each of @_feature_names. NaN is a missing value. A categorical\n"
    " * feature takes an index into its list in @_level_names; any other value is missing.\n"
    " * Every list of names ends in NULL, and a numeric feature's list of levels is NULL.\n"
    " *\n"
    " * To use this file as its own header, define @_DECLARATIONS_ONLY and include it. */\n"
    "#include <stddef.h>\n#include <stdint.h>\n\n"
    "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n"
    "enum { @_feature_count = `, @_class_count = ` };\n"
    "extern const char *const @_feature_names[];\n"
    "extern const char *const *const @_level_names[];\n"
    "extern const char *const @_class_names[];\n\n";

static const char class_declarations[] = "/* The row's class, as an index into @_class_names. */\n"
                                         "int32_t @_predict(const double *row);\n\n"
                                         "/* Writes @_class_count probabilities. */\n"
                                         "void @_predict_proba(const double *row, double *out);\n";

static const char value_declaration[] = "double @_predict_value(const double *row);\n";

static const char guards[] =
    "\n#ifdef __cplusplus\n}\n#endif\n\n"
    "#ifndef @_DECLARATIONS_ONLY\n\n"
    "#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__\n"
    "#error \"missing values are NaN, so compile this file with -fno-finite-math-only\"\n"
    "#endif\n"
    "typedef char @_needs_64_bit_doubles[sizeof(double) == 8 ? 1 : -1];\n\n";

static const char splits_opening[] =
    "/* A place is the index of a split, or -1 less the index of a leaf. A number goes to the\n"
    " * place low if it is at most the threshold, and else to high. A categorical split holds\n"
    " * -1 less its feature, and owns the routes from low up to high. The first entry of each\n"
    " * of these two tables is spare, since C has no empty arrays. */\n"
    "static const struct @_split {\n"
    "    double threshold;\n"
    "    int32_t feature, low, high, missing;\n"
    "} @_splits[] = {\n    {0, 0, 0, 0, 0},\n";

static const char routes_opening[] = "};\n\nstatic const struct @_route {\n"
                                     "    int32_t level, place;\n"
                                     "} @_routes[] = {\n    {0, 0},\n";

static const char descent[] =
    "};\n\n"
    "static int32_t @_follow(const struct @_split *split, double code)\n{\n"
    "    int32_t low = split->low, high = split->high;\n"
    "    while (low < high) {\n"
    "        int32_t middle = low + (high - low) / 2;\n"
    "        double level = @_routes[middle].level;\n"
    "        if (code < level)\n"
    "            high = middle;\n"
    "        else if (code <= level)\n"
    "            return @_routes[middle].place;\n"
    "        else\n"
    "            low = middle + 1;\n"
    "    }\n"
    "    return split->missing;\n}\n\n"
    "static int32_t @_leaf(const double *row)\n{\n"
    "    int32_t place = `;\n"
    "    while (place >= 0) {\n"
    "        const struct @_split *split = &@_splits[place];\n"
    "        if (split->feature < 0)\n"
    "            place = @_follow(split, row[-1 - split->feature]);\n"
    "        else if (row[split->feature] <= split->threshold)\n"
    "            place = split->low;\n"
    "        else\n"
    "            place = row[split->feature] > split->threshold ? split->high : split->missing;\n"
    "    }\n"
    "    return -1 - place;\n}\n\n"
    "static const double @_estimates[][`] = {\n";

static const char class_functions[] = "};\n\nint32_t @_predict(const double *row)\n{\n"
                                      "    return @_classes[@_leaf(row)];\n}\n\n"
                                      "void @_predict_proba(const double *row, double *out)\n{\n"
                                      "    const double *estimate = @_estimates[@_leaf(row)];\n"
                                      "    int32_t k;\n"
                                      "    for (k = 0; k < @_class_count; k++)\n"
                                      "        out[k] = estimate[k];\n}\n\n#endif\n";

static const char value_function[] = "};\n\ndouble @_predict_value(const double *row)\n{\n"
                                     "    return @_estimates[@_leaf(row)][0];\n}\n\n#endif\n";

typedef struct source {
    dti_sink *sink;
    const dt_tree *tree;
    const char *prefix;
    const int32_t *places; /* for each node, as the written file defines a place */
} source;

static void put_code(const source *out, const char *text, const int32_t *numbers)
{
    for (;; text++) {
        size_t plain = strcspn(text, "@`");
        dti_put_bytes(out->sink, text, plain);
        text += plain;
        if (*text == '\0')
            return;
        if (*text == '@')
            dti_put(out->sink, out->prefix);
        else if (numbers) // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): one for each `
            dti_put_number(out->sink, *numbers++);
    }
}

/* Without a point, a large value would overflow as an integer, and -0 would lose its sign. */
static void put_double(dti_sink *sink, double value)
{
    char text[DTI_NUMBER_SIZE];
    dti_put_bytes(sink, text, (size_t)dti_format_number(text, value));
    dti_put(sink, strpbrk(text, ".e") ? "" : ".0");
}

/* In ASCII, so that no source encoding matters. A question mark could start a trigraph. */
static void put_string(dti_sink *sink, const char *text)
{
    bool literal = strlen(text) <= LONGEST_LITERAL;
    dti_put(sink, literal ? "\"" : "(const char[]){'");
    for (; *text; text++) {
        int byte = (unsigned char)*text;
        char octal[] = {'\\', (char)('0' + byte / 64), (char)('0' + byte / 8 % 8),
                        (char)('0' + byte % 8)};
        if (!literal || byte < ' ' || byte > '~' || strchr("\"\\?", byte))
            dti_put_bytes(sink, octal, sizeof octal);
        else
            dti_put_bytes(sink, text, 1);
        dti_put(sink, literal ? "" : "',\n'");
    }
    dti_put(sink, literal ? "\"" : "\\0'}");
}

static void put_list(dti_sink *sink, const dti_names *names)
{
    dti_put(sink, "[] = {\n");
    for (int32_t i = 0; i < names->count; i++) {
        dti_put(sink, "    ");
        put_string(sink, names->items[i]);
        dti_put(sink, ",\n");
    }
    dti_put(sink, "    NULL\n};\n\n");
}

static void put_names(const source *out)
{
    const dti_schema *schema = &out->tree->schema;
    put_code(out, "const char *const @_feature_names", NULL);
    put_list(out->sink, &schema->feature_names);
    put_code(out, "const char *const @_class_names", NULL);
    put_list(out->sink, &schema->classes);
    for (int32_t i = 0; i < schema->feature_names.count; i++) {
        if (!schema->features[i].categorical)
            continue;
        put_code(out, "static const char *const @_levels_`", &i);
        put_list(out->sink, &schema->features[i].levels);
    }
    put_code(out, "const char *const *const @_level_names[] = {\n", NULL);
    for (int32_t i = 0; i < schema->feature_names.count; i++)
        put_code(out, schema->features[i].categorical ? "    @_levels_`,\n" : "    NULL,\n", &i);
    dti_put(out->sink, "};\n\n");
}

static void put_split(const source *out, const dti_node *node)
{
    const int32_t *children = out->places + node->first_child;
    int32_t fields[] = {node->feature, children[0], children[node->kind == DT_NODE_THRESHOLD],
                        children[node->missing_branch]};
    if (node->kind == DT_NODE_LEVELS) {
        fields[0] = -1 - node->feature;
        fields[1] = 1 + node->first_route;
        fields[2] = fields[1] + node->route_count;
    }
    dti_put(out->sink, "    {");
    put_double(out->sink, node->threshold);
    put_code(out, ", `, `, `, `},\n", fields);
}

static void put_questions(const source *out)
{
    const dt_tree *tree = out->tree;
    const dti_node *end = tree->nodes + tree->node_count;
    put_code(out, splits_opening, NULL);
    for (const dti_node *node = tree->nodes; node < end; node++)
        if (node->kind != DT_NODE_LEAF)
            put_split(out, node);
    put_code(out, routes_opening, NULL);
    for (const dti_node *node = tree->nodes; node < end; node++) {
        for (int32_t i = 0; i < node->route_count; i++) {
            dti_route route = tree->routes[node->first_route + i];
            put_code(out, "    {`, `},\n",
                     (int32_t[]){route.level, out->places[node->first_child + route.branch]});
        }
    }
    put_code(out, descent, (int32_t[]){out->places[0], tree->width});
}

static void put_answers(const source *out)
{
    const dt_tree *tree = out->tree;
    for (int32_t i = 0; i < tree->node_count; i++) {
        if (tree->nodes[i].kind != DT_NODE_LEAF)
            continue;
        for (int32_t k = 0; k < tree->width; k++) {
            dti_put(out->sink, k == 0 ? "    {" : ", ");
            put_double(out->sink, dt_tree_estimate(tree, i)[k]);
        }
        dti_put(out->sink, "},\n");
    }
    if (dti_tree_is_regression(tree)) {
        put_code(out, value_function, NULL);
        return;
    }
    put_code(out, "};\n\nstatic const uint16_t @_classes[] = {\n", NULL);
    for (int32_t i = 0; i < tree->node_count; i++)
        if (tree->nodes[i].kind == DT_NODE_LEAF)
            put_code(out, "    `,\n", (int32_t[]){tree->nodes[i].predicted_class});
    put_code(out, class_functions, NULL);
}

static bool is_prefix(const char *text)
{
    size_t length = strlen(text);
    return length <= DTI_MAX_C_PREFIX && strspn(text, LETTERS) > 0 &&
           strspn(text, LETTERS "0123456789_") == length;
}

dt_status dti_write_c(dti_sink *sink, const dt_tree *tree, const dti_write_options *options,
                      dti_heap *scratch, dt_error *err)
{
    const char *prefix = options->prefix ? options->prefix : "model";
    if (!is_prefix(prefix))
        return DTI_FAIL(err, DT_ERR_ARGUMENT,
                        "the prefix '%.*s' must be a letter, then letters, digits or underscores, "
                        "%d at most in all",
                        dti_excerpt(prefix), prefix, DTI_MAX_C_PREFIX);
    if (strcmp(prefix, "dt") == 0)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "the prefix 'dt' is the library's own");
    int32_t *places = DTI_NEW(scratch, int32_t, tree->node_count);
    if (!places)
        return DTI_NO_MEMORY(err);
    for (int32_t i = 0, splits = 0, leaves = 0; i < tree->node_count; i++)
        places[i] = tree->nodes[i].kind == DT_NODE_LEAF ? -++leaves : ++splits;

    source out = {sink, tree, prefix, places};
    put_code(&out, opening,
             (int32_t[]){tree->schema.feature_names.count, tree->schema.classes.count});
    put_code(&out, dti_tree_is_regression(tree) ? value_declaration : class_declarations, NULL);
    put_code(&out, guards, NULL);
    put_names(&out);
    put_questions(&out);
    put_answers(&out);
    return DT_OK;
}
