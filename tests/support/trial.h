/* Seeded random tables, with random settings to fit them by.
 *
 * DTREE_SEEDS=10 in the environment runs ten times the seeds, and 0.1 a tenth, rounded up.
 * DTREE_SEED=123 runs only that one. */
#ifndef DTREE_TESTS_TRIAL_H
#define DTREE_TESTS_TRIAL_H

#include "table.h"

/* What a trial has, beyond complete numeric features and unweighted classes. */
enum trial_trait {
    TWO_CLASSES = 1 << 0,
    REGRESSION = 1 << 1,
    WITH_POISSON = 1 << 2, /* in regression */
    WITH_MISSING = 1 << 3,
    WITH_CATEGORIES = 1 << 4,
    WITH_WEIGHTS = 1 << 5,
    WITH_EXTREME_WEIGHTS = 1 << 6, /* 30 orders of magnitude */
    WITH_CLASS_WEIGHTS = 1 << 7,
    WITH_LIMITS = 1 << 8,
    WITH_MAX_FEATURES = 1 << 9,
    WITH_MONOTONIC = 1 << 10, /* needs two classes, or regression */
    WITH_GAIN_RATIO = 1 << 11,
    WITH_C45 = 1 << 12,
    WITH_PRUNING = 1 << 13,
    SHALLOW = 1 << 14,
    MESSY = WITH_MISSING | WITH_CATEGORIES | WITH_WEIGHTS
};

/* A run of seeds, which starts at a number that the traits decide. */
typedef struct trial_plan {
    int32_t seeds;
    int32_t fewest_rows, most_rows;
    int traits;
} trial_plan;

typedef struct trial {
    uint64_t seed, draws;
    int traits;
    table data;
    char settings[512];
} trial;

/* Fails the test if any trial's check returns false. */
void run_trials(trial_plan plan, bool (*check)(trial *));

/* A cmocka test, from a name and a plan's fields: every strategy gives the oracle's tree. */
#define EXACT_WITH(what, ...)                                                                      \
    {                                                                                              \
        "exact_with_" what, run_exact_trials, NULL, NULL, &(trial_plan)                            \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
void run_exact_trials(void **plan);

/* The trial's next draw: in [0, 1), from 0 to count - 1, and true once in n times. */
double draw_uniform(trial *t);
int32_t draw_below(trial *t, int32_t count);
bool one_in(trial *t, int32_t n);

/* Sets t->data. */
void draw_table(trial *t, int32_t rows);

#endif
