/* The subcommands. A new one is a file in this folder and a line here. */
#ifndef CLI_COMMANDS_COMMANDS_H
#define CLI_COMMANDS_COMMANDS_H

#include "input/arguments.h"

/* In the order of `dtree --help`. */
#define FOR_EACH_COMMAND(X)                                                                        \
    X(train_command)                                                                               \
    X(predict_command)                                                                             \
    X(eval_command)                                                                                \
    X(cv_command)                                                                                  \
    X(prune_command)                                                                               \
    X(explain_command)                                                                             \
    X(splits_command)                                                                              \
    X(report_command)                                                                              \
    X(export_command)

#define DECLARE_COMMAND(name) extern const struct command name;
FOR_EACH_COMMAND(DECLARE_COMMAND)

#endif
