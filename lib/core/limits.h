/* Every limit on input, each with its reason. docs/limits.md says what happens past each, and a
 * test keeps its table in step with this file. */
#ifndef DTREE_CORE_LIMITS_H
#define DTREE_CORE_LIMITS_H

/* Row and node numbers are int32_t, and a binary tree has under two nodes a row. */
#define DTI_MAX_ROWS 1000000000
#define DTI_MAX_NODES (2 * DTI_MAX_ROWS)

/* A feature number shares a word with flags in a serving node. */
#define DTI_MAX_FEATURES (1 << 24)

/* Every level code is exact in a float32. */
#define DTI_MAX_LEVELS (1 << 24)

/* A route is one level listed by one question, and a node finds its first by an int32_t. */
#define DTI_MAX_ROUTES 2147483647

/* Every node stores two numbers per class; more classes than this is a regression target. */
#define DTI_MAX_CLASSES 65535

/* Bytes in the name of a feature, level, class or note: far above any label that a person reads. */
#define DTI_MAX_NAME_BYTES (1 << 20)

/* The squares of targets, times any sum of weights, stay finite and keep their precision. */
#define DTI_MAX_TARGET 1e100
#define DTI_MAX_WEIGHT 1e100

/* A weight above zero counts as at least this share of the largest, so that no share underflows. */
#define DTI_LEAST_WEIGHT_RATIO 1e-100

/* Notes are kept in one sorted array. */
#define DTI_MAX_NOTES 10000

/* cJSON holds a whole model in memory, at about 100 bytes a value. Saving has the same limits, so
 * that whatever is saved can be loaded. */
#define DTI_MAX_MODEL_BYTES (1 << 30)
#define DTI_MAX_JSON_VALUES (1 << 25)

/* With its longest ending, an exported name stays within the 63 characters that C99 tells apart. */
#define DTI_MAX_C_PREFIX 40

/* A database parses the whole query into memory: at this size, 24 MB of text and some seconds. */
#define DTI_MAX_SQL_LEAVES 250000

/* Saving follows as many symbolic links as Linux does, so a loop of them ends. */
#define DTI_MAX_LINKS 40

/* Each level multiplies the time of search=optimal by tens to hundreds. */
#define DTI_MAX_OPTIMAL_DEPTH 4

/* The rows that search=optimal lists for all its questions: at up to 20 bytes each, a few GB. */
#define DTI_MAX_OPTIMAL_ENTRIES (1 << 28)

/* As many CPUs as a cpu_set_t can name. */
#define DTI_MAX_THREADS 1024

/* Each fold keeps a tree in memory, and more folds than this change no choice. */
#define DTI_MAX_FOLDS 1000

#endif
