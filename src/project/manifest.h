/* celkit.json in memory. docs/project-folder.md describes the file. */
#ifndef CEL_PROJECT_MANIFEST_H
#define CEL_PROJECT_MANIFEST_H

#include "base/table.h"

#include <celkit/pairing.h>
#include <celkit/source.h>

#define CEL_MANIFEST_NAME "celkit.json"
#define CEL_GALLERY_NAME "index.html"

/* An entry's roles are those of cel_role, and these. */
enum {
    CEL_ROLE_SCENE = CEL_ROLE_COUNT,
    CEL_ROLE_TEXTURE,
    CEL_ENTRY_ROLES,
};

typedef struct cel_role_facts {
    const char *key;
    char letter; /* in a stamp */
    cel_kind kind;
    const char *text_file; /* NULL unless members in this role come out as text */
} cel_role_facts;

extern const cel_role_facts cel_roles[CEL_ENTRY_ROLES];

/* CEL_ENTRY_ROLES for a kind that plays none. */
unsigned cel_role_of(cel_kind kind);

typedef enum cel_section {
    CEL_SECTION_SPRITES,
    CEL_SECTION_SCREENS,
    CEL_SECTION_SHEETS,
    CEL_SECTION_SCENES,
    CEL_SECTION_OTHERS, /* single members that no set shows */
    CEL_SECTION_COUNT,
} cel_section;

typedef struct cel_section_facts {
    const char *key;
    unsigned roles; /* a bit for each that an entry may have; the lowest present is its subject */
} cel_section_facts;

extern const cel_section_facts cel_sections[CEL_SECTION_COUNT];

typedef struct cel_entry_part {
    const char *reference; /* NULL for none */
    uint32_t member;       /* once bound; else CEL_NO_MEMBER */
    bool decided;          /* false leaves it to the pairing */
    bool corrected;        /* by the user */
    int confidence;        /* negative where nothing was guessed */
    const char *runners_up[CEL_MOST_RUNNERS_UP];
    size_t runner_up_count;
} cel_entry_part;

typedef enum cel_file_state {
    CEL_FILE_MISSING,
    CEL_FILE_UNCHANGED,
    CEL_FILE_EDITED,
} cel_file_state;

/* The stamp of a file that was drawn from another source, or from no one knows what. */
#define CEL_STAMP_LOST ""

typedef struct cel_record {
    const char *name;
    bool recorded; /* celkit.json lists it */
    uint64_t hash; /* of what extract made */
    /* Set when the entry has changed since this file was drawn, which its edits kept as it was. */
    const char *stamp;
    bool has_origin;
    int origin_x, origin_y;
    /* From cel_entry_scan. */
    cel_file_state state;
    const char *disk_name; /* the name in its letter case on disk */
    uint64_t disk_hash;
} cel_record;

typedef struct cel_entry {
    cel_section section;
    size_t number; /* in its section of the file that was read */
    cel_entry_part parts[CEL_ENTRY_ROLES];
    unsigned palette_row;
    unsigned sheet_width; /* in tiles; 0 means cel_sheet_width */
    bool width_decided;   /* false leaves it to a guess */
    const char *dir;      /* NULL until extract gives it one */
    /*
     * Tells which members the files were drawn from, by short hashes of their references, so that
     * no search and replace in celkit.json can change it. NULL in an entry that the user added.
     */
    const char *stamp;
    CEL_LIST(cel_record) files;
    bool scanned;
} cel_entry;

typedef CEL_LIST(cel_entry) cel_entries;

typedef struct cel_manifest {
    const char *source_path; /* relative to the project folder */
    cel_kind source_type;    /* as --type gave it */
    uint64_t source_hash;
    cel_record gallery;
    cel_entries entries;
} cel_manifest;

cel_status cel_manifest_read(cel_bytes text, cel_arena *arena, cel_manifest *manifest,
                             cel_error *error);
cel_status cel_manifest_write(const cel_manifest *manifest, cel_arena *arena, cel_bytes *text,
                              cel_error *error);

/* Reads FOLDER/celkit.json. */
cel_status cel_manifest_load(const char *folder, cel_arena *arena, cel_manifest *manifest,
                             cel_error *error);

/* An entry without any member. */
cel_entry cel_entry_in(cel_section section);

/* The role that an entry is about: its cells, its screen, and so on. */
unsigned cel_entry_subject(const cel_entry *entry);

/* Whether the entry's members are no longer those that its files were drawn from. */
bool cel_entry_has_changed(const cel_entry *entry);

/* Looks up every reference. An error names the entry and the role. */
cel_status cel_entry_bind(cel_entry *entry, const cel_source *source, cel_error *error);

/* The members of a bound entry, with those that are decided pinned. */
cel_set cel_entry_set(const cel_entry *entry);

/* The stamp of the entry as it stands. NULL without memory. */
const char *cel_stamp_make(const cel_entry *entry, cel_arena *arena);

/* Whether the stamp has this reference in this role, or has none there when that is NULL. */
bool cel_stamp_names(const char *stamp, unsigned role, const char *reference);

unsigned cel_stamp_row(const char *stamp);
unsigned cel_stamp_width(const char *stamp);

/* The stamp that holds for one of an entry's files. `file` and the result may be NULL. */
static inline const char *cel_record_stamp(const cel_entry *entry, const cel_record *file) {
    return file && file->stamp ? file->stamp : entry->stamp;
}

/* Finds members by their part of a stamp. Zeroed but for `source` and `arena` at first. */
typedef struct cel_stamp_index {
    const cel_source *source;
    cel_arena *arena;
    cel_table members;
} cel_stamp_index;

/* The member that had `role` when `file` was drawn, or CEL_NO_MEMBER. `file` may be NULL. */
cel_status cel_stamp_member(cel_stamp_index *index, const cel_entry *entry, const cel_record *file,
                            unsigned role, uint32_t *member, cel_error *error);

#endif
