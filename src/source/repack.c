#include "source/repack.h"

#include "base/writer.h"
#include "compress/decode.h"
#include "os/parallel.h"
#include "source/recognize.h"

#include <stdlib.h>

typedef struct cel_repack_slot {
    bool replaced, changed;
    cel_bytes content; /* when replaced */
    cel_rom_pieces stored;
    /* A chain of the changed members of a container. The root is in none, so 0 ends it. */
    uint32_t first_changed, next_changed;
} slot;

cel_status cel_repacking_begin(const cel_source *source, cel_arena *arena, cel_repacking *repacking,
                               cel_error *error) {
    *repacking = (cel_repacking){.source = source, .arena = arena};
    CEL_NEW(arena, repacking->slots, source->member_count, error);
    return CEL_OK;
}

void cel_repacking_replace(cel_repacking *repacking, uint32_t member, cel_bytes content) {
    repacking->slots[member] = (slot){.replaced = true, .content = content};
}

const cel_rom_pieces *cel_repacking_result(const cel_repacking *repacking, uint32_t member) {
    return repacking->slots[member].changed ? &repacking->slots[member].stored : NULL;
}

static cel_status join(const cel_rom_pieces *pieces, cel_arena *arena, cel_bytes *bytes,
                       cel_error *error) {
    if (pieces->count == 1) {
        *bytes = pieces->items[0].bytes;
        return CEL_OK;
    }
    cel_writer writer = cel_writer_in(arena);
    cel_writer_reserve(&writer, pieces->size);
    for (size_t i = 0; i < pieces->count; i++)
        cel_put_bytes(&writer, pieces->items[i].bytes);
    return cel_writer_finish(&writer, bytes, error);
}

static bool pieces_equal(const cel_rom_pieces *pieces, cel_bytes bytes) {
    if (pieces->size != bytes.size)
        return false;
    size_t at = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        cel_rom_piece piece = pieces->items[i];
        if (piece.original_offset != (int64_t)at &&
            !cel_bytes_equal(piece.bytes, (cel_bytes){bytes.data + at, piece.bytes.size}))
            return false;
        at += piece.bytes.size;
    }
    return true;
}

static int compare_changes(const void *a, const void *b) {
    const cel_child_change *left = a, *right = b;
    return CEL_COMPARE(left->index, right->index);
}

static cel_status rebuild(const cel_repacking *repacking, uint32_t member, cel_bytes content,
                          cel_arena *arena, cel_rom_pieces *pieces, cel_error *error) {
    const cel_source *source = repacking->source;
    const slot *slots = repacking->slots;
    CEL_LIST(cel_child_change) changes = {};
    for (uint32_t child = slots[member].first_changed; child; child = slots[child].next_changed) {
        cel_child_change change = {.index = source->state->places.items[child].index};
        CEL_TRY(join(&slots[child].stored, arena, &change.data, error));
        CEL_PUSH(arena, changes, change, error);
    }
    if (changes.count > 1)
        qsort(changes.items, changes.count, sizeof *changes.items, compare_changes);
    const cel_container *container = cel_container_of(source->members[member].kind);
    bool forces = repacking->breaks_signatures && container->rebuild_unsigned;
    return (forces ? container->rebuild_unsigned : container->rebuild)(
        content, changes.items, changes.count, arena, pieces, error);
}

/* The wrapper may be a table that points at what follows the stream, so that must not move. */
static cel_status keep_tail(const cel_packing *like, cel_bytes *file, cel_arena *arena,
                            cel_error *error) {
    size_t room = like->wrapper.size + like->stream.size;
    if (file->size > room)
        return CEL_FAIL_AT(
            error, CEL_ERROR_REFUSED, room,
            "the packed data would grow by %zu bytes, into data that celkit does not "
            "understand; keep the edit smaller",
            file->size - room);
    cel_writer out = cel_writer_in(arena);
    cel_put_bytes(&out, *file);
    cel_put_fill(&out, 0, room - file->size);
    cel_put_bytes(&out, like->padding);
    return cel_writer_finish(&out, file, error);
}

static cel_status pack_like(const cel_packing *old, cel_arena *arena, cel_rom_pieces *pieces,
                            cel_error *error) {
    if (old->method == CEL_METHOD_NONE && old->wrapper.size == 0)
        return CEL_OK;
    cel_packing like = *old;
    bool has_tail = like.wrapper.size > 0 && like.padding.size >= 4 && !cel_is_filler(like.padding);
    if (has_tail)
        like.padding.size = 0;
    cel_bytes content, file;
    CEL_TRY(join(pieces, arena, &content, error));
    CEL_TRY(cel_repack(&like, content, false, arena, &file, error));
    /* A member that keeps its size keeps its place, and moves nothing else. */
    if (file.size > like.wrapper.size + like.stream.size + like.padding.size)
        CEL_TRY(cel_repack(&like, content, true, arena, &file, error));
    if (has_tail)
        CEL_TRY(keep_tail(old, &file, arena, error));
    return cel_pieces_of(file, arena, pieces, error);
}

