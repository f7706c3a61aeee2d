#include "nitro/names.h"

#include "base/cursor.h"

#include <celkit/limits.h>

enum {
    LONGEST_PATH = 1024
};

typedef struct walk {
    cel_bytes table;
    const char **paths;
    size_t count;
    size_t entries_left; /* listings could overlap, so the table's size bounds the work */
    bool damaged;
    cel_arena *arena;
    cel_error *error;
    char path[LONGEST_PATH];
} walk;

static cel_status name_file(walk *walk, size_t id, size_t length) {
    if (id >= walk->count || walk->paths[id]) {
        walk->damaged = true;
        return CEL_OK;
    }
    walk->path[length] = '\0';
    CEL_NEED(walk->paths[id] = cel_duplicate(walk->arena, walk->path, length + 1), walk->error);
    return CEL_OK;
}

static cel_status read_folder(walk *walk, unsigned folder, size_t length, unsigned depth) {
    cel_cursor cursor = cel_cursor_at(walk->table, 8 * (uint64_t)folder);
    uint32_t listing = cel_take_u32(&cursor);
    size_t id = cel_take_u16(&cursor);
    cursor.at = listing;
    for (unsigned first; !walk->damaged && (first = cel_take_u8(&cursor)) != 0;) {
        cel_bytes name = cel_take(&cursor, first % CEL_NAMES_FOLDER_FLAG);
        size_t end = length + name.size;
        walk->damaged = name.size == 0 || end + 1 >= LONGEST_PATH || depth > CEL_LIMIT_NESTING ||
                        walk->entries_left-- == 0;
        if (walk->damaged)
            break;
        memcpy(walk->path + length, name.data, name.size);
        walk->path[end] = '/';
        if (first < CEL_NAMES_FOLDER_FLAG)
            CEL_TRY(name_file(walk, id++, end));
        else
            CEL_TRY(read_folder(walk, cel_take_u16(&cursor) % CEL_NAMES_MOST_FOLDERS, end + 1,
                                depth + 1));
    }
    walk->damaged |= cursor.overrun;
    return CEL_OK;
}

cel_status cel_names_read(cel_bytes table, size_t table_offset, size_t count, cel_arena *arena,
                          const char ***paths, const cel_note **notes, cel_error *error) {
    CEL_NEW(arena, *paths, count, error);
    walk walk = {table, *paths, count, table.size / 2, .arena = arena, .error = error};
    /* Up to one folder record, there is no room for a name. */
    if (table.size > 8)
        CEL_TRY(read_folder(&walk, 0, 0, 0));
    if (!walk.damaged)
        return CEL_OK;
    return cel_note_add(arena, notes, table_offset, false,
                        "the name table is damaged; some files go by number only", error);
}
