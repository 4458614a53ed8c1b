/* Reading the JSON model into a tree. This checks types and shapes; tree/validate.c checks sense.
 */
#include "io/formats.h"
#include "io/json_model.h"
#include "io/json_parse.h"

#include <math.h>
#include <string.h>

/* Takes an object's members by name. The first problem sticks, and later calls give zeros. */
typedef struct reader {
    const cJSON *object;
    int taken;
    const char *member, *problem;
} reader;

static void complain(reader *r, const char *problem)
{
    if (!r->problem)
        r->problem = problem;
}

static const cJSON *optional(reader *r, const char *name, cJSON_bool (*has_type)(const cJSON *))
{
    if (r->problem)
        return NULL;
    r->member = name;
    const cJSON *item =
        cJSON_IsObject(r->object) ? cJSON_GetObjectItemCaseSensitive(r->object, name) : NULL;
    if (item && !has_type(item))
        complain(r, "has the wrong type");
    r->taken += item != NULL;
    return r->problem ? NULL : item;
}

static const cJSON *required(reader *r, const char *name, cJSON_bool (*has_type)(const cJSON *))
{
    const cJSON *item = optional(r, name, has_type);
    if (!item)
        complain(r, "is absent");
    return item;
}

static double to_number(reader *r, const cJSON *item)
{
    if (item && cJSON_IsNumber(item) && isfinite(item->valuedouble))
        return item->valuedouble;
    complain(r, "needs a finite number");
    return 0;
}

static int32_t to_whole(reader *r, const cJSON *item, int32_t most)
{
    double value = to_number(r, item);
    if (value >= 0 && value <= most && value == floor(value))
        return (int32_t)value;
    complain(r, "needs a whole number within its range");
    return 0;
}

static double number(reader *r, const char *name)
{
    return to_number(r, required(r, name, cJSON_IsNumber));
}

static int32_t whole(reader *r, const char *name, int32_t most)
{
    return to_whole(r, required(r, name, cJSON_IsNumber), most);
}

static const cJSON *first_in(const cJSON *list)
{
    return list ? list->child : NULL;
}

/* Ends the reading of one feature or node, all of whose members must have been taken. */
static dt_status conclude(const reader *r, const char *what, int32_t index, dt_error *err)
{
    if (r->problem)
        return DTI_FAIL(err, DT_ERR_FORMAT, "%s %d: '%s' %s", what, index, r->member, r->problem);
    if (r->taken != cJSON_GetArraySize(r->object))
        return DTI_FAIL(err, DT_ERR_FORMAT, "%s %d: a member is unknown or repeated", what, index);
    return DT_OK;
}

static dt_status read_names(dti_heap *heap, dti_names *names, const cJSON *list,
                            dt_status (*add)(dti_heap *, dti_names *, const char *, dt_error *),
                            dt_error *err)
{
    for (const cJSON *item = first_in(list); item; item = item->next) {
        if (!cJSON_IsString(item))
            return DTI_FAIL(err, DT_ERR_FORMAT, "'%s' must hold strings", list->string);
        DTI_TRY(add(heap, names, item->valuestring, err));
    }
    return DT_OK;
}

static dt_status read_features(dti_heap *heap, dti_schema *schema, const cJSON *list, dt_error *err)
{
    int32_t index = 0;
    for (const cJSON *item = first_in(list); item; item = item->next, index++) {
        reader r = {.object = item};
        const char *name = cJSON_GetStringValue(required(&r, "name", cJSON_IsString));
        const cJSON *levels = optional(&r, "levels", cJSON_IsArray);
        DTI_TRY(conclude(&r, "feature", index, err));
        DTI_TRY(dti_schema_add_feature(heap, schema, name, levels != NULL, err));
        DTI_TRY(read_names(heap, &schema->features[index].levels, levels, dti_add_level, err));
    }
    return DT_OK;
}

/* Refuses a repeated key. */
static dt_status list_keys(dti_heap *heap, dti_names *keys, const cJSON *object, dt_error *err)
{
    for (const cJSON *item = first_in(object); item; item = item->next)
        DTI_TRY(dti_names_add(heap, keys, item->string, "member", err));
    return DT_OK;
}

typedef dt_status setter(void *handle, const cJSON *member, dt_error *err);

/* Sets the members in byte order of their keys, so that the handle's sorted arrays only append. */
static dt_status set_members(dti_heap *heap, const cJSON *object,
                             cJSON_bool (*has_type)(const cJSON *), setter *set, void *handle,
                             dt_error *err)
{
    dti_names keys = {0};
    DTI_TRY(list_keys(heap, &keys, object, err));
    if (keys.count == 0)
        return DT_OK;
    int32_t *ranks = DTI_NEW(heap, int32_t, keys.count);
    const cJSON **sorted = DTI_NEW(heap, const cJSON *, keys.count);
    if (!ranks || !sorted)
        return DTI_NO_MEMORY(err);
    DTI_TRY(dti_names_sort(heap, &keys, ranks, err));
    for (const cJSON *item = first_in(object); item; item = item->next) {
        if (!has_type(item))
            return DTI_FAIL(err, DT_ERR_FORMAT, "%s: '%.*s' has the wrong type", object->string,
                            dti_excerpt(item->string), item->string);
        sorted[*ranks++] = item;
    }
    for (int32_t i = 0; i < keys.count; i++)
        DTI_TRY(set(handle, sorted[i], err));
    return DT_OK;
}

