#ifndef CLI_STORED_H
#define CLI_STORED_H

#include "command.h"

/* The bytes of PATH or PATH#MEMBER as they are stored, packed or not. */
cel_status cli_open_stored(cli_call *call, const char *path, cel_bytes *file, cel_error *error);

#endif
