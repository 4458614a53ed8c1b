/* dtree: exact decision trees, for embedding. MIT licence.
 *
 * Rules that hold for every function, unless its own comment says otherwise:
 *
 * Errors     A function that can fail returns a dt_status and takes a dt_error last, which may be
 *            NULL. On failure a handle in *out is NULL, nothing leaks, the other handles are
 *            unchanged, and the message names the cause and the place. Rows, columns, classes,
 *            levels and nodes count from 0.
 * Ownership  Pointers that you pass are read during the call and not kept. A handle returned
 *            through *out is yours, and goes to the matching _free function, which accepts NULL.
 *            A pointer returned by an accessor belongs to the handle and lives as long as it does.
 * Accessors  They cannot fail: a NULL handle or an index out of range gives NULL, or -1.
 * Lengths    An n or out_len must match exactly, so a wrong assumption is an error, not an overrun.
 * Threads    Any number of threads may share a handle through const pointers. Callbacks run on
 *            the calling thread. Prediction takes no lock and never allocates.
 * Text       Strings are NUL-terminated UTF-8. Numbers in text use a decimal point in any locale.
 * Process    There is no init call, and no global state but one mutex around cJSON's parser, which
 *            only loading takes. The library never prints, exits, reads the environment or
 *            changes the process's locale.
 */
#ifndef DTREE_H
#define DTREE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define DT_API __attribute__((visibility("default")))
#else
#define DT_API
#endif

#define DT_VERSION_MAJOR 1
#define DT_VERSION_MINOR 1
#define DT_VERSION_PATCH 0

/* The version of the library that is loaded, as "MAJOR.MINOR.PATCH". */
DT_API const char *dt_version(void);

/* ---- Errors, memory and matrices ------------------------------------------------------------ */

typedef int32_t dt_status;
enum dt_status_code {
    DT_OK = 0,
    DT_ERR_ARGUMENT = 1,   /* a NULL, a wrong length, an unknown name or a bad setting */
    DT_ERR_DATA = 2,       /* a value, label or weight that cannot be used */
    DT_ERR_MEMORY = 3,     /* an allocation failed */
    DT_ERR_IO = 4,         /* a file or the write callback failed */
    DT_ERR_FORMAT = 5,     /* not a valid model, or one from a newer release */
    DT_ERR_LIMIT = 6,      /* input past a documented limit */
    DT_ERR_CANCELLED = 7,  /* the progress callback asked to stop */
    DT_ERR_UNSUPPORTED = 8 /* left out of this build, such as JSON under `make JSON=0` */
};

/* Owned by the caller, and written only on failure. */
typedef struct dt_error {
    dt_status status;
    char message[252];
} dt_error;

/* The host's memory functions; a NULL dt_allocator pointer means malloc. The struct is copied, and
 * context must outlive every handle made with it. Blocks need malloc's alignment. A failed realloc
 * returns NULL and keeps the block. With threads > 1, workers call these at the same time. */
typedef struct dt_allocator {
    void *(*alloc)(void *context, size_t size);
    void *(*realloc)(void *context, void *block, size_t old_size, size_t new_size);
    void (*free)(void *context, void *block, size_t size);
    void *context;
} dt_allocator;

enum dt_dtype { DT_F32 = 1, DT_F64 = 2 };

/* A borrowed view: C order, Fortran order, a slice, or an array of structs. NaN is a missing
 * value. A categorical feature holds level codes, 0 to one less than its level count. */
typedef struct dt_matrix {
    const void *data; /* row 0, column 0 */
    int64_t rows, cols;
    int64_t row_stride, col_stride; /* in bytes; any sign and any alignment */
    int32_t dtype;                  /* an enum dt_dtype */
} dt_matrix;

/* Views of row-major arrays. */
static inline dt_matrix dt_matrix_f32(const float *data, int64_t rows, int64_t cols)
{
    dt_matrix view = {data, rows, cols, cols * 4, 4, DT_F32};
    return view;
}

static inline dt_matrix dt_matrix_f64(const double *data, int64_t rows, int64_t cols)
{
    dt_matrix view = {data, rows, cols, cols * 8, 8, DT_F64};
    return view;
}

/* ---- Datasets: features, a target, and optional weights ------------------------------------- */

typedef struct dt_dataset dt_dataset;

