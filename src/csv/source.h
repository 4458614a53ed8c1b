/* A stream's bytes as blocks of UTF-8, converted by iconv where an encoding is named. */
#ifndef CLI_CSV_SOURCE_H
#define CLI_CSV_SOURCE_H

#include <iconv.h>
#include <stdbool.h>
#include <stdio.h>

struct source {
    FILE *file;
    char *block; /* `size` bytes, then a NUL */
    size_t size;
    iconv_t converter;
    char *raw; /* bytes that wait for the converter; NULL if there is none */
    size_t raw_size;
    const char *problem; /* why the bytes ended early */
};

/* The encoding is NULL for UTF-8. False if iconv does not know it. */
bool source_open(struct source *source, FILE *file, const char *encoding);

/* Loads the next block. False at the end, or with `problem` set. */
bool source_next(struct source *source);

/* Leaves the file open. */
void source_close(struct source *source);

#endif
