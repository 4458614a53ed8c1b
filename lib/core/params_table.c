/* Every parameter, and finding one by name. A new one takes a row here, a field in dti_settings
 * and a line in docs/parameters.md. */
#include "core/params_table.h"

#include "core/error.h"
#include "core/limits.h"
#include "core/names.h"

#include <float.h>
#include <string.h>

#define PARAM(field, its_kind, values, default_value, help)                                        \
    .info = {#field, values, default_value, help}, .offset = offsetof(dti_settings, field),        \
    .kind = DTI_PARAM_##its_kind

/* algorithm comes first, because the presets of later rows depend on it. */
static const dti_param table[] = {
    {PARAM(algorithm, CHOICE, "cart, id3, c45", "cart",
           "Sets criterion, categorical_split and prune where they are unset; c45 also adds its "
           "own rules"),
     .words = {{"cart", DTI_CART}, {"id3", DTI_ID3}, {"c45", DTI_C45}}},
    {PARAM(criterion, CHOICE, "gini, entropy, gain_ratio, squared_error, poisson", "gini",
           "How splits are scored. Unset, it is entropy under id3, gain_ratio under c45, and "
           "squared_error in regression"),
     .words = {{"gini", DTI_GINI},
               {"entropy", DTI_ENTROPY},
               {"gain_ratio", DTI_GAIN_RATIO},
               {"squared_error", DTI_SQUARED_ERROR},
               {"poisson", DTI_POISSON}},
     .presets = {[DTI_ID3] = "entropy", [DTI_C45] = "gain_ratio"}},
    {PARAM(categorical_split, CHOICE, "binary, multiway", "binary",
           "Two groups of levels, or a branch for each. Unset, it is multiway under id3 and c45"),
     .words = {{"binary", DTI_BINARY}, {"multiway", DTI_MULTIWAY}},
     .presets = {[DTI_ID3] = "multiway", [DTI_C45] = "multiway"}},
    {PARAM(prune, CHOICE, "none, error, cv, cv_1se", "none",
           "How the grown tree is cut back: by estimated errors (under c45, if unset), to the best "
           "cross-validated size, or to the smallest within a standard error of that"),
     .words = {{"none", DTI_PRUNE_NONE},
               {"error", DTI_PRUNE_ERROR},
               {"cv", DTI_PRUNE_CV},
               {"cv_1se", DTI_PRUNE_CV_1SE}},
     .presets = {[DTI_C45] = "error"}},
    {PARAM(max_depth, WHOLE, "none, or a whole number from 0", "none",
           "The most questions on a path; 0 gives a single leaf"),
     .most = INT32_MAX, .words = {{"none", DTI_NO_LIMIT}}},
    {PARAM(min_samples_split, COUNT_OR_SHARE, "a whole number from 2, or a share between 0 and 1",
           "2", "The fewest rows in a node that is split"),
     .least = 2, .most = INT32_MAX},
    {PARAM(min_samples_leaf, COUNT_OR_SHARE, "a whole number from 1, or a share between 0 and 1",
           "1", "The fewest rows in a leaf"),
     .least = 1, .most = INT32_MAX},
    {PARAM(min_weight_fraction_leaf, REAL, "a number from 0 to 0.5", "0",
           "The least share of the total weight in a leaf"),
     .most = 0.5},
    {PARAM(max_leaf_nodes, WHOLE, "none, or a whole number from 2", "none",
           "The most leaves; the best splits are made first"),
     .least = 2, .most = INT32_MAX, .words = {{"none", DTI_NO_LIMIT}}},
    {PARAM(min_impurity_decrease, REAL, "a number from 0", "0",
           "The least that a split must gain, times its node's share of the total weight"),
     .most = DBL_MAX},
    {PARAM(max_features, COUNT_OR_SHARE,
           "none, sqrt, log2, a whole number from 1, or a share above 0 and up to 1.0", "none",
           "How many features are drawn at random for each node; 1 is one, and 1.0 is all"),
     .least = 1, .most = INT32_MAX,
     .words = {{"none", DTI_NO_LIMIT},
               {"sqrt", DTI_FEATURES_SQRT},
               {"log2", DTI_FEATURES_LOG2},
               {"1.0", DTI_NO_LIMIT}}},
    {PARAM(ccp_alpha, REAL, "a number from 0", "0",
           "Prunes every subtree that lowers the weighted impurity by no more than this per leaf "
           "added"),
     .most = DBL_MAX},
    {PARAM(class_weight, CHOICE, "none, balanced", "none",
           "Whether rows are weighted so that every class has the same total"),
     .words = {{"none", DTI_UNWEIGHTED}, {"balanced", DTI_BALANCED}}},
    {PARAM(leaf_tie, CHOICE, "parent, first", "parent",
           "A tied vote goes to the class that the nearest ancestor favours, or to the first"),
     .words = {{"parent", DTI_TIE_PARENT}, {"first", DTI_TIE_FIRST}}},
    {PARAM(split_tie, CHOICE, "first, margin", "first",
           "Of numeric features that divide a node's rows alike, the first is asked, or the one "
           "with the widest gap"),
     .words = {{"first", DTI_SPLIT_FIRST}, {"margin", DTI_SPLIT_MARGIN}}},
    {PARAM(smoothing, REAL, "a number from 0, or cv", "0",
           "Shrinks each node's estimate toward its ancestors', most where the weight is small"),
     .most = DBL_MAX, .words = {{"cv", DTI_SMOOTHING_CV}}},
    {PARAM(search, CHOICE, "greedy, optimal", "greedy",
           "The best question at each node, or the classification tree with the least training "
           "error, for a max_depth up to 4"),
     .words = {{"greedy", DTI_GREEDY}, {"optimal", DTI_OPTIMAL}}, .recent = true},
    {PARAM(time_limit, REAL, "a number from 0", "60",
           "The seconds after which search=optimal settles for its best tree so far"),
     .most = DBL_MAX, .recent = true},
    {PARAM(tune, CHOICE, "false, true", "false",
           "Chooses the unset parameters by cross-validation"),
     .words = {{"false", 0}, {"true", 1}}},
    {PARAM(cv_folds, WHOLE, "a whole number from 2 to 1000", "10",
           "How many parts cross-validation divides the rows into"),
     .least = 2, .most = DTI_MAX_FOLDS},
    {PARAM(seed, SEED, "a whole number from 0 to 18446744073709551615", "0",
           "Fixes every random draw")},
    {PARAM(threads, WHOLE, "a whole number from 0 to 1024", "1",
           "The most threads to use; 0 is one for each CPU that the process may run on"),
     .most = DTI_MAX_THREADS, .unstored = true},
};

#define ROW_COUNT ((int32_t)(sizeof table / sizeof *table))
_Static_assert(ROW_COUNT <= 64, "dt_params.set has one bit per row");

const dti_param *dti_param_row(int32_t index)
{
    return index >= 0 && index < ROW_COUNT ? &table[index] : NULL;
}

const dt_param_info *dt_param_at(int32_t index)
{
    const dti_param *row = dti_param_row(index);
    return row ? &row->info : NULL;
}

/* The share of neighbouring pairs of letters that two names have in common. */
static double similarity(const char *valid, const char *given, int given_length)
{
    int shared = 0;
    for (int i = 0; i + 1 < given_length; i++)
        shared += memmem(valid, strlen(valid), given + i, 2) != NULL;
    return shared / (double)(strlen(valid) + (size_t)given_length);
}

static int32_t most_similar(const char *name, int length, uint64_t excluded)
{
    int32_t best = 0;
    double best_similarity = -1;
    for (int32_t i = 0; i < ROW_COUNT; i++) {
        double candidate = similarity(table[i].info.name, name, length);
        if (!(excluded >> i & 1) && candidate > best_similarity) {
            best = i;
            best_similarity = candidate;
        }
    }
    return best;
}

static dt_status unknown_name(const char *name, dt_error *err)
{
    static const char frame[] = "unknown parameter ''; try ...";
    int length = dti_excerpt(name);
    char list[sizeof err->message] = "";
    char *end = list;
    const char *limit = list + sizeof list - sizeof frame - length;
    uint64_t listed = 0;
    for (int32_t left = ROW_COUNT; left > 0; left--) {
        int32_t next = most_similar(name, length, listed);
        if ((ptrdiff_t)(strlen(table[next].info.name) + strlen(", ")) > limit - end) {
            memcpy(end, "...", sizeof "...");
            break;
        }
        end = stpcpy(stpcpy(end, table[next].info.name), left > 1 ? ", " : "");
        listed |= (uint64_t)1 << next;
    }
    return DTI_FAIL(err, DT_ERR_ARGUMENT, "unknown parameter '%.*s'; try %s", length, name, list);
}

dt_status dti_param_find(int32_t *index, const char *name, dt_error *err)
{
    DTI_REQUIRE(name, err);
    for (*index = 0; *index < ROW_COUNT; ++*index) {
        if (strcmp(table[*index].info.name, name) == 0)
            return DT_OK;
    }
    return unknown_name(name, err);
}
