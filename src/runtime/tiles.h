/* Tile memory: shared blocks, streamed cells and compaction. */
#ifndef CEL_RUNTIME_TILES_H
#define CEL_RUNTIME_TILES_H

#include "runtime/runtime.h"

/* Holds `source` in tile memory, shared with whoever holds it already. Empty gives CEL_NO_BLOCK. */
cel_status cel_tiles_acquire(cel_runtime *runtime, cel_tile_memory *tiles, cel_bytes source,
                             uint16_t *block);
void cel_tiles_release(cel_runtime *runtime, cel_tile_memory *tiles, uint16_t block);

/* To be called before `size` bytes of the source change. */
void cel_tiles_touch(cel_runtime *runtime, cel_tile_memory *tiles, uint16_t block, size_t offset,
                     size_t size);

/* A block for a streamed cell of the frame that is being built. cel_tiles_settle places it. */
uint16_t cel_tiles_stream(const cel_runtime *runtime, cel_tile_memory *tiles, cel_art_cell *cell);

/* Drops the streamed cells of art whose memory may be about to go. */
void cel_tiles_forget(cel_runtime *runtime, cel_tile_memory *tiles, const cel_art *art);

/* Ends a build: drops the streamed cells that were not seen and places the new ones. */
cel_status cel_tiles_settle(cel_runtime *runtime, cel_tile_memory *tiles);

/* Hands what changed, and what the built frame reads, to the handler. */
void cel_tiles_commit(cel_tile_memory *tiles);

#endif
