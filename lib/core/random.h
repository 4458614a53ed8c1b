/* Seeded draws. Each is a pure function of its inputs, so no order of work can change one. */
#ifndef DTREE_CORE_RANDOM_H
#define DTREE_CORE_RANDOM_H

#include <stdint.h>

/* The index-th draw from a seed (SplitMix64). A draw may be the seed of further draws. */
static inline uint64_t dti_draw(uint64_t seed, uint64_t index)
{
    uint64_t bits = seed + (index + 1) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

/* A node's seed depends on its path alone. The root's is the `seed` parameter. */
static inline uint64_t dti_child_seed(uint64_t node_seed, int32_t branch)
{
    return dti_draw(node_seed, 2 * (uint64_t)branch);
}

/* max_features takes a node's features in rising order of this number. */
static inline uint64_t dti_feature_draw(uint64_t node_seed, int32_t feature)
{
    return dti_draw(node_seed, 2 * (uint64_t)feature + 1);
}

#endif
