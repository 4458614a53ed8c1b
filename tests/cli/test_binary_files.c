/* The command and the binary model. */
#include "command.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static const char table[] = "x,y\n1,0.5\n2,1.5\n3,10.5\n4,14.5\n";

static void assert_binary(const char *name)
{
    char *bytes = read_file(name);
    assert_memory_equal(bytes, "\211DTB", 4);
    free(bytes);
}

static void the_name_chooses_the_format(void **state)
{
    (void)state;
    succeeds(train_on(table, ""));
    succeeds(dtree("train data.csv -o model.dtb"));
    assert_binary("model.dtb");
    char *json = read_file("model.json");
    assert_string_equal(succeeds(dtree("export - --format json < model.dtb")).out, json);
    free(json);
    succeeds(dtree("prune model.dtb --max-leaf-nodes 2 -o small.DTB"));
    assert_binary("small.DTB");
    assert_string_equal(succeeds(dtree("predict small.DTB data.csv")).out,
                        "prediction\n1\n1\n12.5\n12.5\n");
}

static void a_terminal_is_refused(void **state)
{
    (void)state;
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    char name[64];
    assert_int_equal(ptsname_r(terminal, name, sizeof name), 0);
    succeeds(train_on(table, ""));
    refuses(dtree("export model.json --format binary > %s", name), 2, "terminal");
    succeeds(dtree("export model.json --format binary > piped"));
    assert_binary("piped");
    assert_int_equal(close(terminal), 0);
}

COMMAND_TESTS(cmocka_unit_test(the_name_chooses_the_format),
              cmocka_unit_test(a_terminal_is_refused))
