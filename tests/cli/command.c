/* Runs the built command. */
#include "command.h"

#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char *folder, *last_out, *last_err, *last_rows;

int enter_scratch(void **state)
{
    (void)state;
    const char *parent = getenv("TMPDIR");
    if (!getenv("DTREE") || asprintf(&folder, "%s/dtree-XXXXXX", parent ? parent : "/tmp") < 0)
        return -1;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

int leave_scratch(void **state)
{
    (void)state;
    int result = folder ? nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS) : 0;
    free(folder);
    free(last_out);
    free(last_err);
    free(last_rows);
    return result;
}

void write_bytes(const char *name, const char *bytes, size_t size)
{
    FILE *file = fopen(name, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void write_file(const char *name, const char *text)
{
    write_bytes(name, text, strlen(text));
}

char *read_file(const char *name)
{
    FILE *file = fopen(name, "rb");
    assert_non_null(file);
    char *text = NULL;
    size_t capacity = 0;
    if (getdelim(&text, &capacity, '\0', file) < 0) {
        free(text);
        text = strdup("");
    }
    fclose(file);
    return text;
}

outcome dtree(const char *format, ...)
{
    char *given = NULL, *line = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&given, format, arguments);
    va_end(arguments);
    assert_true(length >= 0);
    assert_true(asprintf(&line, "$DTREE_RUNNER \"$DTREE\" </dev/null >stdout 2>stderr %s", given) >
                0);
    pid_t child;
    int status;
    char *shell[] = {(char[]){"sh"}, (char[]){"-c"}, line, NULL};
    assert_int_equal(posix_spawnp(&child, "sh", NULL, NULL, shell, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    free(given);
    free(line);
    free(last_out);
    free(last_err);
    last_out = read_file("stdout");
    last_err = read_file("stderr");
    return (outcome){WIFEXITED(status) ? WEXITSTATUS(status) : -1, last_out, last_err};
}

outcome succeeds(outcome run)
{
    if (run.status != 0)
        fail_msg("exit status %d: %s", run.status, run.err);
    return run;
}

void refuses(outcome run, int status, const char *message)
{
    if (run.status != status || !strstr(run.err, message))
        fail_msg("wanted status %d and \"%s\", got %d: %s", status, message, run.status, run.err);
}

outcome train_on(const char *text, const char *flags)
{
    write_file("data.csv", text);
    return dtree("train data.csv -o model.json %s", flags);
}

outcome predict_on(const char *text, const char *flags)
{
    write_file("new.csv", text);
    return dtree("predict model.json new.csv %s", flags);
}

const char *numbered_rows(const char *header, const char *row, int count, const char *tail)
{
    size_t size;
    free(last_rows);
    FILE *out = open_memstream(&last_rows, &size);
    assert_non_null(out);
    fputs(header, out);
    for (int i = 1; i <= count; i++)
        fprintf(out, row, i, i, i);
    fputs(tail, out);
    assert_int_equal(fclose(out), 0);
    return last_rows;
}

double json_figure(const char *json, const char *key)
{
    char label[64], *end;
    int length = snprintf(label, sizeof label, "\"%s\": ", key);
    const char *at = strstr(json, label);
    assert_non_null(at);
    double value = strtod(at + length, &end);
    assert_true(end > at + length);
    return value;
}
