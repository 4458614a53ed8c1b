#include "split/impurity.h"

#include "core/error.h"
#include "core/limits.h"

/* One class's part of the impurity, given the share of all the others. */
static double class_part(int32_t criterion, double share, double others)
{
    if (criterion == DTI_GINI)
        return share * others;
    if (others > 0.25)
        return dti_information(share);
    return (others - dti_log_excess(-others)) * DTI_LOG2_E;
}

double dti_class_impurity(int32_t criterion, const double *weights, int64_t classes, double total)
{
    /* One less a share near 1 would lose its digits, so the other classes are added up instead. */
    double impurity = 0;
    double minority = 0;
    double majority = 0;
    for (int64_t k = 0; k < classes; k++) {
        double share = weights[k] / total;
        if (share > 0.75) {
            majority = share;
        } else {
            minority += share;
            impurity += class_part(criterion, share, 1 - share);
        }
    }
    return majority > 0 ? impurity + class_part(criterion, majority, minority) : impurity;
}

static double sum_of(const double *counts, int64_t count, int64_t stride)
{
    dti_sum sum = {0};
    for (int64_t i = 0; i < count; i++)
        dti_sum_add(&sum, counts[i * stride]);
    return dti_sum_value(sum);
}

static dt_status check_counts(const double *counts, int64_t branches, int64_t classes,
                              const double *out, double *total, dt_error *err)
{
    DTI_REQUIRE(counts, err);
    DTI_REQUIRE(out, err);
    if (branches < 1 || classes < 1)
        return DTI_FAIL(err, DT_ERR_ARGUMENT, "the counts need at least one branch and one class");
    if (branches > DTI_MAX_LEVELS || classes > DTI_MAX_CLASSES)
        return DTI_FAIL(err, DT_ERR_LIMIT, "the limits are %d branches and %d classes",
                        DTI_MAX_LEVELS, DTI_MAX_CLASSES);
    for (int64_t i = 0; i < branches * classes; i++)
        if (!(counts[i] >= 0 && counts[i] <= DTI_MAX_WEIGHT))
            return DTI_FAIL(err, DT_ERR_DATA, "count %lld is negative, too large or not a number",
                            (long long)i);
    *total = sum_of(counts, branches * classes, 1);
    return *total > 0 ? DT_OK : DTI_FAIL(err, DT_ERR_DATA, "every count is zero");
}

static dt_status impurity_of(int32_t criterion, const double *counts, int64_t classes, double *out,
                             dt_error *err)
{
    double total = 0;
    DTI_TRY(check_counts(counts, 1, classes, out, &total, err));
    *out = dti_class_impurity(criterion, counts, classes, total);
    return DT_OK;
}

dt_status dt_entropy(const double *counts, int64_t classes, double *out, dt_error *err)
{
    return impurity_of(DTI_ENTROPY, counts, classes, out, err);
}

dt_status dt_gini(const double *counts, int64_t classes, double *out, dt_error *err)
{
    return impurity_of(DTI_GINI, counts, classes, out, err);
}

dt_status dt_gain(const double *counts, int64_t branches, int64_t classes, double *out,
                  dt_error *err)
{
    double total = 0;
    DTI_TRY(check_counts(counts, branches, classes, out, &total, err));
    *out = 0;
    /* The gain is the same with branches and classes swapped, and is quickest with the fewer
     * outside. */
    bool swapped = branches > classes;
    int64_t parts = swapped ? classes : branches;
    int64_t kinds = swapped ? branches : classes;
    int64_t part_stride = swapped ? 1 : classes;
    int64_t kind_stride = swapped ? classes : 1;
    for (int64_t part = 0; part < parts; part++) {
        const double *own = counts + part * part_stride;
        double weight = sum_of(own, kinds, kind_stride);
        for (int64_t kind = 0; kind < kinds && weight > 0; kind++) {
            double base = sum_of(counts + kind * kind_stride, parts, part_stride) / total;
            if (base > 0)
                *out += weight / total *
                        dti_divergence(DTI_ENTROPY, own[kind * kind_stride] / weight - base, base);
        }
    }
    return DT_OK;
}

dt_status dt_gain_ratio(const double *counts, int64_t branches, int64_t classes, double *out,
                        dt_error *err)
{
    DTI_TRY(dt_gain(counts, branches, classes, out, err));
    double total = sum_of(counts, branches * classes, 1);
    double information = 0;
    for (int64_t branch = 0; branch < branches; branch++)
        information += dti_information(sum_of(counts + branch * classes, classes, 1) / total);
    *out = information > 0 ? *out / information : 0;
    return DT_OK;
}