/* Copies x. Its features are numeric, and named x0, x1 and so on. Infinity is an error. */
DT_API dt_status dt_dataset_new(dt_dataset **out, const dt_matrix *x, const dt_allocator *allocator,
                                dt_error *err);

/* As dt_dataset_new, with no copy: x->data must stay unchanged until the dataset is freed. */
DT_API dt_status dt_dataset_borrow(dt_dataset **out, const dt_matrix *x,
                                   const dt_allocator *allocator, dt_error *err);

/* A dataset with no features yet, to be built column by column. */
DT_API dt_status dt_dataset_new_empty(dt_dataset **out, int64_t rows, const dt_allocator *allocator,
                                      dt_error *err);

/* Appends a numeric feature, with one value per row. The name must be new. */
DT_API dt_status dt_dataset_add_numbers(dt_dataset *d, const char *name, const double *values,
                                        int64_t n, dt_error *err);

/* Appends a categorical feature. NULL and "" are missing. Levels are numbered in byte order. */
DT_API dt_status dt_dataset_add_strings(dt_dataset *d, const char *name, const char *const *values,
                                        int64_t n, dt_error *err);

/* Makes a feature categorical: each of its values must be NaN or a code from 0 to n - 1, and
 * names[code] is that level's name. NULL names the levels "0", "1" and so on. */
DT_API dt_status dt_dataset_set_levels(dt_dataset *d, int32_t feature, const char *const *names,
                                       int64_t n, dt_error *err);

/* Renames all the features. Names must be distinct. */
DT_API dt_status dt_dataset_set_feature_names(dt_dataset *d, const char *const *names, int64_t n,
                                              dt_error *err);

/* Names the target, which is "y" until then. */
DT_API dt_status dt_dataset_set_target_name(dt_dataset *d, const char *name, dt_error *err);

/* Declares the classes and their order, so that one absent from these rows keeps its column.
 * Labels that are set afterwards must be among them. Labels that were set before keep their names
 * if they came as strings, and their numbers otherwise. */
DT_API dt_status dt_dataset_declare_classes(dt_dataset *d, const char *const *names, int64_t n,
                                            dt_error *err);

/* The next three each replace the target, and so choose the task. */

/* Classification, with labels from 0 to k - 1. Undeclared classes are named "0", "1" and so on. */
DT_API dt_status dt_dataset_set_classes(dt_dataset *d, const int32_t *labels, int64_t n,
                                        dt_error *err);

/* Classification, with labels as strings. Undeclared classes are numbered in byte order. */
DT_API dt_status dt_dataset_set_labels(dt_dataset *d, const char *const *labels, int64_t n,
                                       dt_error *err);

/* Regression, with finite targets. */
DT_API dt_status dt_dataset_set_targets(dt_dataset *d, const double *y, int64_t n, dt_error *err);

/* Weights are finite, not negative and not all zero. A row of weight zero has no effect on the
 * tree. NULL with n = 0 gives every row weight 1 again. */
DT_API dt_status dt_dataset_set_weights(dt_dataset *d, const double *w, int64_t n, dt_error *err);

DT_API void dt_dataset_free(dt_dataset *d);

/* ---- Parameters ----------------------------------------------------------------------------- */

typedef struct dt_params dt_params;

/* One row of the parameter table, in words. */
typedef struct dt_param_info {
    const char *name, *values, *default_value, *help;
} dt_param_info;

/* The table's rows in turn, then NULL. They live as long as the library is loaded. */
DT_API const dt_param_info *dt_param_at(int32_t index);

/* Every parameter starts unset. A fit, and the tree that it makes, use this allocator. */
DT_API dt_status dt_params_new(dt_params **out, const dt_allocator *allocator, dt_error *err);

/* A copy of p, for example of a tree's parameters in order to fit it again on new rows. */
DT_API dt_status dt_params_copy(dt_params **out, const dt_params *p, dt_error *err);

/* An unknown name or a bad value is an error that lists what is valid. */
DT_API dt_status dt_params_set(dt_params *p, const char *name, const char *value, dt_error *err);
DT_API dt_status dt_params_set_number(dt_params *p, const char *name, double value, dt_error *err);

/* Writes the value in force, as text that dt_params_set accepts. DT_VALUE_SIZE bytes suffice. */
#define DT_VALUE_SIZE 32
DT_API dt_status dt_params_get(const dt_params *p, const char *name, char *out, int64_t out_size,
                               dt_error *err);

/* Makes a parameter unset again. */
DT_API dt_status dt_params_reset(dt_params *p, const char *name, dt_error *err);

