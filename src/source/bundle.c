#include "source/bundle.h"

#include "nitro/framing.h"
#include "source/parse.h"
#include "source/recognize.h"

#include <celkit/image.h>

enum {
    MARK_AT = 4,          /* the byte-order mark, in a Nitro header */
    HEADER_SIZE_AT = 12,  /* which LZ's second control byte displaces */
    STREAM_LEAD = 5,      /* a stream's header and control byte, before its first literals */
    SEARCH_BYTES = 64,    /* that are tested for a mark at once */
    EARLY_SHORTFALL = 8,  /* of the length fields in early files */
    MOST_SIZE_ERROR = 16, /* from that shortfall and padding */
};

/* Every tag ends in N or C. */
static bool is_mark(const uint8_t *at) {
    return ((at[-1] == 'N') | (at[-1] == 'C')) & (at[0] >= 0xFE) & ((at[0] ^ at[1]) == 1);
}

/* The first FF FE or FE FF after a tag, from `at` on, or the file's size. The inner loop
 * vectorises. */
static size_t find_mark(cel_bytes file, size_t at) {
    for (; at + SEARCH_BYTES < file.size; at += SEARCH_BYTES) {
        uint8_t any = 0;
        for (size_t i = 0; i < SEARCH_BYTES; i++)
            any |= (uint8_t)-is_mark(file.data + at + i);
        if (any)
            break;
    }
    for (; at + 1 < file.size; at++)
        if (is_mark(file.data + at))
            return at;
    return file.size;
}

static cel_bytes rest_of(cel_bytes file, size_t start) {
    return (cel_bytes){file.data + start, file.size - start};
}

/* Where a Nitro file seems to start. The kind is unknown, and `start` the end, if none does. */
typedef struct candidate {
    size_t start;
    cel_kind kind;
    cel_packing packing;
} candidate;

static size_t stated_size(cel_bytes file, size_t start) {
    return cel_load32(file.data + start + 8);
}

/* The end of one plain file can read as a stream's header for the next, but not of its size. */
static bool is_false_stream(cel_bytes file, candidate stream) {
    cel_bytes plain = rest_of(file, stream.start + STREAM_LEAD);
    size_t stated = stated_size(plain, 0), size = stream.packing.content_size;
    bool agrees = size + MOST_SIZE_ERROR >= stated && size <= stated + MOST_SIZE_ERROR;
    return !agrees && cel_load16(plain.data + HEADER_SIZE_AT) == CEL_NITRO_SECTION &&
           cel_nitro_kind(plain);
}

typedef struct search {
    cel_bytes file;
    bool wary; /* of false streams */
} search;

static candidate find_candidate(search in, size_t from) {
    cel_bytes file = in.file;
    for (size_t at = from + MARK_AT; (at = find_mark(file, at)) < file.size; at++) {
        candidate found = {.start = at - MARK_AT};
        cel_bytes rest = rest_of(file, found.start);
        if (rest.size < CEL_NITRO_BODY || !cel_nitro_kind((cel_bytes){rest.data, MARK_AT}))
            continue;
        if (found.start >= from + STREAM_LEAD) {
            candidate packed = {.start = found.start - STREAM_LEAD};
            cel_bytes stream = rest_of(file, packed.start);
            if (cel_packing_read(stream, &packed.packing, NULL) == CEL_OK &&
                packed.packing.wrapper.size == 0 &&
                (packed.kind = cel_packed_kind(packed.packing)) &&
                !(in.wary && is_false_stream(file, packed)))
                return packed;
        }
        if ((found.kind = cel_nitro_kind(rest)))
            return found;
    }
    return (candidate){.start = file.size};
}

bool cel_bundle_continues(cel_bytes file, size_t from) {
    candidate next = find_candidate((search){file, false}, CEL_MIN(from, file.size));
    return next.kind &&
           (next.packing.method || stated_size(file, next.start) <= file.size - next.start);
}

static cel_status read_whole(cel_kind kind, cel_bytes content, cel_arena *scratch) {
    const cel_note *notes;
    cel_arena_mark mark = cel_arena_save(scratch);
    cel_status status = cel_parse_kind(kind, content, scratch, &(cel_parsed){}, &notes, NULL);
    if (status == CEL_OK)
        status = cel_notes_require_whole(notes, NULL);
    cel_arena_rewind(scratch, mark);
    return status;
}

static size_t room_of(search in, const candidate *found) {
    return find_candidate(in, found->start + CEL_NITRO_BODY).start - found->start;
}

/* Fails unless a whole file lies there, since a game's own packing may leave a header readable. */
static cel_status measure_plain(search in, const candidate *found, cel_arena *scratch,
                                cel_bytes *member) {
    cel_bytes file = in.file;
    *member = (cel_bytes){file.data + found->start, stated_size(file, found->start)};
    if (found->kind == CEL_KIND_NARC) {
        bool fits =
            member->size >= CEL_BUNDLE_LEAST_BYTES && member->size <= file.size - found->start;
        return fits ? CEL_OK : CEL_ERROR_CORRUPT;
    }
    size_t room = room_of(in, found);
    member->size = CEL_MIN(member->size, room);
    cel_status status = read_whole(found->kind, *member, scratch);
    if (status != CEL_ERROR_CORRUPT || room - member->size < EARLY_SHORTFALL)
        return status;
    member->size += EARLY_SHORTFALL;
    return read_whole(found->kind, *member, scratch);
}

