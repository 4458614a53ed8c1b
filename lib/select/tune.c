#include "select/tune.h"

#include "core/arithmetic.h"

/* Scores steady as more rows are held out. A small table is dealt again until FEW_ROWS have been,
 * and a large one stops within the first deal once MANY_ROWS have. */
#define FEW_ROWS 4000
#define MANY_ROWS 8000
#define MOST_DEALS 5
#define FEWEST_FOLDS 3

/* NULL leaves a parameter as it is. */
typedef struct move {
    const char *algorithm, *criterion, *categorical_split, *min_samples_leaf;
} move;

/* The earlier of two moves wins a tie. */
static const move for_classes[] = {
    {.algorithm = "cart", .criterion = "entropy", .categorical_split = "binary"},
    {.algorithm = "cart", .criterion = "gini"},
    {.algorithm = "cart", .criterion = "gain_ratio"},
    {.algorithm = "c45", .criterion = "entropy"},
    {.algorithm = "c45", .criterion = "gain_ratio"},
    {.categorical_split = "multiway"},
    {.min_samples_leaf = "5"},
    {.min_samples_leaf = "20"},
};

static const move for_values[] = {
    {.categorical_split = "binary"}, {.min_samples_leaf = "3"},  {.min_samples_leaf = "8"},
    {.min_samples_leaf = "20"},      {.min_samples_leaf = "50"}, {.categorical_split = "multiway"},
    {.criterion = "poisson"},
};

_Static_assert(sizeof for_classes <= DTI_MOST_MOVES * sizeof(move), "too many moves");
_Static_assert(sizeof for_values <= DTI_MOST_MOVES * sizeof(move), "too many moves");

static void choose(dt_params *params, const dt_params *given, const char *name, const char *value)
{
    if (value && !dti_params_is_set(given, name))
        (void)dt_params_set(params, name, value, NULL); /* the values are this file's own */
}

dt_params dti_first_params(const dt_params *given)
{
    dt_params params = *given;
    params.set = UINT64_MAX; /* so that no preset follows a move's algorithm */
    if (!given->settings.tune)
        return params;
    choose(&params, given, "prune", dti_params_is_set(given, "ccp_alpha") ? NULL : "cv");
    choose(&params, given, "smoothing", "cv");
    choose(&params, given, "split_tie", "margin");
    return params;
}

int32_t dti_move_count(const dt_dataset *data, const dt_params *given)
{
    size_t size = data->labels ? sizeof for_classes : sizeof for_values;
    return given->settings.tune ? (int32_t)(size / sizeof(move)) : 1;
}

static bool has_many_ways(const dti_schema *schema)
{
    for (int32_t feature = 0; feature < schema->feature_names.count; feature++)
        if (schema->features[feature].levels.count > 2)
            return true;
    return false;
}

void dti_make_move(dt_params *params, int32_t index, const dt_dataset *data, const dt_params *given)
{
    if (!given->settings.tune)
        return;
    const move *next = data->labels ? &for_classes[index] : &for_values[index];
    choose(params, given, "algorithm", next->algorithm);
    bool has_preset = dti_params_is_set(given, "algorithm");
    choose(params, given, "criterion", has_preset && data->labels ? NULL : next->criterion);
    choose(params, given, "min_samples_leaf", next->min_samples_leaf);
    if (!has_preset && has_many_ways(&data->schema))
        choose(params, given, "categorical_split", next->categorical_split);
}

bool dti_grow_alike(const dti_settings *a, const dti_settings *b)
{
    return a->algorithm == b->algorithm && a->criterion == b->criterion &&
           a->categorical_split == b->categorical_split &&
           a->min_samples_leaf == b->min_samples_leaf;
}

int32_t dti_tune_folds(int32_t rows, int32_t parts)
{
    if (rows <= MANY_ROWS)
        return parts * DTI_MIN((FEW_ROWS + rows - 1) / rows, MOST_DEALS);
    int32_t enough = (int32_t)(((int64_t)MANY_ROWS * parts + rows - 1) / rows);
    return DTI_MIN(DTI_MAX(enough, FEWEST_FOLDS), parts);
}
