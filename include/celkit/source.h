/*
 * A ROM, archive, folder or file, seen as one list of members.
 *
 * A reference names a member relative to the source. Files in folders and ROMs go by their path,
 * members of NARCs and bundles by number, and # steps into a file: "data/menu.narc#3", or "#3" when
 * the source is the archive. A ROM folder ends in /, and a ROM file with no name of its own is
 * "@ID". In names, %XX stands for a byte that would be ambiguous or is not UTF-8.
 */
#ifndef CELKIT_SOURCE_H
#define CELKIT_SOURCE_H

#include <celkit/compress.h>

CEL_BEGIN_DECLS

typedef enum cel_kind {
    CEL_KIND_UNKNOWN,
    CEL_KIND_CELLS,
    CEL_KIND_TILES,
    CEL_KIND_PALETTE,
    CEL_KIND_ANIMATION,
    CEL_KIND_MULTICELLS,
    CEL_KIND_MULTICELL_ANIMATION,
    CEL_KIND_SCREEN,
    CEL_KIND_NARC,
    CEL_KIND_ROM,
    CEL_KIND_TIM,
    CEL_KIND_SCENE,
    CEL_KIND_GEOMETRY, /* a battle scene's geometry alone */
    CEL_KIND_FF9_IMAGE,
    CEL_KIND_DISC,
    CEL_KIND_BUNDLE, /* of no known format, but with Nitro files inside: a game's archive, or code
                      */
    CEL_KIND_FOLDER,
} cel_kind;

/* The values that --type takes, in the order of cel_kind from CEL_KIND_CELLS. */
#define CEL_KIND_CHOICES                                                                           \
    "ncer|ncgr|nclr|nanr|nmcr|nmar|nscr|narc|rom|tim|scene|geometry|img|disc|bundle"

/* One of CEL_KIND_CHOICES, "unknown" or "folder". */
CEL_API const char *cel_kind_name(cel_kind kind);

/*
 * What `file` holds, through any compression and wrapper. `packing` may be NULL. Most bundles take
 * a search to tell, which only opening an input or a source makes.
 */
CEL_API cel_kind cel_recognize(cel_bytes file, cel_packing *packing);

/* One file or member, unpacked. */
typedef struct cel_input {
    cel_kind kind;
    cel_bytes content;
    cel_packing packing; /* the method is CEL_METHOD_NONE when `content` is stored as it is */
    cel_bytes mapping;   /* private */
} cel_input;

/*
 * Opens PATH, PATH#3 or game.nds#data/menu.narc#3, touching only what leads to it. `type` overrides
 * the kind unless it is CEL_KIND_UNKNOWN. An unrecognised input is no error. A folder has no
 * content. Call cel_input_close afterwards, whatever the result.
 */
CEL_API cel_status cel_input_open(const char *path, cel_kind type, cel_arena *arena,
                                  cel_input *input, cel_error *error);
CEL_API void cel_input_close(cel_input *input);

#define CEL_NO_MEMBER UINT32_MAX

typedef struct cel_member {
    const char *reference;
    const char *name; /* its own, without folders and escaped as in a reference; NULL if none */
    cel_kind kind;
    cel_method method; /* how it is packed */
    uint32_t parent;   /* the folder, archive or ROM; CEL_NO_MEMBER for the root */
    uint32_t position; /* among the children of its parent */
    /* Children follow each other in the list. Folders in a ROM are members; those in a NARC are
     * not. */
    uint32_t first_child, child_count;
    const cel_error *damage; /* why its kind or its children could not be read; usually NULL */
} cel_member;

typedef struct cel_source {
    const cel_member *members; /* the root comes first, and parents before their children */
    size_t member_count;
    uint32_t
        focus; /* the member that the path named: the root, unless it had # or was a lone file */
    struct cel_source_state *state; /* private */
} cel_source;

typedef struct cel_source_options {
    cel_kind type;       /* overrides the kind of the member that the path names */
    const char *ignored; /* a folder that is not entered; may be NULL */
    unsigned threads;    /* 0 means one for each core */
    const cel_reporter *reporter;
} cel_source_options;

/*
 * Lists all that is in the file or folder which `path` starts with. A lone Nitro file comes with
 * the files beside it, under their folder as the root, since its partners are among them. Damaged
 * members are marked and are no error. `options` may be NULL. Call cel_source_close afterwards,
 * whatever the result, and before freeing the arena.
 */
CEL_API cel_status cel_source_open(const char *path, const cel_source_options *options,
                                   cel_arena *arena, cel_source *source, cel_error *error);
CEL_API void cel_source_close(cel_source *source);

/* The member with this reference, or CEL_NO_MEMBER. */
CEL_API uint32_t cel_source_find(const cel_source *source, const char *reference);

/* Whether `member` is `ancestor` or lies inside it. */
CEL_API bool cel_source_contains(const cel_source *source, uint32_t ancestor, uint32_t member);

/* A member's unpacked bytes, valid while both arena and source are. Safe on many threads at once.
 */
CEL_API cel_status cel_source_load(const cel_source *source, uint32_t member, cel_arena *arena,
                                   cel_bytes *content, cel_error *error);

CEL_END_DECLS

#endif
