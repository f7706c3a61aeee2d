#ifndef CLI_MOVIE_H
#define CLI_MOVIE_H

#include "command.h"

#include <celkit/image.h>

/* The format that the name given to --output asks for. */
cel_status cli_movie_format(cli_call *call, cel_movie_format *format, cel_error *error);

#endif
