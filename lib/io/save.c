/* Saving to a path: a new file is written beside the old one, and then takes its name.
 *
 * The functions that return an int give 0 or an errno value. */
#include "core/limits.h"
#include "io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define MOST_NAME_TRIES 100

typedef struct output {
    int descriptor, error;
    char target[PATH_MAX];
    char temporary[PATH_MAX]; /* empty when the target is written directly */
} output;

static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* The open descriptor that a path stands for, as where /dev/stdout leads, or -1. */
static int descriptor_named(const char *path)
{
    const char *name = path + folder_length(path);
    size_t length = (size_t)(name - path);
    if (!(length == strlen("/dev/fd/") && memcmp(path, "/dev/fd/", length) == 0) &&
        !(length == strlen("/proc/self/fd/") && memcmp(path, "/proc/self/fd/", length) == 0))
        return -1;
    char *end = NULL;
    long number = strtol(name, &end, 10);
    return end > name && *end == '\0' && number >= 0 && number <= INT_MAX ? (int)number : -1;
}

/* Unlike realpath, this also follows a link whose file does not exist yet. */
static int follow_links(char target[PATH_MAX], const char *path)
{
    if (snprintf(target, PATH_MAX, "%s", path) >= PATH_MAX)
        return ENAMETOOLONG;
    for (int links = 0; links <= DTI_MAX_LINKS; links++) {
        char link[PATH_MAX];
        ssize_t length = descriptor_named(target) >= 0 ? 0 : readlink(target, link, sizeof link);
        if (length <= 0)
            return 0;
        size_t kept = link[0] == '/' ? 0 : folder_length(target);
        if (kept + (size_t)length >= PATH_MAX)
            return ENAMETOOLONG;
        memcpy(target + kept, link, (size_t)length);
        target[kept + (size_t)length] = '\0';
    }
    return ELOOP;
}

/* Unlike mkstemp, this lets the umask decide a new file's permissions. */
static int create_temporary(output *file, mode_t mode)
{
    for (int tries = 0; tries < MOST_NAME_TRIES; tries++) {
        struct timespec now = {0};
        (void)clock_gettime(CLOCK_REALTIME, &now);
        if (snprintf(file->temporary, PATH_MAX, "%.*s.dtree-%ld-%ld.tmp",
                     (int)folder_length(file->target), file->target, (long)getpid(),
                     (long)now.tv_nsec + tries) >= PATH_MAX)
            return ENAMETOOLONG;
        file->descriptor = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (file->descriptor >= 0)
            return 0;
        if (errno != EEXIST)
            break;
    }
    return errno;
}

static int open_output(output *file, const char *path)
{
    int error = follow_links(file->target, path);
    if (error)
        return error;
    struct stat old;
    if (stat(path, &old) != 0)
        return errno == ENOENT ? create_temporary(file, 0666) : errno;
    int stream = descriptor_named(file->target);
    if (stream >= 0 || !S_ISREG(old.st_mode)) {
        /* A duplicate shares the host's offset, so its next write cannot land on top of ours. */
        file->descriptor = stream >= 0 ? fcntl(stream, F_DUPFD_CLOEXEC, 0)
                                       : open(path, O_WRONLY | O_NOCTTY | O_CLOEXEC);
        return file->descriptor < 0 ? errno : 0;
    }
    if (faccessat(AT_FDCWD, file->target, W_OK, AT_EACCESS) != 0)
        return errno;
    error = create_temporary(file, 0600);
    if (error)
        return error;
    /* Only root may keep the owner. If the group cannot be kept, the new one gains nothing. */
    mode_t mode = old.st_mode & 0777;
    if (fchown(file->descriptor, old.st_uid, old.st_gid) != 0 &&
        fchown(file->descriptor, (uid_t)-1, old.st_gid) != 0)
        mode &= 0707 | (mode & 07) << 3;
    (void)fchmod(file->descriptor, mode); /* some file systems have no modes */
    return 0;
}

static int32_t write_output(void *context, const void *bytes, size_t size)
{
    output *file = context;
    for (size_t done = 0; done < size && !file->error;) {
        ssize_t written = write(file->descriptor, (const char *)bytes + done, size - done);
        if (written > 0)
            done += (size_t)written;
        else if (written == 0 || errno != EINTR)
            file->error = written == 0 ? EIO : errno;
    }
    return file->error;
}

static int close_output(output *file, bool complete)
{
    bool replacing = file->temporary[0] != '\0';
    int error = file->error;
    if (complete && replacing && fsync(file->descriptor) != 0)
        error = errno;
    if (close(file->descriptor) != 0 && !error)
        error = errno;
    if (complete && replacing && !error && rename(file->temporary, file->target) != 0)
        error = errno;
    if (replacing && (error || !complete))
        (void)unlink(file->temporary);
    return error;
}

dt_status dt_tree_save(const dt_tree *t, int32_t format, const char *const *options,
                       const char *path, dt_error *err)
{
    DTI_REQUIRE(t, err);
    DTI_REQUIRE(path, err);
    output file = {.descriptor = -1};
    int error = open_output(&file, path);
    if (error)
        return DTI_FILE_ERROR(err, "write", path, error);
    dt_status status = dt_tree_write(t, format, options, write_output, &file, err);
    error = close_output(&file, status == DT_OK);
    return error ? DTI_FILE_ERROR(err, "write", path, error) : status;
}