/* Multiplies the weight of one class's rows; 1 undoes it. dt_fit checks that the class exists. */
DT_API dt_status dt_params_set_class_weight(dt_params *p, const char *class_name, double weight,
                                            dt_error *err);

/* Direction 1: as this numeric feature rises, the predicted value, or the probability of the second
 * of two classes, never falls. -1: it never rises. 0: no constraint. dt_fit checks the name. */
DT_API dt_status dt_params_set_monotonic(dt_params *p, const char *feature_name, int32_t direction,
                                         dt_error *err);

/* The names given to those two setters, in byte order and then NULL, each with its value. Setting
 * one ends the life of the strings returned. weight and direction may be NULL. */
DT_API const char *dt_params_class_weight_at(const dt_params *p, int32_t index, double *weight);
DT_API const char *dt_params_monotonic_at(const dt_params *p, int32_t index, int32_t *direction);

/* Called now and then with the share of the work done, which rises from 0 to 1. Return 0 to go on,
 * or anything else to end the call with DT_ERR_CANCELLED. A dt_fit with search=optimal and no
 * cross-validation succeeds instead, with the best tree so far. */
typedef int32_t (*dt_progress_fn)(void *context, double done);

/* NULL removes the callback. The context is kept, and must outlive the calls that use p. */
DT_API void dt_params_set_progress(dt_params *p, dt_progress_fn progress, void *context);

DT_API void dt_params_free(dt_params *p);

/* ---- Fitting and predicting ----------------------------------------------------------------- */

typedef struct dt_tree dt_tree;

/* Grows a tree; p may be NULL for the defaults. The tree keeps no pointer to d or p. The same data
 * and parameters give the same tree on every platform and at any thread count, unless a search is
 * stopped early. */
DT_API dt_status dt_fit(dt_tree **out, const dt_dataset *d, const dt_params *p, dt_error *err);

DT_API void dt_tree_free(dt_tree *t);

/* For a tree from search=optimal: 1 if the search finished, so that before any pruning no tree had
 * less training error, and 0 if it was stopped. Otherwise -1. Kept in the note "dtree.search".
 * Since 1.1. */
DT_API int32_t dt_tree_is_proven(const dt_tree *t);

/* In all prediction, x has one column per feature. A level that a node never saw, and a code that
 * is fractional or out of range, go the way of missing values. Infinity compares as a number. */

/* Class probabilities, row by row: out_len is rows x classes. */
DT_API dt_status dt_predict_proba(const dt_tree *t, const dt_matrix *x, double *out,
                                  int64_t out_len, dt_error *err);

/* Each row's class. */
DT_API dt_status dt_predict(const dt_tree *t, const dt_matrix *x, int32_t *out, int64_t out_len,
                            dt_error *err);

/* Each row's value, from a regression tree. */
DT_API dt_status dt_predict_value(const dt_tree *t, const dt_matrix *x, double *out,
                                  int64_t out_len, dt_error *err);

/* The node in which each row lands. */
DT_API dt_status dt_predict_leaf(const dt_tree *t, const dt_matrix *x, int32_t *out,
                                 int64_t out_len, dt_error *err);

/* One row of n features. out gets the class probabilities, or a regression tree's one value. */
DT_API dt_status dt_predict_row(const dt_tree *t, const double *row, int64_t n, double *out,
                                int64_t out_len, dt_error *err);

/* Turns one request's n strings into a row, by the tree's own schema and without allocating.
 * values[i] belongs to the feature names[i], in any order; other names are ignored, and a feature
 * that is absent or named twice is an error. With names NULL the values are in feature order.
 * NULL, "" and an unknown level become NaN. Text that is no number, for a numeric feature, is an
 * error. out_len is the number of features. */
DT_API dt_status dt_encode_row(const dt_tree *t, const char *const *names,
                               const char *const *values, int64_t n, double *out, int64_t out_len,
                               dt_error *err);

/* ---- A tree's schema ------------------------------------------------------------------------ */

DT_API int32_t dt_tree_feature_count(const dt_tree *t);
DT_API const char *dt_tree_feature_name(const dt_tree *t, int32_t feature);
DT_API int32_t dt_tree_find_feature(const dt_tree *t, const char *name);

