/* Reporting a failure to the host. */
#ifndef DTREE_CORE_ERROR_H
#define DTREE_CORE_ERROR_H

#include "dtree.h"

/* Fills *err, if there is one. A long message is cut at a character boundary. */
void dti_set_error(dt_error *err, dt_status status, const char *format, ...)
    __attribute__((cold, format(printf, 3, 4)));

/* Evaluates to status. A macro, so that analysers see which status a caller returns. */
#define DTI_FAIL(err, status, ...) (dti_set_error(err, status, __VA_ARGS__), (dt_status)(status))
#define DTI_NO_MEMORY(err) DTI_FAIL(err, DT_ERR_MEMORY, "out of memory")

/* Returns from the calling function unless the call gives DT_OK. */
#define DTI_TRY(call)                                                                              \
    do {                                                                                           \
        dt_status tried_status = (call);                                                           \
        if (tried_status != DT_OK)                                                                 \
            return tried_status;                                                                   \
    } while (0)

/* Returns from the calling function if a pointer argument is NULL. */
#define DTI_REQUIRE(pointer, err)                                                                  \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return DTI_FAIL(err, DT_ERR_ARGUMENT, "the argument '%s' is NULL", #pointer);          \
    } while (0)

#endif
