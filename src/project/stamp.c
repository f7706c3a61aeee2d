/*
 * A stamp is tokens joined by dashes: a role's letter, then 40 bits of the reference's hash. A
 * palette row and a sheet's width follow unless they are 0, as "-r12-w20".
 */
#include "project/manifest.h"

#include "base/text.h"

#include <celkit/limits.h>

#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

enum {
    TOKEN_LENGTH = 11
};

static void make_token(unsigned role, const char *reference, char token[TOKEN_LENGTH + 1]) {
    uint64_t hash = XXH3_64bits(reference, strlen(reference));
    token[0] = cel_roles[role].letter;
    for (size_t i = 1; i < TOKEN_LENGTH; i++, hash <<= 4)
        token[i] = "0123456789abcdef"[hash >> 60];
    token[TOKEN_LENGTH] = '\0';
}

static const char *find_token(const char *stamp, unsigned role) {
    for (const char *at = stamp; *at; at++) {
        if (*at == cel_roles[role].letter && (at == stamp || at[-1] == '-'))
            return at;
    }
    return NULL;
}

const char *cel_stamp_make(const cel_entry *entry, cel_arena *arena) {
    char stamp[CEL_ENTRY_ROLES * (TOKEN_LENGTH + 1)], *end = stamp;
    for (unsigned role = 0; role < CEL_ENTRY_ROLES; role++) {
        if (!entry->parts[role].reference)
            continue;
        if (end > stamp)
            *end++ = '-';
        make_token(role, entry->parts[role].reference, end);
        end += TOKEN_LENGTH;
    }
    if (entry->palette_row)
        end += snprintf(end, TOKEN_LENGTH, "-r%u", entry->palette_row);
    if (entry->sheet_width)
        end += snprintf(end, TOKEN_LENGTH, "-w%u", entry->sheet_width);
    return cel_copy_text(arena, stamp, (size_t)(end - stamp));
}

static unsigned stamp_number(const char *stamp, const char *mark, unsigned most) {
    const char *token = strstr(stamp, mark);
    unsigned long number = token ? strtoul(token + strlen(mark), NULL, 10) : 0;
    return (unsigned)CEL_MIN(number, most);
}

unsigned cel_stamp_row(const char *stamp) {
    return stamp_number(stamp, "-r", 15);
}

unsigned cel_stamp_width(const char *stamp) {
    return stamp_number(stamp, "-w", CEL_LIMIT_PICTURE_SIDE / 8);
}

bool cel_stamp_names(const char *stamp, unsigned role, const char *reference) {
    const char *found = find_token(stamp, role);
    if (!found || !reference)
        return !found && !reference;
    char token[TOKEN_LENGTH + 1];
    make_token(role, reference, token);
    return strncmp(found, token, TOKEN_LENGTH) == 0;
}

static cel_status fill_index(cel_stamp_index *index, cel_error *error) {
    for (uint32_t i = 0; i < index->source->member_count; i++) {
        const cel_member *member = &index->source->members[i];
        unsigned role = cel_role_of(member->kind);
        if (role == CEL_ENTRY_ROLES)
            continue;
        char *token;
        CEL_NEW_RAW(index->arena, token, TOKEN_LENGTH + 1, error);
        make_token(role, member->reference, token);
        CEL_TRY(cel_table_set(&index->members, token, i, index->arena, error));
    }
    return CEL_OK;
}

cel_status cel_stamp_member(cel_stamp_index *index, const cel_entry *entry, const cel_record *file,
                            unsigned role, uint32_t *member, cel_error *error) {
    const char *stamp = cel_record_stamp(entry, file);
    const char *reference = entry->parts[role].reference;
    if (!stamp || cel_stamp_names(stamp, role, reference)) {
        *member = reference ? cel_source_find(index->source, reference) : CEL_NO_MEMBER;
        return CEL_OK;
    }
    if (index->members.count == 0)
        CEL_TRY(fill_index(index, error));
    const char *found = find_token(stamp, role);
    char token[TOKEN_LENGTH + 1];
    snprintf(token, sizeof token, "%s", found ? found : "");
    *member = cel_table_get(&index->members, token);
    return CEL_OK;
}
