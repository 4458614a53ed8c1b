/* Loading and writing models. */
#include "model.h"

#include "base/message.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

bool model_load(dt_tree **out, const char *path)
{
    dt_error err;
    if (dt_tree_load(out, strcmp(path, "-") == 0 ? "/dev/stdin" : path, NULL, &err) == DT_OK)
        return true;
    return fail_at(strstr(err.message, path) ? NULL : path, 0, "%s", err.message);
}

static int32_t write_to_stdout(void *context, const void *bytes, size_t size)
{
    (void)context;
    return fwrite(bytes, 1, size, stdout) != size;
}

bool model_write(const dt_tree *tree, int32_t format, const char *const *options, const char *path)
{
    if (format == DT_FORMAT_BINARY && strcmp(path, "-") == 0 && isatty(STDOUT_FILENO))
        return fail_usage("a binary model would garble the terminal: give -o FILE, or redirect");
    dt_error err;
    dt_status status = strcmp(path, "-") == 0
                           ? dt_tree_write(tree, format, options, write_to_stdout, NULL, &err)
                           : dt_tree_save(tree, format, options, path, &err);
    if (ferror(stdout))
        return fail("cannot write to standard output: %s", strerror(errno));
    if (status == DT_ERR_ARGUMENT)
        return fail_usage("%s", err.message);
    return status == DT_OK || fail("%s", err.message);
}

bool model_save(const dt_tree *tree, const char *path)
{
    const char *extension = strrchr(path, '.');
    bool binary = extension && strcasecmp(extension, ".dtb") == 0;
    return model_write(tree, binary ? DT_FORMAT_BINARY : DT_FORMAT_JSON, NULL, path);
}

bool model_check_output(const char *output, const char *input)
{
    struct stat a, b;
    input = strcmp(input, "-") == 0 ? "/dev/stdin" : input;
    if (output && stat(output, &a) == 0 && stat(input, &b) == 0 && S_ISREG(a.st_mode) &&
        a.st_dev == b.st_dev && a.st_ino == b.st_ino)
        return fail_usage("-o %s would overwrite the input", output);
    return true;
}

dt_node model_node(const dt_tree *tree, int32_t node)
{
    dt_node out = {0};
    dt_tree_node(tree, node, &out, NULL);
    return out;
}
