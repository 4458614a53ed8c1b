/* A tree's four arrays, read as bytes at any alignment: those of a dt_tree, or those inside a
 * binary model, which have the same layout. Nothing here needs the C library. */
#ifndef DTREE_TREE_RECORDS_H
#define DTREE_TREE_RECORDS_H

#include "tree/tree.h"

#define DTI_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

/* Stored models fix these. If a struct has to change, io/binary_*.c must convert it. */
#define DTI_PIN(type, field, offset) _Static_assert(offsetof(type, field) == (offset), #field)
DTI_PIN(dti_node, threshold, 0);
DTI_PIN(dti_node, feature, 8);
DTI_PIN(dti_node, first_child, 12);
DTI_PIN(dti_node, child_count, 16);
DTI_PIN(dti_node, missing_branch, 20);
DTI_PIN(dti_node, first_route, 24);
DTI_PIN(dti_node, route_count, 28);
DTI_PIN(dti_node, kind, 32);
DTI_PIN(dti_node, saw_missing, 33);
DTI_PIN(dti_node, predicted_class, 34);
DTI_PIN(dti_node, rows, 36);
DTI_PIN(dti_node, weight, 40);
DTI_PIN(dti_node, impurity, 48);
DTI_PIN(dti_route, branch, 4);
_Static_assert(sizeof(dti_node) == 56 && sizeof(dti_route) == 8, "the sizes of stored records");

typedef struct dti_records {
    int32_t feature_count, class_count, node_count, route_count;
    const uint8_t *nodes, *routes, *observed, *estimates;
    bool host_order; /* otherwise little-endian */
} dti_records;

/* Compilers make each of these one load where the processor allows it. */
static inline uint32_t dti_get32(const uint8_t *at)
{
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline uint64_t dti_get64(const uint8_t *at)
{
    return dti_get32(at) | (uint64_t)dti_get32(at + 4) << 32;
}

static inline uint16_t dti_record16(const dti_records *records, const uint8_t *at)
{
    int low = DTI_BIG_ENDIAN && records->host_order;
    return (uint16_t)(at[low] | at[!low] << 8);
}

static inline int32_t dti_record32(const dti_records *records, const uint8_t *at)
{
    uint32_t bits = dti_get32(at);
    return (int32_t)(DTI_BIG_ENDIAN && records->host_order ? __builtin_bswap32(bits) : bits);
}

static inline uint64_t dti_record64(const dti_records *records, const uint8_t *at)
{
    return DTI_BIG_ENDIAN && records->host_order ? __builtin_bswap64(dti_get64(at)) : dti_get64(at);
}

/* Where a field of a node or of a route is. */
#define DTI_NODE_AT(records, index, field)                                                         \
    ((records)->nodes + (size_t)(index) * sizeof(dti_node) + offsetof(dti_node, field))
#define DTI_ROUTE_AT(records, index, field)                                                        \
    ((records)->routes + (size_t)(index) * sizeof(dti_route) + offsetof(dti_route, field))

#define DTI_NODE32(records, index, field) dti_record32(records, DTI_NODE_AT(records, index, field))
#define DTI_NODE64(records, index, field) dti_record64(records, DTI_NODE_AT(records, index, field))
#define DTI_ROUTE32(records, index, field)                                                         \
    dti_record32(records, DTI_ROUTE_AT(records, index, field))

static inline int32_t dti_record_width(const dti_records *records)
{
    return records->class_count > 0 ? records->class_count : 1;
}

static inline double dti_double_from(uint64_t bits)
{
    union {
        uint64_t bits;
        double value;
    } number = {bits};
    return number.value;
}

#define DTI_INFINITY_BITS ((uint64_t)0x7FF << 52)

static inline bool dti_finite_bits(uint64_t bits)
{
    return (bits & DTI_INFINITY_BITS) != DTI_INFINITY_BITS;
}

#endif
