/* Every kind of public call in one list, so that a test can make them all under one hardship.
 * A call asserts nothing, so any thread may make it. It hashes all its results into a digest. */
#ifndef DTREE_TESTS_CALLS_H
#define DTREE_TESTS_CALLS_H

#include "table.h"

/* Four numeric features with gaps and one categorical, and handles that share one allocator. */
typedef struct scene {
    const dt_allocator *allocator;
    table data;
    dt_matrix x;
    dt_dataset *dataset;
    dt_params *params; /* the calls that fit start from these */
    dt_tree *tree;
} scene;

enum { SCENE_FEATURES = 5, SCENE_CLASSES = 3 };

/* classes is SCENE_CLASSES, or 0 for regression. */
scene scene_new(int32_t rows, int32_t classes, const dt_allocator *allocator);
void scene_free(scene *s);

/* A digest of all that the handles hold. */
uint64_t scene_digest(const scene *s);

typedef struct attempt {
    scene *scene;
    const struct host_call *call;
    uint64_t digest;
    dt_error error;
} attempt;

typedef enum call_kind {
    CALL_FITS,    /* reports progress, and may start threads */
    CALL_READS,   /* allocates or not, but changes no handle */
    CALL_SERVES,  /* promises not to allocate */
    CALL_CHANGES, /* a handle of the scene */
} call_kind;

typedef struct host_call {
    const char *name;
    call_kind kind;
    int32_t variant; /* a search path or a format */
    dt_status (*run)(attempt *a);
    const char *settings[7]; /* names and values in turn */
} host_call;

/* In the order of their kinds. It ends with a NULL name. */
extern const host_call host_calls[];

/* The result's error holds the status, even if that is DT_OK. */
attempt make_call(scene *s, const host_call *call);

/* The digest of a call that must succeed. */
uint64_t digest_of(scene *s, const host_call *call);

#endif
