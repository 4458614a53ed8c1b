/* The progress bar. The cursor rests at its start, so that a message simply overwrites it. */
#include "progress.h"

#include <math.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

struct progress progress_start(const char *label)
{
    return (struct progress){label, isatty(STDERR_FILENO) ? seconds() + 0.5 : INFINITY, false, 0,
                             1};
}

int32_t progress_update(void *context, double done)
{
    static const char bar[] = "########################";
    struct progress *progress = context;
    if (seconds() < progress->next_drawing)
        return 0;
    done = ((double)progress->part + done) / (double)progress->parts;
    int width = sizeof bar - 1;
    fprintf(stderr, "%s [%-*.*s] %3.0f%%\r", progress->label, width, (int)(done * width), bar,
            100 * done);
    progress->next_drawing = seconds() + 0.1;
    progress->drawn = true;
    return 0;
}

void progress_end(struct progress *progress)
{
    if (progress->drawn)
        fputs("\033[K", stderr);
}
