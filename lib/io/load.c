/* Loading a model. Only a static host that calls these two functions needs cJSON. */
#include "core/limits.h"
#include "io/file.h"
#include "io/formats.h"
#include "tree/validate.h"

#include <errno.h>
#include <stdio.h>

#define READ_BYTES 65536

static dt_status read_tree(dt_tree **out, const char *bytes, size_t size, dti_heap *heap,
                           dt_error *err)
{
#ifdef DTI_NO_JSON
    (void)bytes;
    (void)size;
    (void)heap;
    DTI_TRY(DTI_FAIL(err, DT_ERR_UNSUPPORTED, "this build has no JSON"));
#else
    DTI_TRY(dti_read_json(out, bytes, size, heap, err));
#endif
    DTI_TRY(dti_tree_validate(*out, err));
    return dti_tree_finish(*out, err);
}

dt_status dt_tree_load_memory(dt_tree **out, const void *bytes, size_t size,
                              const dt_allocator *allocator, dt_error *err)
{
    DTI_REQUIRE(out, err);
    *out = NULL;
    DTI_REQUIRE(bytes, err);
    dti_heap heap;
    DTI_TRY(dti_heap_init(&heap, allocator, err));
    dt_tree *tree = NULL;
    dt_status status = read_tree(&tree, bytes, size, &heap, err);
    dti_heap_release(&heap);
    if (status == DT_OK) {
        *out = tree;
        return DT_OK;
    }
    dt_tree_free(tree);
    /* A bad name or parameter is the file's fault here, not the caller's. */
    if (status == DT_ERR_ARGUMENT || status == DT_ERR_DATA)
        status = DT_ERR_FORMAT;
    if (err)
        err->status = status;
    return status;
}

/* Stops early at a file that is too long, or holds a NUL: the reader then says what is wrong. */
static dt_status read_file(FILE *file, const char *path, dti_heap *heap, char **bytes, size_t *size,
                           dt_error *err)
{
    for (bool more = true; more;) {
        if (!DTI_RESERVE(heap, *bytes, (int64_t)*size + READ_BYTES))
            return DTI_NO_MEMORY(err);
        size_t count = fread(*bytes + *size, 1, READ_BYTES, file);
        more = count == READ_BYTES && !memchr(*bytes + *size, 0, count);
        *size += count;
        more &= *size <= DTI_MAX_MODEL_BYTES;
    }
    return ferror(file) ? DTI_FILE_ERROR(err, "read", path, errno) : DT_OK;
}

dt_status dt_tree_load(dt_tree **out, const char *path, const dt_allocator *allocator,
                       dt_error *err)
{
    DTI_REQUIRE(out, err);
    *out = NULL;
    DTI_REQUIRE(path, err);
    dti_heap heap;
    DTI_TRY(dti_heap_init(&heap, allocator, err));
    FILE *file = fopen(path, "rbe");
    if (!file)
        return DTI_FILE_ERROR(err, "read", path, errno);
    char *bytes = NULL;
    size_t size = 0;
    dt_status status = read_file(file, path, &heap, &bytes, &size, err);
    (void)fclose(file);
    if (status == DT_OK)
        status = dt_tree_load_memory(out, bytes, size, allocator, err);
    dti_heap_release(&heap);
    return status;
}