/* The count is -1 for a numeric feature, as it is for a feature out of range. */
DT_API int32_t dt_tree_level_count(const dt_tree *t, int32_t feature);
DT_API const char *dt_tree_level_name(const dt_tree *t, int32_t feature, int32_t level);
DT_API int32_t dt_tree_find_level(const dt_tree *t, int32_t feature, const char *name);

/* 0 for a regression tree. */
DT_API int32_t dt_tree_class_count(const dt_tree *t);
DT_API const char *dt_tree_class_name(const dt_tree *t, int32_t class_index);
DT_API int32_t dt_tree_find_class(const dt_tree *t, const char *name);

DT_API const char *dt_tree_target_name(const dt_tree *t);

/* A hash of the features, levels and classes, in order; 0 for NULL. Trees with equal fingerprints
 * take the same encoded rows and give the same columns. It is the same in every release. */
DT_API uint64_t dt_tree_fingerprint(const dt_tree *t);

/* The parameters that reproduce the tree. */
DT_API const dt_params *dt_tree_params(const dt_tree *t);

/* The host's own notes, saved with the model. A NULL value removes the key. Setting a note ends
 * the life of the strings that the two getters have returned. Keys come in byte order. */
DT_API dt_status dt_tree_set_note(dt_tree *t, const char *key, const char *value, dt_error *err);
DT_API const char *dt_tree_note(const dt_tree *t, const char *key);
DT_API const char *dt_tree_note_key(const dt_tree *t, int32_t index);

/* ---- A tree's nodes: numbered level by level from the root, 0, with siblings adjacent -------- */

enum dt_node_kind {
    DT_NODE_LEAF = 0,
    DT_NODE_THRESHOLD = 1, /* x <= threshold takes the first child, x > threshold the second */
    DT_NODE_PRESENCE = 2,  /* a number takes the first child, a missing value the second */
    DT_NODE_LEVELS = 3     /* each level takes the child that dt_tree_child gives */
};

typedef struct dt_node {
    int32_t kind;    /* an enum dt_node_kind */
    int32_t feature; /* -1 in a leaf */
    int32_t parent;  /* -1 at the root */
    int32_t depth;
    int32_t first_child; /* -1 in a leaf */
    int32_t child_count;
    int32_t missing_child;   /* where missing values and unseen levels go; -1 in a leaf */
    int32_t predicted_class; /* -1 in a regression tree */
    int64_t rows;            /* the training rows that reached it, those of weight zero aside */
    double weight;           /* their total weight */
    double impurity;         /* by the tree's criterion; entropy is in bits */
    double threshold;        /* 0 unless kind is DT_NODE_THRESHOLD */
} dt_node;

DT_API int32_t dt_tree_node_count(const dt_tree *t);
DT_API int32_t dt_tree_leaf_count(const dt_tree *t);
DT_API int32_t dt_tree_depth(const dt_tree *t);
DT_API dt_status dt_tree_node(const dt_tree *t, int32_t node, dt_node *out, dt_error *err);

/* The child that a value of the node's feature takes; -1 in a leaf. */
DT_API int32_t dt_tree_child(const dt_tree *t, int32_t node, double value);

/* What training saw at a node: the weight of each class, or for regression the one mean. */
DT_API const double *dt_tree_observed(const dt_tree *t, int32_t node);

/* What a node predicts: the probability of each class, or for regression the one value. */
DT_API const double *dt_tree_estimate(const dt_tree *t, int32_t node);

/* ---- Cost-complexity pruning: it needs no data, so it works on loaded trees too -------------- */

/* One size of a tree, which holds from this alpha up to the next step's. */
typedef struct dt_prune_step {
    double alpha;
    int64_t leaves;
    double impurity;              /* of the leaves, each weighted by its share of the weight */
    double error, standard_error; /* on held-out rows; NaN where there was no cross-validation */
} dt_prune_step;

/* Every size that pruning can give: the whole tree at alpha 0, then strictly rising alphas, down to
 * one leaf. *count gets the number of steps. The tree's leaf count is always capacity enough. */
DT_API dt_status dt_tree_pruning_path(const dt_tree *t, dt_prune_step *out, int64_t capacity,
                                      int64_t *count, dt_error *err);

/* A new tree: the last step whose alpha is <= ccp_alpha, or the first that has at most max_leaves
 * leaves. It has t's allocator, schema and notes, and a ccp_alpha that reproduces it. It has no
 * cross-validation results, as those describe t. */
