/* Each prints one description of the commands, made from their own tables. */
#ifndef PACKAGING_DESCRIBE_H
#define PACKAGING_DESCRIBE_H

#include "command.h"

#define EACH_COMMAND(command)                                                                      \
    for (const cli_command *const *at = cli_commands, *(command); ((command) = *at); at++)
#define EACH_OPTION(option, command)                                                               \
    for (const cli_option *(option) = (command)->options; (option)->name; (option)++)

/* Prints `text` with each byte in `special` replaced by the matching string. */
void describe_escaped(const char *text, const char *special, const char *const *replacements);

void describe_man(void);
void describe_markdown(void);
void describe_bash(void);
void describe_zsh(void);
void describe_fish(void);

#endif
