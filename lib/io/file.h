/* Reporting a failed system call on a file. */
#ifndef DTREE_IO_FILE_H
#define DTREE_IO_FILE_H

#include "core/error.h"

#include <string.h>

/* The cause comes first, because a long path may be cut. */
#define DTI_FILE_ERROR(err, verb, path, number)                                                    \
    DTI_FAIL(err, DT_ERR_IO, "%s: cannot %s '%s'", strerror(number), verb, path)

#endif
