/* Validating a tree in one forward pass. Each check returns the problem in words, or NULL.
 *
 * This is part of the freestanding view, so numbers are judged by their bits where they can be. */
#include "tree/validate.h"

#include "core/limits.h"

/* Probabilities are summed in fixed point, as adding doubles costs a Cortex-M0 1.7 KB of code. The
 * tolerance is far above the rounding error of a sum over the classes. */
#define SHARE_BITS 40
#define WHOLE_SHARE ((uint64_t)1 << SHARE_BITS)
#define SHARE_TOLERANCE (WHOLE_SHARE / 1000000)

#define MINUS_ZERO_BITS ((uint64_t)1 << 63)

/* Amounts are below 2^800, and regression values below its root. That is far above what a fit can
 * give, and keeps squares and sums over all the nodes finite in pruning, explaining and exports. */
#define HUGE_AMOUNT_BITS ((uint64_t)(1023 + 800) << 52)
#define HUGE_VALUE_BITS ((uint64_t)(1023 + 400) << 52)

typedef struct cursor {
    int32_t node;
    int32_t child, route; /* the first node that has no parent yet, and route that has no node */
} cursor;

static char *append(char *end, const char *text, uint32_t number)
{
    for (; *text; text++) {
        if (*text != '#') {
            *end++ = *text;
            continue;
        }
        uint32_t unit = 1;
        while (number / unit >= 10)
            unit *= 10;
        for (; unit > 0; unit /= 10)
            *end++ = (char)('0' + number / unit % 10);
    }
    *end = '\0';
    return end;
}

dt_status dti_refuse(dt_error *err, dt_status status, const char *text, uint32_t number)
{
    if (err) {
        err->status = status;
        append(err->message, text, number);
    }
    return status;
}

static inline bool is_amount(uint64_t bits)
{
    return bits < HUGE_AMOUNT_BITS || bits == MINUS_ZERO_BITS;
}

static inline bool is_value(uint64_t bits)
{
    return (bits & ~MINUS_ZERO_BITS) < HUGE_VALUE_BITS;
}

/* An amount in fixed point, rounded down. From 2 on it is only sure to be too large for a share. */
static inline uint64_t share_of(uint64_t bits)
{
    uint32_t halvings = 1023 - ((uint32_t)(bits >> 52) & 0x7FF);
    if (halvings > SHARE_BITS)
        return halvings > 1023 ? 2 * WHOLE_SHARE : 0;
    return (WHOLE_SHARE | (bits >> (52 - SHARE_BITS) & (WHOLE_SHARE - 1))) >> halvings;
}

static const char *check_statistics(const dti_records *r, int32_t node)
{
    int32_t rows = DTI_NODE32(r, node, rows);
    uint64_t weight = DTI_NODE64(r, node, weight);
    if (rows < 1 || rows > DTI_MAX_ROWS || weight == 0 || weight >= HUGE_AMOUNT_BITS ||
        !is_amount(DTI_NODE64(r, node, impurity)))
        return "its rows, weight or impurity are out of range";
    if (dti_record16(r, DTI_NODE_AT(r, node, predicted_class)) >= dti_record_width(r))
        return "its class does not exist";
    size_t row_size = (size_t)dti_record_width(r) * sizeof(double);
    uint64_t total = 0;
    for (size_t at = (size_t)node * row_size, end = at + row_size; at < end; at += sizeof(double)) {
        uint64_t observed = dti_record64(r, r->observed + at);
        uint64_t estimate = dti_record64(r, r->estimates + at);
        if (r->class_count == 0)
            return is_value(observed) && is_value(estimate)
                       ? NULL
                       : "its value is too large or not finite";
        if (!is_amount(observed) || !is_amount(estimate))
            return "a class weight or probability is negative, too large or not finite";
        total += share_of(estimate);
    }
    return total >= WHOLE_SHARE - SHARE_TOLERANCE && total <= WHOLE_SHARE + SHARE_TOLERANCE
               ? NULL
               : "its probabilities do not add up to 1";
}

static const char *check_leaf(const dti_records *r, int32_t node)
{
    /* The last two read two fields each. */
    bool blank = DTI_NODE32(r, node, feature) == -1 && DTI_NODE32(r, node, first_child) == 0 &&
                 *DTI_NODE_AT(r, node, saw_missing) == 0 && DTI_NODE64(r, node, threshold) == 0 &&
                 DTI_NODE64(r, node, child_count) == 0 && DTI_NODE64(r, node, first_route) == 0;
    return blank ? NULL : "a leaf has no feature, children or levels";
}

