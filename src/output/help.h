/* A subcommand's --help, made from its description and the library's parameter table. */
#ifndef CLI_OUTPUT_HELP_H
#define CLI_OUTPUT_HELP_H

#include "input/arguments.h"

void help_print(const struct command *command);

#endif
