/* A game to a folder of pictures and text files, and the edits in that folder back to a game. */
#ifndef CELKIT_PROJECT_H
#define CELKIT_PROJECT_H

#include <celkit/edit.h>
#include <celkit/source.h>

CEL_BEGIN_DECLS

typedef struct cel_extract_options {
    cel_kind type;        /* overrides the kind of the input */
    bool with_obj;        /* battle scenes come out as OBJ too */
    bool with_turntables; /* for every battle scene, even when there are over eight */
    unsigned threads;     /* 0 means one for each core */
    const cel_reporter *reporter;
} cel_extract_options;

typedef struct cel_extract_result {
    size_t sprites, screens, sheets, scenes; /* a TIM counts as a sheet */
    size_t files;   /* in the folder now, apart from celkit.json and index.html */
    size_t edited;  /* files that the user changed, all left as they are */
    size_t damaged; /* members that were reported and passed over, wholly or in part */
} cel_extract_result;

/*
 * Makes or updates the project folder `folder` from `input`, a path as cel_source_open takes it.
 * Edited files and corrections in celkit.json stay. `options` and `result` may be NULL.
 */
CEL_API cel_status cel_extract(const char *input, const char *folder,
                               const cel_extract_options *options, cel_extract_result *result,
                               cel_error *error);

typedef struct cel_build_options {
    const char *base; /* where the source is now; NULL means where celkit.json says */
    bool reencode;    /* unedited assets go through the readers and writers too */
    cel_color_rule colors;
    bool grow_shared; /* see cel_edit_options */
    bool ds_mode;     /* a signed DSi ROM may change, and then runs in DS mode only */
    unsigned threads; /* 0 means one for each core */
    const cel_reporter *reporter;
} cel_build_options;

typedef struct cel_build_result {
    size_t edited;  /* files that differ from what extract wrote */
    size_t changed; /* members whose content differs from the source's */
} cel_build_result;

/*
 * Writes the source with the folder's edits applied. The source is never written over, and the
 * output takes its name only once it has been read back. `options` and `result` may be NULL.
 */
CEL_API cel_status cel_build(const char *folder, const char *output,
                             const cel_build_options *options, cel_build_result *result,
                             cel_error *error);

CEL_END_DECLS

#endif
