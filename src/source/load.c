/* Gets at the members of a source that has been walked. */
#include "os/file.h"
#include "source/recognize.h"
#include "source/state.h"

enum {
    CACHE_BYTES = 64 << 20,
    /*
     * A job goes through a source fewer times than this. An archive that is fetched more often has
     * members that are wanted here and there, and stays, or each of them would cost as much as all.
     */
    MOST_LOADS = 16,
};

static void drop(cel_source_state *state, uint32_t member) {
    cel_arena arena = state->cached[member]->arena;
    state->cached[member] = NULL;
    cel_arena_free(&arena);
}

static void drop_oldest(cel_source_state *state) {
    const cel_cached_archive *oldest = state->oldest;
    state->cached_bytes -= oldest->arena.held;
    state->oldest = oldest->newer;
    drop(state, oldest->member);
}

/* The two newest entries always stay, since sets often draw on two archives. */
static void add_to_cache(cel_source_state *state, cel_cached_archive *entry) {
    state->cached[entry->member] = entry;
    if (++state->places.items[entry->member].loads == MOST_LOADS)
        return;
    *(state->oldest ? &state->newest->newer : &state->oldest) = entry;
    state->newest = entry;
    state->cached_bytes += entry->arena.held;
    while (state->cached_bytes > CACHE_BYTES && state->oldest != entry &&
           state->oldest->newer != entry)
        drop_oldest(state);
}

static cel_status load(cel_source_state *state, uint32_t member, cel_arena *arena,
                       cel_bytes *content, cel_error *error) {
    cel_bytes stored;
    cel_input input;
    CEL_TRY(cel_source_stored(state, member, arena, &stored, error));
    CEL_TRY(cel_unwrap_member(stored, state->members.items[member].method, arena, &input, error));
    *content = input.content;
    return CEL_OK;
}

/* Adds the container unless another thread does so first. Holds the lock before and after. */
static cel_status fill_cache(cel_source_state *state, uint32_t container, cel_error *error) {
    cel_lock_release(&state->lock);
    cel_arena arena = {};
    cel_cached_archive *entry = cel_alloc(&arena, 1, sizeof *entry);
    cel_status status = CEL_ERROR_MEMORY;
    if (entry)
        status = load(state, container, &arena, &entry->content, error);
    else
        (void)CEL_NO_MEMORY(error);
    cel_lock_take(&state->lock);
    if (status != CEL_OK || state->cached[container]) {
        cel_arena_free(&arena);
        return status;
    }
    entry->arena = arena;
    entry->member = container;
    add_to_cache(state, entry);
    return CEL_OK;
}

static cel_status copy_out(const cel_source_state *state, const cel_place *place, cel_arena *arena,
                           cel_bytes *stored, cel_error *error) {
    cel_bytes content = state->cached[place->container]->content;
    if (place->offset > content.size || place->size > content.size - place->offset)
        return CEL_FAIL(error, CEL_ERROR_IO, "the file changed while it was being read");
    *stored =
        (cel_bytes){cel_duplicate(arena, content.data + place->offset, place->size), place->size};
    CEL_NEED(stored->data, error);
    return CEL_OK;
}

cel_status cel_source_stored(cel_source_state *state, uint32_t member, cel_arena *arena,
                             cel_bytes *stored, cel_error *error) {
    const cel_place *place = &state->places.items[member];
    *stored = (cel_bytes){place->view, place->size};
    if (place->view || state->members.items[member].kind == CEL_KIND_FOLDER)
        return CEL_OK;
    if (place->path)
        return cel_file_read(place->path, arena, stored, error);
    const cel_container *container = cel_container_of(state->members.items[place->container].kind);
    if (container->gather) {
        cel_bytes content;
        CEL_TRY(load(state, place->container, arena, &content, error));
        CEL_TRY(container->gather(content, place->index, arena, stored, error));
        const cel_place *disc = &state->places.items[place->container];
        if (disc->owns_mapping)
            cel_file_release((cel_bytes){disc->view, disc->size});
        return CEL_OK;
    }
    cel_lock_take(&state->lock);
    cel_status status = CEL_OK;
    if (!state->cached[place->container])
        status = fill_cache(state, place->container, error);
    if (status == CEL_OK)
        status = copy_out(state, place, arena, stored, error);
    cel_lock_release(&state->lock);
    return status;
}

const char *cel_source_where(const cel_source *source, uint32_t member) {
    return member ? source->members[member].reference : source->state->path;
}

cel_status cel_source_load(const cel_source *source, uint32_t member, cel_arena *arena,
                           cel_bytes *content, cel_error *error) {
    if (member >= source->member_count)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "the source has no member %u", member);
    return cel_error_in(error, cel_source_where(source, member),
                        load(source->state, member, arena, content, error));
}

uint32_t cel_source_find(const cel_source *source, const char *reference) {
    return cel_table_get(&source->state->by_reference, reference + (reference[0] == '#'));
}

bool cel_source_contains(const cel_source *source, uint32_t ancestor, uint32_t member) {
    while (member != CEL_NO_MEMBER && member != ancestor)
        member = source->members[member].parent;
    return member != CEL_NO_MEMBER;
}

void cel_source_close(cel_source *source) {
    cel_source_state *state = source->state;
    while (state && state->oldest)
        drop_oldest(state);
    for (uint32_t i = 0; state && i < state->places.count; i++) {
        const cel_place *place = &state->places.items[i];
        if (place->loads == MOST_LOADS)
            drop(state, i);
        if (place->owns_mapping)
            cel_file_unmap((cel_bytes){place->view, place->size});
    }
    *source = (cel_source){};
}
