/* A new file is written beside the old one, and then takes its name. The library does the same for
 * its own formats, but offers it for no other bytes.
 *
 * The functions that return an int give 0 or an errno value. */
#include "file.h"

#include "base/memory.h"
#include "base/message.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int write_and_close(FILE *file, const char *bytes, size_t size, bool to_disk)
{
    if (!file)
        return errno;
    bool written = fwrite(bytes, 1, size, file) == size && fflush(file) == 0 &&
                   (!to_disk || fsync(fileno(file)) == 0);
    int error = written ? 0 : errno;
    return fclose(file) != 0 && !error ? errno : error;
}

/* A replaced file keeps its permissions, though not for a group that it cannot keep. */
static void set_permissions(int descriptor, const struct stat *old)
{
    mode_t mask = umask(0);
    umask(mask);
    mode_t mode = old ? old->st_mode & 0777 : 0666 & ~mask;
    if (old && fchown(descriptor, geteuid() == 0 ? old->st_uid : (uid_t)-1, old->st_gid) != 0)
        mode &= 0700;
    (void)fchmod(descriptor, mode); /* some file systems have no modes */
}

/* Signals wait until the end, so that an interrupt leaves no temporary file either. */
static int write_beside(const char *target, const struct stat *old, const char *bytes, size_t size)
{
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const char *slash = strrchr(target, '/');
    char *temporary =
        format_text("%.*s.dtree-XXXXXX", slash ? (int)(slash - target) + 1 : 0, target);
    int descriptor = mkstemp(temporary), error = errno;
    if (descriptor >= 0) {
        set_permissions(descriptor, old);
        error = write_and_close(fdopen(descriptor, "w"), bytes, size, true);
        if (!error && rename(temporary, target) != 0)
            error = errno;
        if (error)
            (void)unlink(temporary);
    }
    free(temporary);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return error;
}

static int write_path(const char *path, const char *bytes, size_t size)
{
    struct stat old;
    /* A descriptor's file is the caller's: it may be a log that is open for appending. */
    if (strcmp(path, "/dev/stderr") == 0 ||
        (strncmp(path, "/dev/fd/", 8) == 0 && !strchr(path + 8, '/')))
        return write_and_close(fopen(path, "a"), bytes, size, false);
    if (stat(path, &old) != 0)
        return errno == ENOENT ? write_beside(path, NULL, bytes, size) : errno;
    if (!S_ISREG(old.st_mode))
        return write_and_close(fopen(path, "w"), bytes, size, false);
    char *target = realpath(path, NULL); /* a link stays a link */
    int error =
        target && access(target, W_OK) == 0 ? write_beside(target, &old, bytes, size) : errno;
    free(target);
    return error;
}

bool file_replace(const char *path, const char *bytes, size_t size)
{
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) {
        fwrite(bytes, 1, size, stdout); /* main reports a failure */
        return true;
    }
    int error = write_path(path, bytes, size);
    return !error || fail("cannot write %s: %s", path, strerror(error));
}