static dt_status set_parameter(void *params, const cJSON *member, dt_error *err)
{
    return dt_params_set(params, member->string, member->valuestring, err);
}

static dt_status set_class_weight(void *params, const cJSON *member, dt_error *err)
{
    return dt_params_set_class_weight(params, member->string, member->valuedouble, err);
}

static dt_status set_monotonic(void *params, const cJSON *member, dt_error *err)
{
    if (fabs(member->valuedouble) != 1)
        return DTI_FAIL(err, DT_ERR_FORMAT, "a monotonic direction must be 1 or -1");
    return dt_params_set_monotonic(params, member->string, member->valueint, err);
}

static dt_status set_note(void *tree, const cJSON *member, dt_error *err)
{
    return dt_tree_set_note(tree, member->string, member->valuestring, err);
}

static void read_numbers(reader *r, const char *name, double *out, int32_t count)
{
    const cJSON *list = required(r, name, cJSON_IsArray);
    if (cJSON_GetArraySize(list) != count)
        complain(r, "has the wrong length");
    for (const cJSON *item = first_in(list); item && !r->problem; item = item->next)
        *out++ = to_number(r, item);
}

static void read_question(reader *r, dt_tree *tree, dti_node *node, int32_t *next_route)
{
    const cJSON *routes = optional(r, "routes", cJSON_IsArray);
    for (const cJSON *pair = first_in(routes); pair && !r->problem; pair = pair->next) {
        if (!cJSON_IsArray(pair) || cJSON_GetArraySize(pair) != 2) {
            complain(r, "must hold pairs of a level and a branch");
            return;
        }
        node->first_route = *next_route - node->route_count++;
        tree->routes[(*next_route)++] = (dti_route){to_whole(r, pair->child, INT32_MAX),
                                                    to_whole(r, pair->child->next, INT32_MAX)};
    }
    const cJSON *threshold = routes ? NULL : optional(r, "threshold", cJSON_IsNumber);
    node->kind = threshold ? DT_NODE_THRESHOLD : DT_NODE_PRESENCE;
    if (routes)
        node->kind = DT_NODE_LEVELS;
    node->threshold = threshold ? to_number(r, threshold) : 0;
    node->first_child = whole(r, "first_child", INT32_MAX);
    node->child_count = whole(r, "children", INT32_MAX);
    node->missing_branch = whole(r, "missing_branch", INT32_MAX);
    node->saw_missing = cJSON_IsTrue(optional(r, "saw_missing", cJSON_IsBool)) != 0;
}

static dt_status read_node(dt_tree *tree, int32_t index, const cJSON *object, int32_t *next_route,
                           dt_error *err)
{
    reader r = {.object = object};
    dti_node *node = &tree->nodes[index];
    *node = (dti_node){.feature = -1};
    if (whole(&r, "id", INT32_MAX) != index)
        complain(&r, "is not its place in the list");
    const cJSON *feature = optional(&r, "feature", cJSON_IsNumber);
    if (feature) {
        node->feature = to_whole(&r, feature, INT32_MAX);
        read_question(&r, tree, node, next_route);
    }
    node->rows = whole(&r, "rows", DTI_MAX_ROWS);
    node->weight = number(&r, "weight");
    node->impurity = number(&r, "impurity");
    read_numbers(&r, "observed", tree->observed + (ptrdiff_t)index * tree->width, tree->width);
    read_numbers(&r, "estimate", tree->estimates + (ptrdiff_t)index * tree->width, tree->width);
    if (!dti_tree_is_regression(tree))
        node->predicted_class = (uint16_t)whole(&r, "class", UINT16_MAX);
    return conclude(&r, "node", index, err);
}

static int32_t member_length(const cJSON *object, const char *name)
{
    return cJSON_IsObject(object)
               ? cJSON_GetArraySize(cJSON_GetObjectItemCaseSensitive(object, name))
               : 0;
}

static dt_status read_nodes(dt_tree **out, const dti_schema *schema, const dt_params *params,
                            const cJSON *list, dt_error *err)
{
    int32_t nodes = 0;
    int32_t routes = 0;
    for (const cJSON *item = first_in(list); item; item = item->next, nodes++) {
        /* Before the tree is allocated, so that a short file cannot ask for nodes x classes. */
        if (member_length(item, "observed") < schema->classes.count)
            return DTI_FAIL(err, DT_ERR_FORMAT, "node %d: 'observed' lacks a class", nodes);
        routes += member_length(item, "routes");
    }
    DTI_TRY(dti_tree_new(out, schema, params, nodes, routes, err));
    int32_t index = 0;
    int32_t next_route = 0;
    for (const cJSON *item = first_in(list); item; item = item->next)
        DTI_TRY(read_node(*out, index++, item, &next_route, err));
    return DT_OK;
}

