/* Running trials, and drawing their settings. */
#include "trial.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "core/random.h"
#include "fitting.h"

enum { MOST_FAILURES_SHOWN = 3 };

double draw_uniform(trial *t)
{
    return ldexp((double)(dti_draw(t->seed, t->draws++) >> 11), -53);
}

int32_t draw_below(trial *t, int32_t count)
{
    return (int32_t)(draw_uniform(t) * count);
}

bool one_in(trial *t, int32_t n)
{
    return draw_below(t, n) == 0;
}

__attribute__((format(printf, 2, 3))) static void add(trial *t, const char *format, ...)
{
    size_t used = strlen(t->settings);
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(t->settings + used, sizeof t->settings - used, format, arguments);
    va_end(arguments);
    assert_true(used + (size_t)length < sizeof t->settings);
}

static void draw_method(trial *t)
{
    if (t->traits & REGRESSION) {
        add(t, "criterion=%s", t->traits & WITH_POISSON ? "poisson" : "squared_error");
    } else if (t->traits & WITH_C45) {
        static const char *const changes[] = {
            "", "", "", " prune=none", " prune=none", " criterion=entropy", " criterion=gini"};
        add(t, "algorithm=c45%s", changes[draw_below(t, sizeof changes / sizeof *changes)]);
    } else if (t->traits & WITH_GAIN_RATIO) {
        add(t, "criterion=gain_ratio");
    } else {
        static const char *const methods[] = {"algorithm=cart", "criterion=gini", "algorithm=id3",
                                              "criterion=entropy"};
        add(t, "%s", methods[draw_below(t, sizeof methods / sizeof *methods)]);
    }
    if (t->traits & WITH_CATEGORIES && one_in(t, 2))
        add(t, " categorical_split=%s", one_in(t, 3) ? "binary" : "multiway");
    if (t->traits & WITH_PRUNING)
        add(t, " prune=error");
    if (!(t->traits & REGRESSION) && one_in(t, 4))
        add(t, " leaf_tie=first");
}

/* The shares of rows are exact in binary, so that rounding them up has one answer. */
static void draw_limits(trial *t)
{
    if (!(t->traits & SHALLOW) && one_in(t, 4))
        add(t, " max_depth=%d", 1 + draw_below(t, 7));
    if (one_in(t, 4))
        add(t, " min_samples_split=%g", one_in(t, 3) ? 0.125 : 2 + draw_below(t, 30));
    if (one_in(t, 3))
        add(t, " min_samples_leaf=%g", one_in(t, 3) ? 0.03125 : 2 + draw_below(t, 10));
    if (one_in(t, 4))
        add(t, " min_weight_fraction_leaf=%g", one_in(t, 6) ? 0.5 : 0.01 * (1 + draw_below(t, 10)));
    if (one_in(t, 4))
        add(t, " min_impurity_decrease=%g", ldexp(1, -3 - draw_below(t, 10)));
    if (one_in(t, 3))
        add(t, " max_leaf_nodes=%d", 2 + draw_below(t, 40));
}

static void draw_max_features(trial *t)
{
    static const char *const words[] = {"sqrt", "log2", "0.5", "0.25"};
    if (one_in(t, 2))
        add(t, " max_features=%s", words[draw_below(t, sizeof words / sizeof *words)]);
    else
        add(t, " max_features=%d", 1 + draw_below(t, t->data.features));
    add(t, " seed=%d", draw_below(t, 1000));
}

/* The class of row 0 keeps some weight, so that there is something to fit. */
static void draw_class_weights(trial *t)
{
    bool balanced = one_in(t, 2);
    if (balanced)
        add(t, " class_weight=balanced");
    for (int32_t k = 0; k < t->data.classes && k < 5; k++)
        if (one_in(t, balanced ? 6 : 2))
            add(t, " weight:%d=%g", k, 0.7 * (draw_below(t, 5) + (k == t->data.targets[0])));
}

static void draw_constraints(trial *t)
{
    for (int32_t feature = 0; feature < t->data.features && feature < 8; feature++)
        if (!t->data.levels[feature] && (feature == 0 || one_in(t, 2)))
            add(t, " monotonic:x%d=%d", feature, one_in(t, 3) ? -1 : 1);
}

static void draw_settings(trial *t)
{
    draw_method(t);
    if (t->traits & SHALLOW)
        add(t, " max_depth=%d", 2 + draw_below(t, 3));
    if (t->traits & WITH_LIMITS)
        draw_limits(t);
    if (t->traits & WITH_MAX_FEATURES)
        draw_max_features(t);
    if (t->traits & WITH_CLASS_WEIGHTS)
        draw_class_weights(t);
    if (t->traits & WITH_MONOTONIC)
        draw_constraints(t);
}

static bool run_trial(trial_plan plan, uint64_t seed, bool (*check)(trial *))
{
    trial t = {.seed = seed, .traits = plan.traits};
    double size = draw_uniform(&t);
    draw_table(&t, plan.fewest_rows + (int32_t)(size * size * (plan.most_rows - plan.fewest_rows)));
    draw_settings(&t);
    bool passed = check(&t);
    if (!passed)
        print_error("repeat with DTREE_SEED=%llu (%s)\n\n", (unsigned long long)seed, t.settings);
    table_free(&t.data);
    return passed;
}

void run_trials(trial_plan plan, bool (*check)(trial *))
{
    const uint64_t seeds_per_plan = 1000000;
    uint64_t first =
        ((uint64_t)plan.traits * 1000 + (uint64_t)plan.most_rows % 997) * seeds_per_plan;
    const char *only = getenv("DTREE_SEED");
    if (only) {
        uint64_t seed = strtoull(only, NULL, 10);
        if (seed - first >= seeds_per_plan)
            skip();
        assert_true(run_trial(plan, seed, check));
        return;
    }
    const char *times = getenv("DTREE_SEEDS");
    uint64_t count = (uint64_t)ceil(strtod(times ? times : "1", NULL) * plan.seeds);
    assert_true(count > 0);
    int32_t failures = 0;
    for (uint64_t i = 0; i < count && failures < MOST_FAILURES_SHOWN; i++)
        failures += !run_trial(plan, first + i, check);
    assert_int_equal(failures, 0);
}

static bool is_exact(trial *t)
{
    return always_exact(&t->data, t->settings, t->seed);
}

void run_exact_trials(void **plan)
{
    run_trials(*(trial_plan *)*plan, is_exact);
}
