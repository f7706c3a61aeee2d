/* The Nitro files that a command names, completed with the partners that extract would find. */
#ifndef CLI_PARTNERS_H
#define CLI_PARTNERS_H

#include "input.h"

#include <celkit/set.h>

#define CLI_PARTNER_OPTIONS                                                                        \
    {"tiles", 't', "NCGR", "the pixels", false},                                                   \
        {"palette", 'p', "NCLR", "the colours, or 'none' for grey", false},                        \
        {"palette-row", 0, "N", "the row of 16 colours to use as row 0", false},                   \
        {"animation", 'a', "NANR", "the sequences", false},                                        \
        {"cells", 0, "NCER", "the cells, when the input is an animation", false},                  \
        {"multicells", 0, "NMCR", "figures made of several sequences", false}, {                   \
        "multicell-animation", 0, "NMAR", "the sequences of those figures", false                  \
    }

#define CLI_ROLE(name) (1u << CEL_ROLE_##name)

/* The roles that the input and the options fill, as a sum of CLI_ROLE. */
unsigned cli_named_roles(const cli_call *call, cel_role input_role);

/*
 * Reads the input, which is the first operand, and the files that the options name. Then looks for
 * the `needed` roles, which must be found, and the `wanted` ones, which may stay absent.
 */
cel_status cli_gather(cli_call *call, const cel_input *input, cel_role input_role, unsigned needed,
                      unsigned wanted, cel_graphics *graphics, cel_error *error);

#endif
