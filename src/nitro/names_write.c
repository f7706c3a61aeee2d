#include "nitro/names.h"

#include "base/table.h"
#include "base/text.h"

#include <celkit/limits.h>

typedef struct folder {
    const char *name;
    size_t length;
    size_t parent;
    size_t first_child, last_child, next; /* 0 for none, since the root is no child */
    size_t first_file, file_count;
} folder;

typedef struct tree {
    CEL_LIST(folder) folders;
    cel_table by_path;
    cel_arena *arena;
    cel_error *error;
} tree;

size_t cel_names_folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* Goes from the folder `*at` to the one in it that `name`, a part of `path`, stands for. */
static cel_status enter(tree *tree, size_t *at, const char *path, const char *name, size_t length,
                        size_t file) {
    size_t parent = *at;
    /* A folder's files come in a row, so it is mostly the newest. */
    *at = tree->folders.items[parent].last_child;
    const folder *newest = &tree->folders.items[*at];
    if (*at && newest->length == length && memcmp(newest->name, name, length) == 0)
        return CEL_OK;
    const char *key = cel_copy_text(tree->arena, path, (size_t)(name - path) + length);
    CEL_NEED(key, tree->error);
    if ((*at = cel_table_get(&tree->by_path, key)) != CEL_TABLE_ABSENT)
        return CEL_OK;
    *at = tree->folders.count;
    if (*at == CEL_NAMES_MOST_FOLDERS)
        return CEL_FAIL(tree->error, CEL_ERROR_LIMIT, "a name table holds at most 4096 folders");
    CEL_TRY(cel_table_set(&tree->by_path, key, (uint32_t)*at, tree->arena, tree->error));
    folder made = {name, length, parent, .first_file = file};
    CEL_PUSH(tree->arena, tree->folders, made, tree->error);
    folder *above = &tree->folders.items[parent];
    *(above->last_child ? &tree->folders.items[above->last_child].next : &above->first_child) = *at;
    above->last_child = *at;
    return CEL_OK;
}

static cel_status add_file(tree *tree, const char *path, size_t file) {
    size_t at = 0, depth = 0;
    for (const char *name = path;; depth++) {
        size_t length = strcspn(name, "/");
        if (length == 0 || length >= CEL_NAMES_FOLDER_FLAG || depth > CEL_LIMIT_NESTING)
            return CEL_FAIL(tree->error, CEL_ERROR_ARGUMENT,
                            "'%s' is not a path of up to %u folders with names of 1 to 127 bytes",
                            path, CEL_LIMIT_NESTING);
        if (!name[length])
            break;
        CEL_TRY(enter(tree, &at, path, name, length, file));
        name += length + 1;
    }
    folder *home = &tree->folders.items[at];
    if (home->file_count == 0)
        home->first_file = file;
    if (home->first_file + home->file_count++ != file)
        return CEL_FAIL(tree->error, CEL_ERROR_ARGUMENT,
                        "'%s' must directly follow the other files of its folder", path);
    return CEL_OK;
}

static void put_listing(cel_writer *out, const folder *folders, const folder *listed,
                        const char *const *paths) {
    for (size_t i = 0; i < listed->file_count; i++) {
        const char *path = paths[listed->first_file + i];
        const char *name = path + cel_names_folder_length(path);
        cel_put_u8(out, strlen(name));
        cel_put_text(out, name);
    }
    for (size_t child = listed->first_child; child; child = folders[child].next) {
        cel_put_u8(out, CEL_NAMES_FOLDER_FLAG | folders[child].length);
        cel_put(out, folders[child].name, folders[child].length);
        cel_put_u16(out, CEL_NAMES_FIRST_FOLDER + child);
    }
    cel_put_u8(out, 0);
}

cel_status cel_names_write(const char *const *paths, size_t count, cel_arena *arena,
                           cel_bytes *table, cel_error *error) {
    static const uint8_t nameless[] = {4, 0, 0, 0, 0, 0, 1, 0};
    tree tree = {.arena = arena, .error = error};
    CEL_PUSH(arena, tree.folders, (folder){}, error);
    for (size_t i = 0; i < count; i++)
        if (paths[i])
            CEL_TRY(add_file(&tree, paths[i], i));
    const folder *folders = tree.folders.items;
    if (tree.folders.count == 1 && folders[0].file_count == 0) {
        *table = (cel_bytes){nameless, sizeof nameless};
        return CEL_OK;
    }
    cel_writer out = cel_writer_in(arena);
    cel_put_fill(&out, 0, 8 * tree.folders.count);
    for (size_t i = 0; i < tree.folders.count; i++) {
        cel_patch_u32(&out, 8 * i, out.size);
        cel_patch_u16(&out, 8 * i + 4, folders[i].first_file);
        cel_patch_u16(&out, 8 * i + 6,
                      i ? CEL_NAMES_FIRST_FOLDER + folders[i].parent : tree.folders.count);
        put_listing(&out, folders, &folders[i], paths);
    }
    return cel_writer_finish(&out, table, error);
}
