#include "command.h"

/* The build lists every cli/commands/NAME.c, which defines cli_NAME. */
#define COMMAND(name) extern const cli_command cli_##name;
#include "commands.inc"
#undef COMMAND

#define COMMAND(name) &cli_##name,
const cli_command *const cli_commands[] = {
#include "commands.inc"
    NULL};
