#include "project/identity.h"

#include "os/file.h"
#include "source/state.h"

#include <xxhash.h>

static cel_status take_piece(void *state, cel_bytes piece, cel_error *error) {
    (void)error;
    XXH3_64bits_update(state, piece.data, piece.size);
    return CEL_OK;
}

static cel_status hash_file(const char *path, uint64_t *hash, cel_error *error) {
    XXH3_state_t *state = XXH3_createState();
    CEL_NEED(state, error);
    XXH3_64bits_reset(state);
    cel_status status = cel_file_stream(path, take_piece, state, error);
    *hash = XXH3_64bits_digest(state);
    XXH3_freeState(state);
    return status;
}

cel_status cel_members_drawn(const cel_source *source, const cel_entries *entries, cel_arena *arena,
                             bool **drawn, cel_error *error) {
    CEL_NEW(arena, *drawn, source->member_count, error);
    cel_stamp_index index = {.source = source, .arena = arena};
    for (size_t i = 0; i < entries->count; i++) {
        for (unsigned role = 0; entries->items[i].stamp && role < CEL_ROLE_COUNT; role++) {
            uint32_t member;
            CEL_TRY(cel_stamp_member(&index, &entries->items[i], NULL, role, &member, error));
            if (member != CEL_NO_MEMBER)
                (*drawn)[member] = true;
        }
    }
    return CEL_OK;
}

cel_status cel_source_hash(const cel_source *source, const cel_entries *entries, cel_arena *arena,
                           uint64_t *hash, cel_error *error) {
    const cel_source_state *state = source->state;
    if (source->members[0].kind != CEL_KIND_FOLDER)
        return hash_file(state->places.items[0].path, hash, error);
    bool *drawn = NULL;
    if (state->is_lone)
        CEL_TRY(cel_members_drawn(source, entries, arena, &drawn, error));
    *hash = 0;
    for (size_t i = 0; i < source->member_count; i++) {
        const char *reference = source->members[i].reference;
        uint64_t own = state->places.items[i].hash;
        if (own && (!drawn || drawn[i]))
            *hash += XXH3_64bits_withSeed(reference, strlen(reference), own);
    }
    return CEL_OK;
}
