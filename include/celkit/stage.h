/* Stages: scenes written in JSON, played through the runtime on the host model. */
#ifndef CELKIT_STAGE_H
#define CELKIT_STAGE_H

#include <celkit/assets.h>
#include <celkit/image.h>

CEL_BEGIN_DECLS

#define CEL_STAGE_MOST_FRAMES 5400

typedef struct cel_stage_options {
    const char *folder; /* where the stage's paths start; NULL means the current one */
    /* Takes the place of the file system, and is given each path as the stage has it. */
    cel_file_loader *load;
    void *user;
    cel_movie_format format;
    bool trace;
    const cel_reporter *reporter; /* warned of what would go wrong on a console; may be NULL */
    unsigned threads;             /* 0 means one for each core */
} cel_stage_options;

typedef struct cel_stage_result {
    cel_bytes movie; /* 256 x 384, with the main engine on top */
    cel_bytes trace; /* text, if asked for */
} cel_stage_result;

/* docs/stages.md describes `text`. `options` may be NULL. */
CEL_API cel_status cel_stage_play(cel_bytes text, const cel_stage_options *options,
                                  cel_arena *arena, cel_stage_result *result, cel_error *error);

CEL_END_DECLS

#endif
