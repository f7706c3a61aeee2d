#ifndef CLI_PALETTE_H
#define CLI_PALETTE_H

#include "command.h"

#include <celkit/nclr.h>

/* Reads --palette, an NCLR or a JASC or GIMP file. Sets `*palette` to NULL when it was not given.
 */
cel_status cli_open_palette(cli_call *call, cel_nclr **palette, cel_error *error);

#endif