/* Finds a stream, or a plain file, which `plain` is then set to. */
static cel_status find_member(search in, size_t from, cel_arena *scratch, candidate *found,
                              cel_bytes *plain, cel_error *error) {
    for (;; from = found->start + CEL_NITRO_BODY) {
        *found = find_candidate(in, from);
        if (!found->kind || found->packing.method)
            return CEL_OK;
        cel_status status = measure_plain(in, found, scratch, plain);
        if (status == CEL_ERROR_MEMORY)
            return CEL_NO_MEMORY(error);
        if (status == CEL_OK)
            return CEL_OK;
    }
}

cel_status cel_bundle_recognize(cel_input *input, cel_arena *scratch, cel_error *error) {
    /* A tile sheet carries the header of its NCGR, and a damaged NARC should not pass for sound. */
    if (input->kind || cel_png_matches(input->content) ||
        cel_nitro_has_tag(input->content, CEL_NITRO_SECTION, cel_narc_format.section_tag))
        return CEL_OK;
    candidate first;
    CEL_TRY(
        find_member((search){input->content, false}, 0, scratch, &first, &(cel_bytes){}, error));
    input->kind = first.kind ? CEL_KIND_BUNDLE : CEL_KIND_UNKNOWN;
    return CEL_OK;
}

/* A stream that fails is a member all the same, so that it is reported as damaged. */
static cel_status measure_stream(search in, candidate *found, cel_arena *scratch, cel_bytes *member,
                                 cel_error *error) {
    cel_arena_mark mark = cel_arena_save(scratch);
    cel_status status = cel_unpack(&found->packing, scratch, &(cel_bytes){}, error);
    cel_arena_rewind(scratch, mark);
    *member = found->packing.stream;
    if (status != CEL_OK)
        member->size = room_of(in, found);
    return status == CEL_ERROR_MEMORY ? status : CEL_OK;
}

typedef struct findings {
    CEL_LIST(cel_child) members;
    const cel_note *notes;
    bool has_false_stream;
} findings;

static cel_status find_all(search in, cel_arena *arena, findings *all, cel_error *error) {
    size_t at = 0;
    for (uint64_t expanded = 0; cel_check_expansion(expanded, in.file.size, NULL) == CEL_OK;) {
        candidate found;
        cel_child child = {};
        CEL_TRY(find_member(in, at, arena, &found, &child.data, error));
        if (!found.kind)
            return CEL_OK;
        if (found.packing.method) {
            all->has_false_stream |= is_false_stream(in.file, found);
            CEL_TRY(measure_stream(in, &found, arena, &child.data, error));
        }
        CEL_PUSH(arena, all->members, child, error);
        at = found.start + child.data.size;
        expanded += found.packing.content_size;
    }
    return cel_note_add(arena, &all->notes, at, true,
                        "the members up to here unpack to more than the limit", error);
}

/*
 * Stored projects number the members as if every stream were true. So the file behind a false one
 * takes its number, and the others that it hid come last.
 */
static cel_status add_hidden(cel_bytes file, cel_arena *arena, findings *all, cel_error *error) {
    findings wary = {};
    CEL_TRY(find_all((search){file, true}, arena, &wary, error));
    all->notes = wary.notes;
    for (size_t i = 0, next = 0, count = all->members.count; i < wary.members.count; i++) {
        cel_child child = wary.members.items[i], *known = all->members.items;
        while (next < count && known[next].data.data + STREAM_LEAD < child.data.data)
            next++;
        bool replaces = next < count && known[next].data.data <= child.data.data;
        next += replaces;
        /* An archive is left out if some of its members have numbers, or edits could overlap. */
        if (next < count && known[next].data.data + STREAM_LEAD < child.data.data + child.data.size)
            continue;
        if (replaces)
            known[next - 1] = child;
        else
            CEL_PUSH(arena, all->members, child, error);
    }
    return CEL_OK;
}

static cel_status list(cel_bytes content, cel_arena *arena, cel_children *children,
                       cel_error *error) {
    findings all = {};
    CEL_TRY(find_all((search){content, false}, arena, &all, error));
    if (all.has_false_stream)
        CEL_TRY(add_hidden(content, arena, &all, error));
    *children =
        (cel_children){.items = all.members.items, .count = all.members.count, .notes = all.notes};
    return CEL_OK;
}

static cel_status rebuild(cel_bytes content, const cel_child_change *changes, size_t count,
                          cel_arena *arena, cel_rom_pieces *pieces, cel_error *error) {
    cel_children children;
    CEL_TRY(list(content, arena, &children, error));
    uint8_t *copy = cel_duplicate(arena, content.data, content.size);
    CEL_NEED(copy, error);
    for (const cel_child_change *change = changes; change < changes + count; change++) {
        if (change->index >= children.count)
            return CEL_FAIL(error, CEL_ERROR_IO, "the file changed while it was being read");
        cel_bytes old = children.items[change->index].data;
        size_t start = (size_t)(old.data - content.data);
        if (change->data.size > old.size)
            return CEL_FAIL_AT(error, CEL_ERROR_REFUSED, start,
                               "member %u would grow from %zu to %zu bytes, but this file is of "
                               "the game's own format, in which celkit cannot make room; keep the "
                               "edit smaller, or unpack the file with a tool for this game",
                               change->index, old.size, change->data.size);
        memset(copy + start, 0, old.size);
        memcpy(copy + start, change->data.data, change->data.size);
    }
    return cel_pieces_of((cel_bytes){copy, content.size}, arena, pieces, error);
}

const cel_container cel_container_bundle = {.keeps_places = true, .list = list, .rebuild = rebuild};
