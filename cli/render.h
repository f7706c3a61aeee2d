/* What the render command can draw. Each call gives the bytes of the output file. */
#ifndef CLI_RENDER_H
#define CLI_RENDER_H

#include "input.h"

#include <celkit/image.h>

typedef cel_status cli_renderer(cli_call *call, const cel_input *input, cel_movie_format format,
                                cel_bytes *file, cel_error *error);

/* Cells, animations and multi-cells. */
cli_renderer cli_render_sprite;
/* Screens and tile sheets. */
cli_renderer cli_render_tiles;
cli_renderer cli_render_snapshot;

#endif
