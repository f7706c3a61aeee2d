#include "project/naming.h"

#include "base/text.h"
#include "base/utf8.h"
#include "os/path.h"
#include "source/state.h"

#include <stdio.h>

enum {
    LONGEST_NAME = 64,
    LONGEST_EXTENSION = 5,
};

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* The length without extensions such as ".NCGR.lz". */
static size_t stem_length(const char *name) {
    size_t length = strlen(name);
    for (size_t dot = length; dot-- > 1 && length - dot <= LONGEST_EXTENSION + 1;) {
        if (name[dot] == '.' && strspn(name + dot + 1, LETTERS) > 0)
            length = dot;
    }
    return length;
}

static bool windows_reserves(const char *name) {
    char folded[8];
    if (snprintf(folded, sizeof folded, " %.5s ", name) > 6)
        return false;
    cel_fold_case(folded);
    if (folded[1] && folded[2] && folded[3] && folded[4] >= '0' && folded[4] <= '9')
        folded[4] = '0';
    return strstr(" con prn aux nul com0 lpt0 ", folded) != NULL;
}

static void make_portable(const char *name, size_t length, char *portable) {
    size_t size = 0;
    while (size < length && size + cel_utf8_length(name + size) <= LONGEST_NAME) {
        size_t step = cel_utf8_length(name + size);
        memcpy(portable + size, name + size, step);
        if (step <= 1 && !strchr(LETTERS "0123456789-+", name[size]))
            portable[size] = '_';
        size += CEL_MAX(step, 1);
    }
    portable[size] = '\0';
    if (size == 0 || windows_reserves(portable))
        memcpy(portable + size, "_", 2);
}

static const char *folder_for(const cel_source *source, uint32_t index, cel_arena *arena) {
    const cel_member *member = &source->members[index];
    const char *above = "", *name = member->name;
    if (index == 0)
        name = cel_path_name(source->state->path);
    else if (member->parent != 0 && !(above = folder_for(source, member->parent, arena)))
        return NULL;
    char portable[LONGEST_NAME + 8];
    if (name)
        make_portable(name, member->kind == CEL_KIND_FOLDER ? strlen(name) : stem_length(name),
                      portable);
    else
        snprintf(portable, sizeof portable, "%03u", source->state->places.items[index].index);
    return cel_path_join(arena, above, portable);
}

/* `taken` holds, for each folder in lower case, the last number that was tried after it. */
static cel_status claim(cel_table *taken, const char *wanted, cel_arena *arena, const char **dir,
                        cel_error *error) {
    CEL_NEED(wanted, error);
    const char *stem = cel_fold_case(cel_copy_string(arena, wanted)), *key = stem;
    CEL_NEED(stem, error);
    *dir = wanted;
    uint32_t number = cel_table_has(taken, stem) ? cel_table_get(taken, stem) : 1;
    while (cel_table_has(taken, key)) {
        number++;
        CEL_NEED(*dir = cel_format(arena, "%s-%u", wanted, number), error);
        CEL_NEED(key = cel_format(arena, "%s-%u", stem, number), error);
    }
    CEL_TRY(cel_table_set(taken, key, 1, arena, error));
    return cel_table_set(taken, stem, number, arena, error);
}

cel_status cel_entries_name(cel_entries *entries, const cel_source *source, cel_arena *arena,
                            cel_error *error) {
    cel_table taken = {};
    uint32_t *uses;
    CEL_NEW(arena, uses, source->member_count, error);
    for (size_t i = 0; i < entries->count; i++) {
        const cel_entry *entry = &entries->items[i];
        const char *same;
        uses[entry->parts[cel_entry_subject(entry)].member]++;
        if (entry->dir)
            CEL_TRY(claim(&taken, entry->dir, arena, &same, error));
    }
    for (size_t i = 0; i < entries->count; i++) {
        cel_entry *entry = &entries->items[i];
        uint32_t member = entry->parts[cel_entry_subject(entry)].member;
        /* What tells the sets of a shared bank apart is their tiles. */
        if (uses[member] > 1 && entry->parts[CEL_ROLE_TILES].reference)
            member = entry->parts[CEL_ROLE_TILES].member;
        if (!entry->dir)
            CEL_TRY(claim(&taken, folder_for(source, member, arena), arena, &entry->dir, error));
    }
    return CEL_OK;
}
