/* Saving a finished page. */
#ifndef CLI_REPORT_FILE_H
#define CLI_REPORT_FILE_H

#include <stdbool.h>
#include <stddef.h>

/* Replaces a file whole or not at all. The path "-" is standard output. */
bool file_replace(const char *path, const char *bytes, size_t size);

#endif
