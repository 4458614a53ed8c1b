#include "optimal/problem.h"

#include "core/limits.h"

/* Copies the rows of one side, or all if `sides` is NULL. They stay in class order. */
static void take_rows(dti_problem *problem, const dti_samples *from, const uint8_t *sides,
                      int32_t side, double scale, dti_worker *worker)
{
    dti_samples *to = &problem->samples;
    to->rows = DTI_SCRATCH(worker, int32_t, from->count);
    to->labels = DTI_SCRATCH(worker, uint16_t, from->count);
    to->weights = DTI_SCRATCH(worker, double, from->count);
    int32_t last_label = -1;
    for (int32_t position = 0; position < from->count && !dti_stopped(worker); position++) {
        if (sides && sides[position] != side)
            continue;
        problem->classes += from->labels[position] != last_label;
        last_label = from->labels[position];
        double weight = dti_weight_at(from, position);
        to->rows[to->count] = from->rows[position];
        to->labels[to->count] = (uint16_t)(problem->classes - 1);
        to->weights[to->count] = sides ? weight : DTI_MAX(rint(weight * scale), 1);
        problem->weight += to->weights[to->count++];
    }
}

/* Lists the cuts of a chain whose entries are written, and keeps it if it has any. */
static void add_chain(dti_problem *problem, dti_chain chain, dti_worker *worker)
{
    /* A cut with every row on the right is none. */
    for (bool all = chain.length == problem->samples.count;
         chain.length > 0 && (all || chain.entries[0] >= 0); all = false) {
        chain.entries++;
        chain.length--;
    }
    for (int32_t i = 0; i < chain.length; i++)
        chain.cut_count += chain.entries[i] < 0;
    chain.cuts = DTI_SCRATCH(worker, struct dti_chain_cut, chain.cut_count);
    if (dti_stopped(worker) || chain.cut_count == 0)
        return;
    double weight = 0;
    for (int32_t i = chain.length - 1, cut = chain.cut_count - 1; cut >= 0; i--) {
        weight += problem->samples.weights[chain.entries[i] & DTI_POSITION];
        chain.cuts[cut] = (struct dti_chain_cut){i, weight};
        cut -= chain.entries[i] < 0;
    }
    problem->chains[problem->chain_count++] = chain;
}

/* A feature's entries in sorted order, of which the last are missing. */
typedef struct sorted_feature {
    int32_t feature;
    int32_t *entries;
    int32_t present, missing;
} sorted_feature;

static void add_number_chains(dti_problem *problem, sorted_feature sorted, dti_worker *worker)
{
    dti_chain chain = {sorted.feature, true, sorted.present + sorted.missing,
                       .entries = sorted.entries};
    add_chain(problem, chain, worker);
    chain.missing_right = false;
    chain.length = sorted.present;
    if (sorted.missing > 0)
        add_chain(problem, chain, worker);
}

/* A level goes right with or without the missing values, and so may they alone. */
static void add_level_chains(dti_problem *problem, sorted_feature sorted, dti_worker *worker)
{
    int32_t *missing = sorted.entries + sorted.present;
    sorted.entries[0] |= DTI_AFTER_GAP;
    for (int32_t *level = sorted.entries, *end = level; level < missing; level = end) {
        for (end++; end < missing && *end >= 0;)
            end++;
        dti_chain chain = {sorted.feature, false, (int32_t)(end - level), .entries = level};
        add_chain(problem, chain, worker);
        if (sorted.missing == 0)
            continue;
        chain.entries = DTI_SCRATCH(worker, int32_t, chain.length + sorted.missing);
        if (dti_stopped(worker))
            return;
        memcpy(chain.entries, level, (size_t)chain.length * sizeof *level);
        for (int32_t i = 0; i < sorted.missing; i++)
            chain.entries[chain.length++] = missing[i] & DTI_POSITION;
        chain.missing_right = true;
        add_chain(problem, chain, worker);
    }
    add_chain(problem, (dti_chain){sorted.feature, true, sorted.missing, .entries = missing},
              worker);
}

