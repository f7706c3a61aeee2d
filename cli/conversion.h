/* What the rows of the convert command share. */
#ifndef CLI_CONVERSION_H
#define CLI_CONVERSION_H

#include "input.h"

/* The open formats, as bits, so that a row can take several. */
typedef enum cli_form {
    CLI_FORM_NONE = 0,
    CLI_FORM_JSON = 1 << 0,
    CLI_FORM_PNG = 1 << 1,
    CLI_FORM_JASC = 1 << 2,
    CLI_FORM_GIMP = 1 << 3,
    CLI_FORM_GLB = 1 << 4,
    CLI_FORM_OBJ = 1 << 5,
} cli_form;

/* Goes by the content, or for a damaged file by the name. Either palette text is CLI_FORM_JASC. */
cli_form cli_form_of(const char *path, cel_bytes content);

/* By the extension alone. */
cli_form cli_form_named(const char *path);

typedef struct cli_conversion {
    cli_call *call;
    const char *output; /* the path */
    cel_bytes content;  /* of the input, unpacked */
    cel_kind kind;      /* of the game's file, be it input or output; unknown if nothing tells */
    cli_form form;      /* of the other file */
    cel_input base;     /* --base; zeroed without it */
    cel_input replaced; /* without --base: the output as it is now, if that is of the same kind */
} cli_conversion;

/* Gives the bytes of the output. */
typedef cel_status cli_converter(const cli_conversion *job, cel_bytes *file, cel_error *error);

cli_converter cli_nitro_to_json, cli_nitro_from_json, cli_tiles_to_png, cli_tiles_from_png,
    cli_palette_to_text, cli_palette_from_text, cli_palette_from_png;

cli_converter cli_scene_to_glb, cli_scene_to_obj, cli_scene_to_png, cli_scene_from_glb,
    cli_scene_from_png, cli_tim_to_png, cli_tim_from_png;

/* Writes a copy of the disc when --base is a scene on one and the output is named like one. */
cel_status cli_scene_onto_disc(cli_call *call, cel_bytes scene, bool *done, cel_error *error);

#endif