static const char *check_children(const dti_records *r, cursor *at)
{
    int32_t count = DTI_NODE32(r, at->node, child_count);
    if (count < 2)
        return "a split needs at least two children";
    if (DTI_NODE32(r, at->node, first_child) != at->child || count > r->node_count - at->child)
        return "its children are not the next nodes that lack a parent";
    if ((uint32_t)DTI_NODE32(r, at->node, missing_branch) >= (uint32_t)count)
        return "its branch for missing values does not exist";
    int64_t rows = 0;
    for (int32_t end = at->child + count; at->child < end; at->child++)
        rows += DTI_NODE32(r, at->child, rows);
    return rows == DTI_NODE32(r, at->node, rows) ? NULL
                                                 : "its children's rows do not add up to its own";
}

static const char *check_routes(const dti_records *r, int32_t level_count, cursor *at)
{
    int32_t count = DTI_NODE32(r, at->node, route_count);
    int32_t branches = DTI_NODE32(r, at->node, child_count);
    if (DTI_NODE32(r, at->node, first_route) != at->route || count > r->route_count - at->route ||
        count < branches - 1)
        return "its levels do not fit its children";
    int32_t previous = -1;
    for (int32_t end = at->route + count; at->route < end; at->route++) {
        int32_t level = DTI_ROUTE32(r, at->route, level);
        if (level <= previous || level >= level_count)
            return "its levels do not exist, or do not rise";
        if ((uint32_t)DTI_ROUTE32(r, at->route, branch) >= (uint32_t)branches)
            return "a level's branch does not exist";
        previous = level;
    }
    return NULL;
}

static const char *check_question(const dti_records *r, int32_t level_count, cursor *at)
{
    uint8_t kind = *DTI_NODE_AT(r, at->node, kind);
    if (kind > DT_NODE_LEVELS || *DTI_NODE_AT(r, at->node, saw_missing) > 1)
        return "its kind is unknown";
    if ((level_count >= 0) != (kind == DT_NODE_LEVELS))
        return "its question does not suit its feature";
    uint64_t threshold = DTI_NODE64(r, at->node, threshold);
    if (kind != DT_NODE_THRESHOLD && threshold != 0)
        return "its kind has no threshold";
    if (kind == DT_NODE_LEVELS)
        return check_routes(r, level_count, at);
    if (DTI_NODE32(r, at->node, child_count) != 2 || DTI_NODE64(r, at->node, first_route) != 0)
        return "a split on a number has two children and no levels";
    if (kind == DT_NODE_PRESENCE && DTI_NODE32(r, at->node, missing_branch) != 1)
        return "missing values must take its second child";
    return dti_finite_bits(threshold) ? NULL : "its threshold is not finite";
}

static const char *check_node(const dti_records *r, dti_level_count_fn *level_count,
                              const void *schema, cursor *at)
{
    if (at->node >= at->child)
        return "it has no parent";
    const char *problem = check_statistics(r, at->node);
    if (problem)
        return problem;
    if (*DTI_NODE_AT(r, at->node, kind) == DT_NODE_LEAF)
        return check_leaf(r, at->node);
    int32_t feature = DTI_NODE32(r, at->node, feature);
    if (feature < 0 || feature >= r->feature_count)
        return "its feature does not exist";
    problem = check_children(r, at);
    return problem ? problem : check_question(r, level_count(schema, feature), at);
}

dt_status dti_validate_records(const dti_records *records, dti_level_count_fn *level_count,
                               const void *schema, dt_error *err)
{
    if (records->node_count < 1 || records->feature_count < 1)
        return dti_refuse(err, DT_ERR_FORMAT, "a model needs at least one node and one feature", 0);
    cursor at = {.child = 1};
    for (; at.node < records->node_count; at.node++) {
        const char *problem = check_node(records, level_count, schema, &at);
        if (problem && err) {
            err->status = DT_ERR_FORMAT;
            append(append(err->message, "node #: ", (uint32_t)at.node), problem, 0);
        }
        if (problem)
            return DT_ERR_FORMAT;
    }
    if (at.route != records->route_count)
        return dti_refuse(err, DT_ERR_FORMAT, "some levels belong to no split", 0);
    return DT_OK;
}