static sorted_feature sort_feature(const dti_problem *problem, int32_t feature, dti_worker *worker)
{
    int32_t rows = problem->samples.count;
    sorted_feature sorted = {feature, DTI_SCRATCH(worker, int32_t, rows), rows, 0};
    dti_worker scope = *worker;
    double *values = DTI_SCRATCH(&scope, double, rows);
    if (dti_stopped(worker))
        return sorted;
    dti_read_rows(&problem->data->columns[feature], problem->samples.rows, rows, values);
    dti_sort_entries(values, rows, sorted.entries, &scope);
    for (int32_t position = 0; position < rows; position++)
        sorted.missing += isnan(values[position]) != 0;
    sorted.present -= sorted.missing;
    return sorted;
}

bool dti_pose_problem(dti_problem *problem, const dt_dataset *data, const dti_samples *samples,
                      double scale, dti_worker *worker)
{
    *problem = (dti_problem){.data = data};
    int32_t features = data->schema.feature_names.count;
    int64_t entries = 2 * (int64_t)samples->count * features;
    if (entries > DTI_MAX_OPTIMAL_ENTRIES)
        return false;
    int64_t chains = 0;
    for (int32_t feature = 0; feature < features; feature++)
        chains +=
            2 + 2 * (int64_t)DTI_MIN(data->schema.features[feature].levels.count, samples->count);
    problem->chains = DTI_SCRATCH(worker, dti_chain, chains);
    take_rows(problem, samples, NULL, 0, scale, worker);
    for (int32_t feature = 0; feature < features && !dti_stopped(worker); feature++) {
        sorted_feature sorted = sort_feature(problem, feature, worker);
        const dti_feature *kind = &data->schema.features[feature];
        entries += (int64_t)DTI_MIN(kind->levels.count, sorted.present) * sorted.missing;
        if (entries > DTI_MAX_OPTIMAL_ENTRIES)
            return false;
        if (!dti_stopped(worker))
            (kind->categorical ? add_level_chains : add_number_chains)(problem, sorted, worker);
    }
    return true;
}

void dti_pose_part(dti_problem *part, const dti_problem *whole, const uint8_t *sides, int32_t side,
                   dti_worker *worker)
{
    *part = (dti_problem){.data = whole->data};
    part->chains = DTI_SCRATCH(worker, dti_chain, whole->chain_count);
    int32_t *moved_to = DTI_SCRATCH(worker, int32_t, whole->samples.count);
    take_rows(part, &whole->samples, sides, side, 1, worker);
    if (dti_stopped(worker) || part->classes < 2)
        return;
    for (int32_t position = 0, next = 0; position < whole->samples.count; position++)
        moved_to[position] = sides[position] == side ? next++ : -1;
    for (const dti_chain *from = whole->chains; from < whole->chains + whole->chain_count; from++) {
        dti_chain chain = {.feature = from->feature, .missing_right = from->missing_right};
        chain.entries =
            DTI_SCRATCH(worker, int32_t, DTI_MIN(from->length, part->samples.count) + 1);
        if (dti_stopped(worker))
            return;
        for (int32_t i = 0, gap = 0; i < from->length; i++) {
            int32_t position = moved_to[from->entries[i] & DTI_POSITION];
            gap |= from->entries[i] & DTI_AFTER_GAP;
            chain.entries[chain.length] = position | gap;
            chain.length += position >= 0;
            gap &= position; /* it waits for the next row that is kept */
        }
        add_chain(part, chain, worker);
    }
}

dti_question dti_question_at(const dti_problem *problem, const dti_chain *chain, int32_t cut)
{
    int32_t row = problem->samples.rows[chain->entries[chain->cuts[cut].entry] & DTI_POSITION];
    return (dti_question){true, chain->missing_right, chain->feature,
                          dti_column_value(&problem->data->columns[chain->feature], row)};
}
