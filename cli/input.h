/* How commands open their inputs. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "command.h"

#include <celkit/nclr.h>
#include <celkit/source.h>

#define CLI_OPTION_TYPE                                                                            \
    {"type", 0, CEL_KIND_CHOICES, "take the input as this, whatever it looks like", false}

/* For sets of kinds. */
#define CLI_KIND(name) (1u << CEL_KIND_##name)

/* The value of --type, or CEL_KIND_UNKNOWN. The command must have CLI_OPTION_TYPE. */
cel_status cli_type(cli_call *call, cel_kind *type, cel_error *error);

/*
 * Opens PATH or PATH#MEMBER as `type`, or as what it looks like when that is CEL_KIND_UNKNOWN.
 * The bytes stay valid until the program ends.
 */
cel_status cli_open(cli_call *call, const char *path, cel_kind type, cel_input *input,
                    cel_error *error);

/* The content of an input that has to be of one kind, such as the value of --palette. */
cel_status cli_open_kind(cli_call *call, const char *path, cel_kind kind, cel_bytes *content,
                         cel_error *error);

/*
 * The bytes of PATH or PATH#MEMBER as they are stored, packed or not. Give `mapping` to
 * cel_file_unmap before writing, as the output may be the same file.
 */
cel_status cli_open_stored(cli_call *call, const char *path, cel_bytes *file, cel_bytes *mapping,
                           cel_error *error);

/* Reads --palette, an NCLR or a JASC or GIMP file. Sets `*palette` to NULL when it was not given.
 */
cel_status cli_open_palette(cli_call *call, cel_nclr **palette, cel_error *error);

#endif
