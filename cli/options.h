#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "command.h"

/*
 * For a command with several jobs: refuses the options that this one would ignore. `allowed` has
 * each between spaces; --type and the required options always apply.
 */
cel_status cli_check_options(cli_call *call, const char *allowed, const char *subject,
                             cel_error *error);

#endif