DT_API dt_status dt_tree_prune(dt_tree **out, const dt_tree *t, double ccp_alpha, dt_error *err);
DT_API dt_status dt_tree_prune_to_leaves(dt_tree **out, const dt_tree *t, int64_t max_leaves,
                                         dt_error *err);

/* ---- Cross-validation ----------------------------------------------------------------------- */

/* A score is the accuracy, or for regression R squared. Rows count by their weights. */
typedef struct dt_cv_score {
    double leaves;         /* the mean over the folds' trees */
    double training_score; /* on the rows that each tree was grown from */
    double score;          /* on the rows held out from it */
    double standard_error; /* of score */
    double loss;           /* held out: the Brier score summed over classes, or the squared error */
} dt_cv_score;

/* Fits a tree to each of cv_folds parts' complements, and scores it on that part. The parts are
 * stratified, and depend on the seed and the target but not on the other parameters. p may be NULL.
 * Whatever p leaves to cross-validation is chosen afresh inside each fold. */
DT_API dt_status dt_cross_validate(const dt_dataset *d, const dt_params *p, dt_cv_score *out,
                                   dt_error *err);

/* The scores of the choice made by tune, prune=cv, prune=cv_1se or smoothing=cv; else NULL. The
 * same folds made the choice, so they are a little optimistic. */
DT_API const dt_cv_score *dt_tree_cv_score(const dt_tree *t);

/* The sizes that cross-validation compared, by rising alpha, then NULL. error is the share of
 * held-out weight that was misclassified, or the mean squared error. */
DT_API const dt_prune_step *dt_tree_cv_step(const dt_tree *t, int32_t index);

/* ---- Saving, exporting and loading ---------------------------------------------------------- */

enum dt_format {
    DT_FORMAT_JSON = 1,   /* the model; dt_tree_load reads it */
    DT_FORMAT_TEXT = 2,   /* an indented tree. Option: max_depth */
    DT_FORMAT_BINARY = 3, /* the compact model; dt_tree_load reads it */
    DT_FORMAT_RULES = 4,  /* if-then sentences, one a line */
    DT_FORMAT_DOT = 5,    /* a picture, for Graphviz. Option: max_depth */
    DT_FORMAT_C = 6,      /* a C99 source file. Option: prefix */
    DT_FORMAT_SQL = 7     /* a query. Options: table, dialect */
};

/* Takes all size bytes and returns 0, or returns anything else to end the call with DT_ERR_IO. */
typedef int32_t (*dt_write_fn)(void *context, const void *bytes, size_t size);

/* Writes the tree in an enum dt_format. options is NULL, or names and values in turn and then a
 * NULL, such as {"max_depth", "3", NULL}. An option that the format lacks is an error. */
DT_API dt_status dt_tree_write(const dt_tree *t, int32_t format, const char *const *options,
                               dt_write_fn write, void *context, dt_error *err);

/* As dt_tree_write, to a path. An existing file is replaced whole or not at all. */
DT_API dt_status dt_tree_save(const dt_tree *t, int32_t format, const char *const *options,
                              const char *path, dt_error *err);

/* Both read either model format and validate everything, so a tree that loads is safe to use.
 * Neither keeps the bytes. They alone call cJSON, which uses malloc: a static host that calls
 * neither links without it. */
DT_API dt_status dt_tree_load(dt_tree **out, const char *path, const dt_allocator *allocator,
                              dt_error *err);
DT_API dt_status dt_tree_load_memory(dt_tree **out, const void *bytes, size_t size,
                                     const dt_allocator *allocator, dt_error *err);

/* As dt_tree_load_memory, for the binary model alone, and so without cJSON. */
DT_API dt_status dt_tree_load_binary(dt_tree **out, const void *bytes, size_t size,
                                     const dt_allocator *allocator, dt_error *err);

/* ---- Predicting from a binary model's bytes, with no heap and no C library ------------------- */

/* Owned by the caller, who may copy it and need not free it. Zeroed, it is not open. */
typedef struct dt_view {
    uint64_t fingerprint; /* as dt_tree_fingerprint: compare it with the one that you expect */
    uint64_t size;        /* of the model, in bytes */
    int32_t feature_count;
    int32_t class_count; /* 0 for a regression tree */
    const void *opaque[6];
} dt_view;

/* Checks the checksum and the whole tree. The bytes may have any alignment, and must stay unchanged
 * while the view is used. size may pass the model's end, as a slot in flash does. On failure *out
 * is unchanged, so the last good model stays in use. */
