#include "split/features.h"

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
