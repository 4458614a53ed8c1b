/* Loading a model of either format. Only a static host that calls these two functions needs cJSON.
 */
#include "core/limits.h"
#include "io/file.h"
#include "io/formats.h"
#include "io/json_model.h"
#include "io/loading.h"
#include "tree/validate.h"
#include "view/layout.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#define READ_BYTES 65536

static dt_status read_json(dt_tree **out, const void *bytes, size_t size, dti_heap *heap,
                           dt_error *err)
{
#ifdef DTI_NO_JSON
    (void)out;
    (void)bytes;
    (void)size;
    (void)heap;
    return DTI_FAIL(err, DT_ERR_UNSUPPORTED,
                    "this is not a binary model, and this build has no JSON");
#else
    DTI_TRY(dti_read_json(out, bytes, size, heap, err));
    return dti_tree_validate(*out, err);
#endif
}

dt_status dt_tree_load_memory(dt_tree **out, const void *bytes, size_t size,
                              const dt_allocator *allocator, dt_error *err)
{
    if (bytes && dti_is_binary(bytes, size))
        return dt_tree_load_binary(out, bytes, size, allocator, err);
    dti_heap heap;
    DTI_TRY(dti_start_loading(out, &heap, allocator, err));
    DTI_REQUIRE(bytes, err);
    return dti_end_loading(out, &heap, read_json(out, bytes, size, &heap, err), err);
}

/* 0 where it is unknown, as for a pipe. */
static uint64_t length_of(FILE *file)
{
    struct stat about;
    return fstat(fileno(file), &about) == 0 ? (uint64_t)about.st_size : 0;
}

/* How much more to ask for, after a read that was met in full. It is 0 for a file that is already
 * too long, or is text with a NUL: the reader then says what is wrong. */
static int64_t next_request(uint64_t length, const uint8_t *bytes, size_t size)
{
    if (!dti_is_binary(bytes, size))
        return size > DTI_MAX_MODEL_BYTES || memchr(bytes + size - READ_BYTES, 0, READ_BYTES)
                   ? 0
                   : READ_BYTES;
    size_t stated = 0;
    if (dti_check_header(&stated, bytes, SIZE_MAX, NULL) != DT_OK || size > stated)
        return 0;
    /* The stated size is believed only as far as the file bears it out. One byte more finds the
     * end, or what follows it. */
    if (length < size)
        return READ_BYTES;
    return (int64_t)((length < stated ? length : stated) - size) + 1;
}

static dt_status read_file(dt_tree **out, FILE *file, const char *path, dti_heap *heap,
                           dt_error *err)
{
    uint8_t *bytes = NULL;
    size_t size = 0;
    uint64_t length = length_of(file);
    for (int64_t request = READ_BYTES; request > 0;) {
        if (!DTI_RESERVE(heap, bytes, (int64_t)size + request))
            return DTI_NO_MEMORY(err);
        size_t count = fread(bytes + size, 1, (size_t)request, file);
        size += count;
        if (!dti_is_binary(bytes, size))
            DTI_TRY(dti_json_check_length(length, err));
        request = count == (size_t)request ? next_request(length, bytes, size) : 0;
    }
    if (ferror(file))
        return DTI_FILE_ERROR(err, "read", path, errno);
    if (!dti_is_binary(bytes, size))
        return read_json(out, bytes, size, heap, err);
    /* The tree keeps the block, so a small model moves to one of its own size. */
    if (size < READ_BYTES) {
        uint8_t *fitted = dti_copy(heap, bytes, (int64_t)size, 1);
        dti_free(heap, bytes);
        bytes = fitted;
    }
    return bytes ? dti_read_binary(out, bytes, size, heap, err) : DTI_NO_MEMORY(err);
}

dt_status dt_tree_load(dt_tree **out, const char *path, const dt_allocator *allocator,
                       dt_error *err)
{
    dti_heap heap;
    DTI_TRY(dti_start_loading(out, &heap, allocator, err));
    DTI_REQUIRE(path, err);
    FILE *file = fopen(path, "rbe");
    if (!file)
        return DTI_FILE_ERROR(err, "read", path, errno);
    dt_status status = read_file(out, file, path, &heap, err);
    (void)fclose(file);
    return dti_end_loading(out, &heap, status, err);
}