static dt_status read_cv(dt_tree *tree, const cJSON *score, const cJSON *steps, dt_error *err)
{
    if (!score && !steps)
        return DT_OK;
    if (!score || !first_in(steps))
        return DTI_FAIL(err, DT_ERR_FORMAT, "'cv_score' and some 'cv_steps' must come together");
    reader r = {.object = score};
    tree->cv_score.leaves = number(&r, "leaves");
    tree->cv_score.training_score = number(&r, "training_score");
    tree->cv_score.score = number(&r, "score");
    tree->cv_score.standard_error = number(&r, "standard_error");
    tree->cv_score.loss = number(&r, "loss");
    DTI_TRY(conclude(&r, "cv_score", 0, err));
    tree->cv_steps = DTI_NEW(&tree->heap, dt_prune_step, cJSON_GetArraySize(steps));
    if (!tree->cv_steps)
        return DTI_NO_MEMORY(err);
    for (const cJSON *item = first_in(steps); item; item = item->next) {
        r = (reader){.object = item};
        dt_prune_step *step = &tree->cv_steps[tree->cv_step_count];
        step->alpha = number(&r, "alpha");
        step->leaves = whole(&r, "leaves", DTI_MAX_ROWS);
        step->impurity = number(&r, "impurity");
        step->error = number(&r, "error");
        step->standard_error = number(&r, "standard_error");
        DTI_TRY(conclude(&r, "cv step", tree->cv_step_count++, err));
    }
    return DT_OK;
}

static dt_status check_version(reader *r, dt_error *err)
{
    const char *format = cJSON_GetStringValue(required(r, "format", cJSON_IsString));
    if (!format || strcmp(format, DTI_JSON_FORMAT) != 0)
        return DTI_FAIL(err, DT_ERR_FORMAT, "this JSON is not a dtree model");
    int32_t version = whole(r, "version", INT32_MAX);
    if (!r->problem && version != DTI_JSON_VERSION)
        return DTI_FAIL(err, DT_ERR_FORMAT,
                        "the model has format version %d, and this release reads version %d",
                        version, DTI_JSON_VERSION);
    return DT_OK;
}

/* Unknown members of the root are left for later releases. */
static dt_status read_model(dt_tree **out, const cJSON *root, dti_heap *heap, dt_params *params,
                            dt_error *err)
{
    reader r = {.object = root};
    DTI_TRY(check_version(&r, err));
    const char *target = cJSON_GetStringValue(required(&r, "target", cJSON_IsString));
    const cJSON *classes = required(&r, "classes", cJSON_IsArray);
    const cJSON *features = required(&r, "features", cJSON_IsArray);
    const cJSON *parameters = required(&r, "parameters", cJSON_IsObject);
    const cJSON *class_weights = optional(&r, "class_weights", cJSON_IsObject);
    const cJSON *monotonic = optional(&r, "monotonic", cJSON_IsObject);
    const cJSON *notes = optional(&r, "notes", cJSON_IsObject);
    const cJSON *cv_score = optional(&r, "cv_score", cJSON_IsObject);
    const cJSON *cv_steps = optional(&r, "cv_steps", cJSON_IsArray);
    const cJSON *nodes = required(&r, "nodes", cJSON_IsArray);
    if (r.problem)
        return DTI_FAIL(err, DT_ERR_FORMAT, "the model's '%s' %s", r.member, r.problem);
    dti_names keys = {0};
    DTI_TRY(list_keys(heap, &keys, root, err));

    dti_schema schema = {0};
    DTI_TRY(dti_schema_set_target_name(heap, &schema, target, err));
    DTI_TRY(read_names(heap, &schema.classes, classes, dti_add_class, err));
    DTI_TRY(read_features(heap, &schema, features, err));
    DTI_TRY(set_members(heap, parameters, cJSON_IsString, set_parameter, params, err));
    DTI_TRY(set_members(heap, class_weights, cJSON_IsNumber, set_class_weight, params, err));
    DTI_TRY(set_members(heap, monotonic, cJSON_IsNumber, set_monotonic, params, err));
    DTI_TRY(read_nodes(out, &schema, params, nodes, err));
    DTI_TRY(read_cv(*out, cv_score, cv_steps, err));
    return set_members(heap, notes, cJSON_IsString, set_note, *out, err);
}

dt_status dti_read_json(dt_tree **out, const char *text, size_t size, dti_heap *heap, dt_error *err)
{
    dt_params *params = NULL;
    DTI_TRY(dt_params_new(&params, &heap->allocator, err));
    cJSON *root = NULL;
    dt_status status = dti_json_parse(&root, text, size, err);
    if (status == DT_OK)
        status = read_model(out, root, heap, params, err);
    cJSON_Delete(root);
    dt_params_free(params);
    return status;
}
