/* Runs the built command in a scratch folder. DTREE is its absolute path, and DTREE_RUNNER an
 * optional emulator to put before it. */
#ifndef DTREE_TESTS_COMMAND_H
#define DTREE_TESTS_COMMAND_H

#include "support/check.h"

/* The group's set-up and tear-down: they make the folder the current one, and remove it. */
int enter_scratch(void **state);
int leave_scratch(void **state);

void write_bytes(const char *name, const char *bytes, size_t size);
void write_file(const char *name, const char *text);

/* The caller frees it. */
char *read_file(const char *name);

/* The texts live until the next run. */
typedef struct outcome {
    int status;
    const char *out, *err;
} outcome;

/* The arguments go through the shell, so they may quote and redirect. */
outcome dtree(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* These print the run's stderr if it ends otherwise. */
outcome succeeds(outcome run);
void refuses(outcome run, int status, const char *message);

/* Writes data.csv, and trains model.json on it. */
outcome train_on(const char *text, const char *flags);

/* Writes new.csv, and predicts it with model.json. */
outcome predict_on(const char *text, const char *flags);

/* A header, then rows from a format that is given each number from 1, three times over. It lives
 * until the next call. */
const char *numbered_rows(const char *header, const char *row, int count, const char *tail);

/* The number after the first use of a key in JSON text. The test fails if there is none. */
double json_figure(const char *json, const char *key);

/* Defines main, from cmocka_unit_test entries. */
#define COMMAND_TESTS(...)                                                                         \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);                        \
    }

#endif
