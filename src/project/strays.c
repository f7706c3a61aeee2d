#include "project/strays.h"

#include "base/text.h"
#include "os/folder.h"
#include "project/export.h"
#include "project/folder.h"

enum {
    OF_ENTRY = 1,
    ABOVE_ENTRY = 2,
    DEEPEST = 32,
};

typedef struct search {
    const char *root;
    const cel_reporter *reporter;
    cel_arena *arena;
    cel_table folders; /* in lower case; OF_ENTRY and ABOVE_ENTRY */
} search;

static uint32_t flags_of(const search *search, const char *key) {
    uint32_t flags = cel_table_get(&search->folders, key);
    return flags == CEL_TABLE_ABSENT ? 0 : flags;
}

static cel_status mark(search *search, const char *dir, cel_error *error) {
    uint32_t flag = OF_ENTRY;
    for (size_t length = strlen(dir); length > 0; flag = ABOVE_ENTRY) {
        const char *key = cel_fold_case(cel_copy_text(search->arena, dir, length));
        CEL_NEED(key, error);
        uint32_t flags = flags_of(search, key);
        CEL_TRY(cel_table_set(&search->folders, key, flags | flag, search->arena, error));
        const char *slash = strrchr(key, '/');
        length = slash && !flags ? (size_t)(slash - key) : 0;
    }
    return CEL_OK;
}

static bool is_made_by_extract(const char *name) {
    size_t cell;
    bool known = cel_cell_number(name, &cell) || strcmp(name, CEL_SCREEN_NAME) == 0 ||
                 strcmp(name, CEL_SHEET_NAME) == 0 || strcmp(name, CEL_MODEL_NAME) == 0;
    for (unsigned role = 0; role < CEL_ROLE_COUNT; role++)
        known |= cel_roles[role].text_file && strcmp(name, cel_roles[role].text_file) == 0;
    return known;
}

static cel_status visit(search *search, const char *dir, unsigned depth, cel_error *error) {
    const char *key = cel_fold_case(cel_copy_string(search->arena, dir));
    CEL_NEED(key, error);
    uint32_t flags = flags_of(search, key);
    if (flags == OF_ENTRY || depth > DEEPEST)
        return CEL_OK;
    const char *path = cel_path_join(search->arena, search->root, dir);
    CEL_NEED(path, error);
    if (cel_path_kind_of(path) != CEL_PATH_FOLDER || (depth > 0 && cel_path_is_link(path)))
        return CEL_OK;
    cel_name_list names;
    cel_status status = cel_folder_list(path, search->arena, &names, error);
    if (status != CEL_OK)
        return status == CEL_ERROR_MEMORY ? status : CEL_OK;
    bool has_files = false;
    for (size_t i = 0; i < names.count; i++) {
        if (depth > 0 && strcmp(names.items[i], CEL_MANIFEST_NAME) == 0)
            return CEL_OK;
        has_files |= is_made_by_extract(names.items[i]);
    }
    if (has_files && !(flags & OF_ENTRY))
        cel_report(search->reporter, CEL_LEVEL_WARNING,
                   "%s: passed over, since no entry of " CEL_MANIFEST_NAME " has this folder as "
                   "its \"dir\"",
                   path);
    for (size_t i = 0; i < names.count; i++) {
        if (names.items[i][0] == '.' || cel_looks_like_project_file(names.items[i]))
            continue;
        const char *inner = cel_path_join(search->arena, dir, names.items[i]);
        CEL_NEED(inner, error);
        CEL_TRY(visit(search, inner, depth + 1, error));
    }
    return CEL_OK;
}

cel_status cel_strays_report(const cel_entries *entries, const char *root,
                             const cel_reporter *reporter, cel_arena *arena, cel_error *error) {
    search search = {.root = root, .reporter = reporter, .arena = arena};
    for (size_t i = 0; i < entries->count; i++)
        if (entries->items[i].dir)
            CEL_TRY(mark(&search, entries->items[i].dir, error));
    return visit(&search, "", 0, error);
}