static cel_status repack(const cel_repacking *repacking, uint32_t member, cel_arena *arena,
                         cel_error *error) {
    cel_source_state *state = repacking->source->state;
    slot *own = &repacking->slots[member];
    cel_arena_mark mark = cel_arena_save(arena);
    cel_bytes stored;
    cel_input old;
    CEL_TRY(cel_source_stored(state, member, arena, &stored, error));
    CEL_TRY(cel_unwrap_member(stored, state->members.items[member].method, arena, &old, error));
    CEL_TRY(own->replaced ? cel_pieces_of(own->content, arena, &own->stored, error)
                          : rebuild(repacking, member, old.content, arena, &own->stored, error));
    if (pieces_equal(&own->stored, old.content)) {
        cel_arena_rewind(arena, mark);
        return CEL_OK;
    }
    own->changed = true;
    return pack_like(&old.packing, arena, &own->stored, error);
}

/* The members of one depth that need work. None is inside another, so they go side by side. */
typedef struct level {
    cel_repacking *repacking;
    CEL_LIST(uint32_t) members;
} level;

static cel_status repack_one(void *context, size_t index, cel_worker *worker, cel_error *error) {
    const level *all = context;
    uint32_t member = all->members.items[index];
    return cel_error_in(error, cel_source_where(all->repacking->source, member),
                        repack(all->repacking, member, &worker->kept, error));
}

static bool needs_work(const cel_repacking *repacking, uint32_t index) {
    const cel_member *member = &repacking->source->members[index];
    const slot *own = &repacking->slots[index];
    return own->replaced || own->first_changed ||
           (repacking->every_container && cel_container_of(member->kind) && !member->damage);
}

static cel_status repack_level(level *all, uint32_t depth, cel_error *error) {
    const cel_repacking *repacking = all->repacking;
    const cel_place *places = repacking->source->state->places.items;
    all->members.count = 0;
    for (uint32_t i = 0; i < repacking->source->member_count; i++)
        if (places[i].depth == depth && needs_work(repacking, i))
            CEL_PUSH(repacking->arena, all->members, i, error);
    CEL_TRY(cel_parallel_run(&(cel_parallel){repacking->threads, .arena = repacking->arena},
                             all->members.count, repack_one, all, error));
    for (size_t i = 0; i < all->members.count; i++) {
        uint32_t member = all->members.items[i], container = places[member].container;
        if (!repacking->slots[member].changed || container == CEL_NO_MEMBER)
            continue;
        repacking->slots[member].next_changed = repacking->slots[container].first_changed;
        repacking->slots[container].first_changed = member;
    }
    return CEL_OK;
}

cel_status cel_repacking_finish(cel_repacking *repacking, cel_error *error) {
    const cel_source *source = repacking->source;
    uint32_t depths = 0;
    for (uint32_t i = 0; i < source->member_count; i++)
        if (needs_work(repacking, i))
            depths = CEL_MAX(depths, source->state->places.items[i].depth + 1);
    level all = {.repacking = repacking};
    while (depths-- > 0)
        CEL_TRY(repack_level(&all, depths, error));
    return CEL_OK;
}

static cel_status differs(cel_error *error) {
    return CEL_FAIL(error, CEL_ERROR_REFUSED,
                    "the result did not read back as it was meant, so nothing was written; this is "
                    "a fault in celkit, please report it");
}

/* Walks along a container's new pieces. Its children mostly come in the same order. */
typedef struct piece_cursor {
    const cel_rom_pieces *pieces;
    size_t index, start;
} piece_cursor;

/* Whether the `size` bytes at `offset` were copied from `old_offset`, and need no comparing. */
static bool was_copied(piece_cursor *at, size_t offset, size_t old_offset, size_t size) {
    const cel_rom_piece *items = at->pieces->items;
    while (offset < at->start)
        at->start -= items[--at->index].bytes.size;
    while (at->index + 1 < at->pieces->count && offset >= at->start + items[at->index].bytes.size)
        at->start += items[at->index++].bytes.size;
    cel_rom_piece piece = items[at->index];
    return piece.original_offset != CEL_NO_OFFSET &&
           offset + size <= at->start + piece.bytes.size &&
           (size_t)piece.original_offset + (offset - at->start) == old_offset;
}

/* A container as it was read back, and those of its members that were meant to change. */
typedef struct reading {
    const cel_repacking *repacking;
    const cel_container *container;
    cel_bytes content;
    cel_children children;
    CEL_LIST(uint32_t) changed;
} reading;