DT_API dt_status dt_view_open(dt_view *out, const void *bytes, size_t size, dt_error *err);

/* Gives what the loaded tree would. out gets each row's class probabilities, or a regression tree's
 * one value, and classes gets each row's class. Either may be NULL, with a length of 0; for a
 * regression tree, classes must be. */
DT_API dt_status dt_view_predict(const dt_view *v, const dt_matrix *x, double *out, int64_t out_len,
                                 int32_t *classes, int64_t classes_len, dt_error *err);

/* ---- Auditing: why a row got its prediction, and why a node asks its question ---------------- */

/* Writes the words for the branch that leads to a node, such as `age <= 44.5` or `job in {a, b}`,
 * with no newline or NUL. The root has no branch, and gets no words. This allocates nothing. */
DT_API dt_status dt_tree_condition(const dt_tree *t, int32_t node, dt_write_fn write, void *context,
                                   dt_error *err);

/* Each feature's share of the weighted impurity that the tree's splits remove. The shares sum to 1,
 * or are all 0 if nothing is removed, as in a single leaf. out_len is the number of features. */
DT_API dt_status dt_tree_importances(const dt_tree *t, double *out, int64_t out_len, dt_error *err);

/* How a split took a row's value. Both of the last two go the way of missing values. */
enum dt_reading {
    DT_READ_KNOWN = 0,
    DT_READ_MISSING = 1,
    DT_READ_UNSEEN = 2 /* a level that this node never saw, or no level's code */
};

/* One node on a row's path. The branch taken is the next step's node. */
typedef struct dt_step {
    int32_t node;
    int32_t feature; /* the one asked about; -1 in the leaf */
    int32_t reading; /* an enum dt_reading */
} dt_step;

/* Explains one row of n features without allocating. path gets *count steps, from the root to the
 * leaf; its capacity must be over dt_tree_depth. contributions gets, feature by feature, how far
 * its splits moved each class's probability, or the one value: contributions_len is features x
 * classes, or features. They sum to the leaf's estimate less the root's. NULL with 0 skips them. */
DT_API dt_status dt_explain(const dt_tree *t, const double *row, int64_t n, dt_step *path,
                            int64_t capacity, int64_t *count, double *contributions,
                            int64_t contributions_len, dt_error *err);

/* One feature's best question at a node. */
typedef struct dt_split {
    /* The question, as a tree of this feature alone whose root is the node. It is a single leaf,
     * and the figures are 0, if the feature has no legal split. It lives until the callback ends.
     */
    const dt_tree *tree;
    double gain;              /* the fall in impurity, by the criterion */
    double charge;            /* what algorithm=c45 takes off a number's gain; otherwise 0 */
    double split_information; /* in bits */
    double gain_ratio;        /* (gain - charge) / split_information */
    int32_t feature;          /* in the dataset */
    int32_t chosen; /* 1 if greedy growth takes it, before split_tie=margin and any pruning */
} dt_split;

/* Returns 0 to go on, or anything else to end the call with DT_ERR_CANCELLED. */
typedef int32_t (*dt_split_fn)(void *context, const dt_split *split);

/* Visits each of d's features in order, on the rows that reach a node of t, by dt_fit's own search
 * and under its limits and weights. d's features and levels match t's by name. With t NULL the node
 * must be 0, the root. With p NULL the parameters are t's, or the defaults; none are tuned. */
DT_API dt_status dt_best_splits(const dt_dataset *d, const dt_params *p, const dt_tree *t,
                                int32_t node, dt_split_fn visit, void *context, dt_error *err);

/* ---- Checking a figure by hand: the scoring code that dt_fit uses ---------------------------- */

/* The impurity of one count, or weight, per class. Counts are finite and not negative. */
DT_API dt_status dt_entropy(const double *counts, int64_t classes, double *out, dt_error *err);
DT_API dt_status dt_gini(const double *counts, int64_t classes, double *out, dt_error *err);

/* The score of a split, from its counts branch by branch (branches x classes): the information
 * gain in bits, and that gain over the split information (0 if one branch has everything). */
DT_API dt_status dt_gain(const double *counts, int64_t branches, int64_t classes, double *out,
                         dt_error *err);
DT_API dt_status dt_gain_ratio(const double *counts, int64_t branches, int64_t classes, double *out,
                               dt_error *err);

#ifdef __cplusplus
}
#endif

#endif
