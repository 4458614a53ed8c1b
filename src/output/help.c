/* Help text, wrapped to 80 columns. */
#include "help.h"

#include "base/memory.h"

#include <dtree.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INDENT = 26, WIDTH = 80 };

static void print_flag(const struct flag *flag)
{
    int column = printf("  ");
    if (flag->letter)
        column += printf("-%c, ", flag->letter);
    column += printf("--%s", flag->name);
    if (flag->value)
        column += printf(" %s", flag->value);
    bool first = true;
    for (const char *word = flag->help; *word; first = false) {
        int length = (int)strcspn(word, " ");
        if (first ? column >= INDENT - 1 : column + 1 + length > WIDTH) {
            putchar('\n');
            column = 0;
        }
        column += printf("%*s%.*s", column < INDENT ? INDENT - column : 1, "", length, word);
        word += length + (word[length] == ' ');
    }
    putchar('\n');
}

static void print_parameters(void)
{
    puts("\nTree parameters:");
    const dt_param_info *info;
    for (int32_t i = 0; (info = dt_param_at(i)); i++) {
        if (strcmp(info->name, "class_weight") == 0)
            continue; /* its flag also takes a list, and has a line of its own */
        char *name = flag_name_of(info->name);
        char *help =
            format_text("%s [%s; default: %s]", info->help, info->values, info->default_value);
        bool is_switch = parameter_is_switch(info);
        print_flag(
            &(struct flag){name, is_switch ? NULL : "VALUE", is_switch ? info->help : help, 0});
        free(help);
        free(name);
    }
}

void help_print(const struct command *command)
{
    printf("Usage: dtree %s %s [OPTION]...\n%s.\n", command->name, command->operands,
           command->summary);
    for (size_t i = 0; i < MOST_GROUPS && command->groups[i]; i++) {
        printf("\n%s:\n", command->groups[i]->title);
        for (const struct flag *flag = command->groups[i]->flags; flag->name; flag++)
            print_flag(flag);
    }
    if (command->takes_parameters)
        print_parameters();
    printf("\nExamples:\n%s", command->examples);
}
