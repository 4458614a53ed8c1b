/* The command as a process: on a terminal, interrupted, and on a disk that is full. */
#include "command.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void assert_model_is_still(const char *before)
{
    char *after = read_file("model.json");
    assert_string_equal(after, before);
    free(after);
    glob_t found;
    assert_int_equal(glob(".dtree-*", 0, NULL, &found), GLOB_NOMATCH); /* no temporary file */
    globfree(&found);
}

static void a_save_that_runs_out_of_room_keeps_the_old_model(void **state)
{
    (void)state;
    succeeds(train_on("x,y\n1,a\n2,b\n", ""));
    char *before = read_file("model.json");
    write_file("large.csv", numbered_rows("x,y\n", "%d.5,%d.25\n", 2000, ""));

    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){65536, usual.rlim_max}), 0);
    outcome run = dtree("train large.csv -o model.json");
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);

    refuses(run, 1, "model.json");
    assert_model_is_still(before);
    free(before);
}

/* Reads until the text appears, and returns false if the output ends first. */
static bool shows(int terminal, const char *text)
{
    size_t matched = 0;
    for (char byte = 0; text[matched] && read(terminal, &byte, 1) == 1;)
        matched = byte == text[matched] ? matched + 1 : byte == text[0];
    return !text[matched];
}

/* Alternating labels make a chain, and a thousand folds of it take minutes. */
static void long_work_shows_a_bar_and_an_interrupt_keeps_the_old_model(void **state)
{
    (void)state;
    succeeds(train_on("x,y\n1,a\n2,b\n", ""));
    char *before = read_file("model.json");
    write_file("slow.csv", numbered_rows("x,y\n", "%d.25,a\n%d.75,b\n", 4000, ""));

    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    char line[] = "exec $DTREE_RUNNER \"$DTREE\" train slow.csv --prune cv --cv-folds 1000 "
                  "-o model.json >/dev/null 2>\"$0\"";
    char *shell[] = {(char[]){"sh"}, (char[]){"-c"}, line, ptsname(terminal), NULL};
    pid_t child = 0;
    assert_int_equal(posix_spawnp(&child, "sh", NULL, NULL, shell, environ), 0);
    bool has_bar = shows(terminal, "%\r");
    assert_int_equal(kill(child, SIGTERM), 0);
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(close(terminal), 0);

    assert_true(has_bar);
    assert_true(WIFSIGNALED(status));
    assert_model_is_still(before);
    free(before);
}

COMMAND_TESTS(cmocka_unit_test(a_save_that_runs_out_of_room_keeps_the_old_model),
              cmocka_unit_test(long_work_shows_a_bar_and_an_interrupt_keeps_the_old_model))
