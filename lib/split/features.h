/* The dataset's features as the engine lines them up. Vector code works on a block of 16 features
 * at once, one in each lane, so it needs no shuffles and is as fast on a tiny node as on a large
 * one. Numeric features come first, then categories that fit in a byte, then the others. */
#ifndef DTREE_SPLIT_FEATURES_H
#define DTREE_SPLIT_FEATURES_H

#include "core/cpu.h"
#include "split/samples.h"

#define DTI_LANES 16

/* A byte holds a bin: up to 255 for values, and the last for missing values. */
#define DTI_BINS 256
#define DTI_MISSING_BIN (DTI_BINS - 1)

typedef struct dti_features {
    const dt_dataset *data;
    dti_isa isa;
    int32_t numeric, binnable, count; /* where each of the three kinds ends */
    int32_t *feature_at;              /* by lane, in rising order within a kind */
    int32_t *lane_of;                 /* by feature */
} dti_features;

/* The arrays are in the worker's scratch. */
void dti_line_up_features(dti_features *features, const dt_dataset *data, dti_isa isa,
                          dti_worker *worker);

/* Reads some lanes' values in a node, lane after lane, dti_lane_stride apart. Reading them together
 * fetches each row's memory once; dti_lanes_at_once keeps the room for them modest. */
void dti_read_lanes(double *values, const dti_features *features, const dti_samples *samples,
                    int32_t first_lane, int32_t lanes);

static inline int64_t dti_lane_stride(int32_t rows)
{
    return rows | DTI_LANES; /* never a multiple of the page size, which would crowd the cache */
}

static inline int32_t dti_lanes_at_once(int32_t rows)
{
    return rows <= 16384 ? DTI_LANES : rows <= 262144 ? DTI_LANES / 2 : DTI_LANES / 4;
}

static inline int32_t dti_blocks(int32_t lanes)
{
    return (lanes + DTI_LANES - 1) / DTI_LANES;
}

static inline int32_t dti_lanes_in_block(int32_t lanes, int32_t block)
{
    return DTI_MIN(lanes - block * DTI_LANES, DTI_LANES);
}

static inline const dti_column *dti_lane_column(const dti_features *features, int32_t lane)
{
    return &features->data->columns[features->feature_at[lane]];
}

static inline int32_t dti_lane_levels(const dti_features *features, int32_t lane)
{
    return features->data->schema.features[features->feature_at[lane]].levels.count;
}

#endif
