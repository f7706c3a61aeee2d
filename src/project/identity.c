#include "project/identity.h"

#include "os/file.h"
#include "source/state.h"

#include <xxhash.h>

/* Recorded hashes depend on this. */
enum {
    BLOCK_BYTES = 2 << 20
};

typedef struct blocks {
    cel_bytes file;
    bool is_mapped;
    XXH64_canonical_t *hashes;
} blocks;

static cel_status hash_block(void *context, size_t index, cel_worker *, cel_error *) {
    const blocks *blocks = context;
    size_t offset = index * BLOCK_BYTES;
    cel_bytes block = {blocks->file.data + offset,
                       CEL_MIN(blocks->file.size - offset, BLOCK_BYTES)};
    XXH64_canonicalFromHash(&blocks->hashes[index], XXH3_64bits(block.data, block.size));
    if (blocks->is_mapped)
        cel_file_release(block);
    return CEL_OK;
}

static cel_status hash_file(cel_source_state *state, const cel_parallel *how, uint64_t *hash,
                            cel_error *error) {
    blocks blocks = {.is_mapped = state->places.items[0].owns_mapping};
    CEL_TRY(cel_source_stored(state, 0, how->arena, &blocks.file, error));
    size_t count = (blocks.file.size + BLOCK_BYTES - 1) / BLOCK_BYTES;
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
        return hash_file(source->state, how, hash, error);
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
