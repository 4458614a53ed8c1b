#include "split/features.h"

#define READ_TILE 32

static int32_t kind_of(const dti_feature *feature)
{
    return !feature->categorical ? 0 : feature->levels.count <= DTI_MISSING_BIN ? 1 : 2;
}

void dti_line_up_features(dti_features *features, const dt_dataset *data, dti_isa isa,
                          dti_worker *worker)
{
    int32_t count = data->schema.feature_names.count;
    *features = (dti_features){.data = data, .isa = isa};
    features->feature_at = DTI_SCRATCH(worker, int32_t, count);
    features->lane_of = DTI_SCRATCH(worker, int32_t, count);
    if (dti_stopped(worker))
        return;
    int32_t *kind_end[] = {&features->numeric, &features->binnable, &features->count};
    int32_t lane = 0;
    for (int32_t kind = 0; kind < 3; kind++) {
        for (int32_t feature = 0; feature < count; feature++) {
            if (kind_of(&data->schema.features[feature]) == kind) {
                features->feature_at[lane] = feature;
                features->lane_of[feature] = lane++;
            }
        }
        *kind_end[kind] = lane;
    }
}

void dti_read_lanes(double *values, const dti_features *features, const dti_samples *samples,
                    int32_t first_lane, int32_t lanes)
{
    const int32_t *rows = samples->rows;
    int32_t count = samples->count;
    const dti_column *first = dti_lane_column(features, first_lane);
    const dti_column *last = dti_lane_column(features, first_lane + lanes - 1);
    bool by_rows = lanes > 1 && first->stride > (int64_t)sizeof(double);
    int32_t tile = by_rows ? READ_TILE : count;
    for (int32_t begin = 0; begin < count; begin += tile) {
        for (int32_t i = begin + tile; by_rows && i < DTI_MIN(begin + 2 * tile, count); i++) {
            __builtin_prefetch(first->values + rows[i] * first->stride);
            __builtin_prefetch(last->values + rows[i] * last->stride);
        }
        for (int32_t lane = 0; lane < lanes; lane++)
            dti_read_rows(dti_lane_column(features, first_lane + lane), rows + begin,
                          DTI_MIN(tile, count - begin),
                          values + lane * dti_lane_stride(count) + begin);
    }
}
