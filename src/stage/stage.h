/* A stage as it was read: nothing is loaded yet. */
#ifndef CEL_STAGE_STAGE_H
#define CEL_STAGE_STAGE_H

#include "interchange/json.h"

#include <celkit/script.h>
#include <celkit/stage.h>

typedef struct cel_stage_step {
    const cel_json *place; /* in the file, for errors */
    cel_command command;
    unsigned frame;
    unsigned duration; /* of a gradual move or transform */
    const char *label; /* of the sequence to play, in place of its number */
    size_t position;   /* in the order of reading */
} cel_stage_step;

typedef struct cel_stage_engine {
    cel_background_keys background; /* without paths when there is none */
    int backdrop;                   /* a colour, or -1 */
    uint16_t blend, mosaic;         /* BLDALPHA and MOSAIC */
} cel_stage_engine;

typedef struct cel_stage_table {
    cel_placement_table table;
    size_t first_actor;
} cel_stage_table;

typedef struct cel_stage_picture {
    size_t asset;
    cel_placement placement; /* without its files */
} cel_stage_picture;

typedef struct cel_stage {
    unsigned frame_count;
    cel_runtime_options options;
    cel_stage_engine engines[2];
    CEL_LIST(cel_art_keys) assets;
    CEL_LIST(const char *) actors;
    CEL_LIST(cel_stage_table) tables;
    CEL_LIST(cel_art_keys) rows; /* of all tables, which make the first actors */
    CEL_LIST(cel_stage_picture) pictures;
    CEL_LIST(cel_stage_step) steps; /* in the order of playing */
} cel_stage;

/* `error` must last as long as the stage. */
cel_status cel_stage_read(cel_bytes text, cel_arena *arena, cel_stage *stage, cel_error *error);

#endif
