/* Turns the files that a user changed in a project folder into new members. */
#ifndef CEL_PROJECT_APPLY_H
#define CEL_PROJECT_APPLY_H

#include "project/export.h"

#include <celkit/edit.h>
#include <celkit/pairing.h>
#include <celkit/source.h>

/* A picture of a cell, a screen or a sheet, whichever its set is. */
typedef struct cel_changed_picture {
    const char *path;
    size_t set;
    size_t cell; /* may be one that only the changed cell JSON has */
    bool moves_origin;
    int origin_x, origin_y; /* as in cel_edit */
} cel_changed_picture;

/* The open form of a member: its JSON or palette text, or some files of a scene or TIM. */
typedef struct cel_changed_form {
    uint32_t member;                 /* two forms of one member must mean the same */
    CEL_LIST(cel_edited_file) files; /* at least one; their content is not read yet */
} cel_changed_form;

typedef struct cel_apply_job {
    const cel_source *source;
    const cel_set *sets;          /* all of the manifest's */
    const char *const *set_names; /* their folders, for messages */
    size_t set_count;
    const cel_changed_picture *pictures; /* may include ones that were only saved again */
    size_t picture_count;
    const cel_changed_form *forms;
    size_t form_count;
    cel_edit_options options;
    bool reencode; /* every Nitro member, and each scene in `forms`, is read and written */
    unsigned threads;
} cel_apply_job;

typedef struct cel_applied_member {
    uint32_t member;
    cel_bytes content; /* unpacked */
} cel_applied_member;

typedef CEL_LIST(cel_applied_member) cel_applied_members;

/* Gives the members whose content differs from the source's, in the source's order. */
cel_status cel_apply(const cel_apply_job *job, cel_arena *arena, cel_applied_members *members,
                     cel_error *error);

#endif
