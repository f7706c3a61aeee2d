#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "command.h"

#include <stdio.h>

/* `commands` ends with NULL. */
void cli_print_overview(FILE *stream, const cli_command *const *commands);
void cli_print_usage(FILE *stream, const cli_command *command);
void cli_print_help(FILE *stream, const cli_command *command);

#endif
