/* Predicts as firmware would: from a binary model in a fixed slot, with no heap.
 *
 *     dtree train examples/data/loan12.csv -o loans.dtb
 *     ./heapless 45 650 15 1 0 < loans.dtb
 *
 * The arguments are one row, with a level given by its code. Only main uses the C library. */
#include <dtree.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define MOST_FEATURES 32

static unsigned char slot[64 * 1024];
static dt_view model;

/* A damaged download, or one for other inputs, leaves the model as it was. Real firmware has its
 * fingerprint built in, and downloads into a second slot; here the first model sets it. */
static const char *accept_model(const void *bytes, size_t size, dt_error *err)
{
    dt_view offered;
    if (dt_view_open(&offered, bytes, size, err) != DT_OK)
        return err->message;
    if (model.fingerprint != 0 && offered.fingerprint != model.fingerprint)
        return "the model has other features or classes";
    model = offered;
    return NULL;
}

static const char *classify(const float *row, int count, int32_t *answer, dt_error *err)
{
    dt_matrix x = dt_matrix_f32(row, 1, count);
    return dt_view_predict(&model, &x, NULL, 0, answer, 1, err) == DT_OK ? NULL : err->message;
}

int main(int argc, char **argv)
{
    float row[MOST_FEATURES];
    int count = 0;
    for (; count + 1 < argc && count < MOST_FEATURES; count++)
        row[count] = strtof(argv[count + 1], NULL);
    dt_error err;
    int32_t answer = 0;
    const char *problem = accept_model(slot, fread(slot, 1, sizeof slot, stdin), &err);
    if (!problem)
        problem = classify(row, count, &answer, &err);
    if (problem)
        fprintf(stderr, "%s\n", problem);
    else
        printf("schema %016" PRIx64 ": class %" PRId32 "\n", model.fingerprint, answer);
    return problem != NULL;
}
