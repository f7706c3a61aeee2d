#include "project/identity.h"

#include "os/file.h"
#include "source/state.h"

#include <xxhash.h>

/* Recorded hashes depend on this. */
enum {
    BLOCK_BYTES = 8 << 20
};

static cel_status take_piece(void *state, cel_bytes piece, cel_error *error) {
    (void)error;
    XXH3_64bits_update(state, piece.data, piece.size);
    return CEL_OK;
}

typedef struct blocks {
    const cel_place *file;
    XXH64_canonical_t *hashes;
} blocks;

static cel_status hash_block(void *context, size_t index, cel_worker *worker, cel_error *error) {
    (void)worker;
    const blocks *blocks = context;
    size_t offset = index * BLOCK_BYTES, size = CEL_MIN(blocks->file->size - offset, BLOCK_BYTES);
    XXH3_state_t *state = XXH3_createState();
    CEL_NEED(state, error);
    XXH3_64bits_reset(state);
    cel_status status = cel_file_stream(blocks->file->path, offset, size, take_piece, state, error);
    XXH64_canonicalFromHash(&blocks->hashes[index], XXH3_64bits_digest(state));
    XXH3_freeState(state);
    return status;
}

static cel_status hash_file(const cel_place *file, const cel_parallel *how, uint64_t *hash,
                            cel_error *error) {
    blocks blocks = {.file = file};
    size_t count = (file->size + BLOCK_BYTES - 1) / BLOCK_BYTES;
    CEL_NEW(how->arena, blocks.hashes, count, error);
    CEL_TRY(cel_parallel_run(&(cel_parallel){.threads = how->threads}, count, hash_block, &blocks,
                             error));
    *hash = XXH3_64bits(blocks.hashes, count * sizeof *blocks.hashes);
    return CEL_OK;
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

cel_status cel_source_hash(const cel_source *source, const cel_entries *entries,
                           const cel_parallel *how, uint64_t *hash, cel_error *error) {
    const cel_source_state *state = source->state;
    if (source->members[0].kind != CEL_KIND_FOLDER)
        return hash_file(&state->places.items[0], how, hash, error);
    bool *drawn = NULL;
    if (state->is_lone)
        CEL_TRY(cel_members_drawn(source, entries, how->arena, &drawn, error));
    *hash = 0;
    for (size_t i = 0; i < source->member_count; i++) {
        const char *reference = source->members[i].reference;
        uint64_t own = state->places.items[i].hash;
        if (own && (!drawn || drawn[i]))
            *hash += XXH3_64bits_withSeed(reference, strlen(reference), own);
    }
    return CEL_OK;
}
