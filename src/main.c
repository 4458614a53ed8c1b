/* The dtree command. It uses only the library's public header.
 *
 *   commands/  one file for each subcommand
 *   views/     results as tables and as JSON
 *   report/    the HTML report, a file for each section
 *   metrics/   what eval measures
 *   input/     flags, models, training sets, and streams of rows encoded for a model
 *   output/    help, tables, CSV fields, JSON and the progress bar
 *   csv/       the reader, which knows nothing of trees
 *   base/      memory, messages, text and sets of names
 *
 * A function that returns false has already reported why. */
#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "commands/commands.h"
#include "output/help.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define ADDRESS_OF(name) &(name),
static const struct command *const commands[] = {FOR_EACH_COMMAND(ADDRESS_OF)};

static void print_overview(FILE *out)
{
    fputs("Usage: dtree COMMAND [ARGUMENT]...\n"
          "Train, apply and inspect decision trees.\n\nCommands:\n",
          out);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(out, "  %-8s %-11s %s\n", commands[i]->name, commands[i]->operands,
                commands[i]->summary);
    fputs(
        "\n`dtree COMMAND --help` gives options and examples, and `dtree --version` the version.\n"
        "The file name - is standard input.\n",
        out);
}

static bool run_command(int argc, char **argv)
{
    const char *names[COUNT_OF(commands)];
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        names[i] = commands[i]->name;
    const struct command *command = commands[text_nearest(argv[0], names, COUNT_OF(commands))];
    if (strcmp(command->name, argv[0]) != 0)
        return fail_usage("unknown command " QUOTED "; the nearest is '%s', and `dtree --help` "
                          "lists them",
                          argv[0], command->name);
    struct arguments arguments;
    bool ok = arguments_parse(&arguments, command, argc, argv);
    if (ok && arguments.help)
        help_print(command);
    else if (ok)
        ok = command->run(&arguments);
    arguments_free(&arguments);
    return ok;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return STATUS_USAGE;
    }
    bool ok = true;
    if (strcmp(argv[1], "--version") == 0)
        printf("dtree %s\n", dt_version());
    else if (text_in_list(argv[1], strlen(argv[1]), "--help -h help"))
        print_overview(stdout);
    else
        ok = run_command(argc - 1, argv + 1);
    if (ok && (fflush(stdout) != 0 || ferror(stdout)))
        ok = fail("cannot write to standard output: %s", strerror(errno));
    return ok ? STATUS_OK : (int)error_status();
}
