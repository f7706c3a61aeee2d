/*
 * A scene for what the example leaves out: placed pictures of both depths that come and go in a
 * small tile memory, so that it is compacted; extended palettes; and a copy from the stack.
 */
#include "scene.h"

enum {
    SPRITES = 12
};

static cel_runtime *runtime;
static cel_sprite sprites[SPRITES];
static uint8_t texels[8192];
static uint16_t colors[2][256];
static uint32_t seed;

static int random_below(int limit) {
    seed = seed * 1664525 + 1013904223;
    return (int)((seed >> 16) * (uint32_t)limit >> 16);
}

cel_status scene_start(const cel_port *port, cel_bytes, cel_arena *arena, cel_runtime **created,
                       cel_error *error) {
    for (size_t i = 0; i < sizeof texels; i++)
        texels[i] = (uint8_t)random_below(256);
    for (size_t i = 0; i < 512; i++)
        colors[i / 256][i % 256] = (uint16_t)random_below(0x8000);
    cel_runtime_options options = {.port = *port, .tile_step = 64};
    for (cel_engine_id engine = CEL_ENGINE_MAIN; engine <= CEL_ENGINE_SUB; engine++) {
        uint32_t backdrop = 0x2865;
        TRY(cel_dma(port, &backdrop, 0x05000000 + engine * 0x400u, sizeof backdrop));
        options.engines[engine] = (cel_engine_share){
            .first_entry = 8, .tile_offset = 1024, .tile_size = 10240, .extended_palettes = true};
    }
    TRY(cel_runtime_create(&options, arena, &runtime, error));
    *created = runtime;
    return CEL_OK;
}

cel_status scene_step(unsigned) {
    cel_sprite *sprite = &sprites[random_below(SPRITES)];
    cel_sprite_destroy(runtime, *sprite);
    TRY(cel_sprite_reserve(runtime, 0, random_below(2) ? CEL_SPRITE_SUB : 0, sprite));
    cel_ncgr tiles = {.data = {texels, sizeof texels}, .depth = random_below(2) ? 8 : 4};
    cel_nclr palette = {.colors = colors[random_below(2)], .color_count = 256};
    cel_placement placement = {.tiles = &tiles, .palette = &palette};
    placement.x = random_below(260) - 30;
    placement.y = random_below(200) - 30;
    placement.width = 8 + random_below(56);
    placement.height = 8 + random_below(56);
    placement.flags = random_below(2) ? CEL_SPRITE_FLIP_X : CEL_SPRITE_FLIP_Y;
    cel_status status = cel_sprite_place(runtime, *sprite, &placement);
    if (status != CEL_OK && status != CEL_ERROR_FULL)
        return status;
    uint16_t angle = (uint16_t)random_below(0x10000);
    cel_sprite_transform(runtime, sprites[random_below(SPRITES)], angle, CEL_ONE, CEL_ONE);
    return cel_runtime_commit(runtime);
}