static cel_status verify_changed(void *context, size_t index, cel_worker *worker,
                                 cel_error *error) {
    const reading *new = context;
    uint32_t member = new->changed.items[index];
    cel_bytes stored;
    CEL_TRY(cel_child_bytes(new->container, new->content, &new->children,
                            new->repacking->source->state->places.items[member].index,
                            &worker->scratch, &stored, error));
    return cel_repacking_verify(new->repacking, member, stored, &worker->scratch, error);
}

static int compare_places(const void *a, const void *b) {
    return CEL_COMPARE(((const cel_child *)a)->data.data, ((const cel_child *)b)->data.data);
}

/* Gives each child that was read back the number of the old one in its place. */
static cel_status number_as_before(reading *new, cel_bytes old_content, const cel_children *old,
                                   cel_arena *scratch, cel_error *error) {
    cel_child *found = new->children.items;
    if (old->count < 2)
        return CEL_OK;
    qsort(found, old->count, sizeof *found, compare_places);
    CEL_NEW_RAW(scratch, new->children.items, old->count, error);
    for (size_t i = 0; i < old->count; i++) {
        cel_child place = {.data.data =
                               new->content.data + (old->items[i].data.data - old_content.data)};
        const cel_child *same = bsearch(&place, found, old->count, sizeof *found, compare_places);
        if (!same)
            return differs(error);
        new->children.items[i] = *same;
    }
    return CEL_OK;
}

static cel_status verify_children(const cel_repacking *repacking, uint32_t member,
                                  cel_bytes content, cel_arena *scratch, cel_error *error) {
    const cel_source *source = repacking->source;
    const cel_container *container = cel_container_of(source->members[member].kind);
    cel_bytes old_content;
    cel_children old;
    reading new = {repacking, container, .content = content};
    CEL_TRY(cel_source_load(source, member, scratch, &old_content, error));
    CEL_TRY(container->list(old_content, scratch, &old, error));
    CEL_TRY(container->list(content, scratch, &new.children, error));
    if (old.count != new.children.count)
        return differs(error);
    if (container->keeps_places)
        CEL_TRY(number_as_before(&new, old_content, &old, scratch, error));
    bool *changed;
    CEL_NEW(scratch, changed, old.count, error);
    const slot *slots = repacking->slots;
    for (uint32_t child = slots[member].first_changed; child; child = slots[child].next_changed) {
        changed[source->state->places.items[child].index] = true;
        CEL_PUSH(scratch, new.changed, child, error);
    }
    piece_cursor cursor = {.pieces = &slots[member].stored};
    for (uint32_t i = 0; i < old.count; i++) {
        const char *old_path = old.items[i].path, *new_path = new.children.items[i].path;
        if (strcmp(old_path ? old_path : "", new_path ? new_path : "") != 0)
            return differs(error);
        if (changed[i])
            continue;
        cel_arena_mark mark = cel_arena_save(scratch);
        cel_bytes before, after;
        CEL_TRY(cel_child_bytes(container, old_content, &old, i, scratch, &before, error));
        CEL_TRY(cel_child_bytes(container, content, &new.children, i, scratch, &after, error));
        bool copied = !container->gather && after.size > 0 && after.size == before.size &&
                      was_copied(&cursor, (size_t)(after.data - content.data),
                                 (size_t)(before.data - old_content.data), after.size);
        if (!copied && !cel_bytes_equal(before, after))
            return differs(error);
        cel_arena_rewind(scratch, mark);
    }
    /* Below the root, other threads are at work already. */
    return cel_parallel_run(&(cel_parallel){.threads = member == 0 ? repacking->threads : 1},
                            new.changed.count, verify_changed, &new, error);
}

static cel_status verify(const cel_repacking *repacking, uint32_t member, cel_bytes stored,
                         cel_arena *scratch, cel_error *error) {
    const slot *own = &repacking->slots[member];
    cel_input input;
    /* A bundle lists a stream without its padding. */
    if (cel_round_up(stored.size, 4) < own->stored.size)
        return differs(error);
    CEL_TRY(cel_unwrap_member(stored, repacking->source->members[member].method, scratch, &input,
                              error));
    if (!own->replaced)
        return verify_children(repacking, member, input.content, scratch, error);
    /* A disc fills a scene up to whole sectors. */
    if (repacking->source->members[member].kind == CEL_KIND_SCENE)
        input.content.size = CEL_MIN(input.content.size, own->content.size);
    return cel_bytes_equal(input.content, own->content) ? CEL_OK : differs(error);
}

cel_status cel_repacking_verify(const cel_repacking *repacking, uint32_t member, cel_bytes stored,
                                cel_arena *scratch, cel_error *error) {
    return cel_error_in(error, cel_source_where(repacking->source, member),
                        verify(repacking, member, stored, scratch, error));
}
