/* Reads the registers for backgrounds, windows and colour effects. */
#include "video/engine.h"
#include "video/registers.h"

/* A bit for each layer that the BG mode makes a text background. */
static unsigned text_layers(uint32_t control) {
    static const uint8_t by_mode[8] = {0xF, 0x7, 0x3, 0x7, 0x3, 0x3, 0x0, 0x3};
    return by_mode[control & DISPCNT_BG_MODE] & (control & DISPCNT_3D ? 0xEu : 0xFu);
}

const char *cel_engine_unmodelled(const cel_engine *engine) {
    uint32_t control = display_control(engine), display = register_field(control, DISPCNT_DISPLAY);
    unsigned others = register_field(control, DISPCNT_LAYERS) & ~text_layers(control);
    if (display > 1)
        return "a display mode that shows VRAM or main memory";
    if (!display || control & DISPCNT_BLANK || !others)
        return NULL;
    return others & 1 ? "the 3D layer" : "an affine or bitmap background";
}

uint16_t cel_target_tag(const cel_engine *engine, unsigned layer_bit) {
    uint32_t targets = register_read(engine, REG_BLDCNT);
    return (uint16_t)((targets & layer_bit ? CEL_TAG_FIRST_TARGET : 0) |
                      (targets >> 8 & layer_bit ? CEL_TAG_SECOND_TARGET : 0));
}

static uint16_t background_tag(const cel_engine *engine, unsigned layer_bit, unsigned priority) {
    return (uint16_t)(priority * CEL_TAG_PRIORITY_STEP | CEL_TAG_BACKGROUND |
                      cel_target_tag(engine, layer_bit));
}

static cel_text_layer read_layer(const cel_engine *engine, unsigned number) {
    uint32_t control = display_control(engine), own = register_read(engine, REG_BGCNT + 2 * number);
    cel_text_layer layer = {
        .vram = engine->bg_vram,
        .vram_mask = (engine->sub ? SUB_VRAM_BYTES : sizeof engine->bg_vram) - 1,
        .map_base = register_field(control, DISPCNT_MAP_BASE) << 16,
        .tile_base = register_field(control, DISPCNT_TILE_BASE) << 16,
        .depth = own & BGCNT_8BPP ? 8 : 4,
        .width = own & BGCNT_WIDE ? 512 : 256,
        .height = own & BGCNT_TALL ? 512 : 256,
        .scroll_x = register_read(engine, REG_BGSCROLL + 4 * number),
        .scroll_y = register_read(engine, REG_BGSCROLL + 4 * number + 2),
        .tag = background_tag(engine, 1u << number, own & BGCNT_PRIORITY),
        .window_bit = (uint16_t)(1u << number),
    };
    layer.map_base += register_field(own, BGCNT_MAP_BASE) << 11;
    layer.tile_base += register_field(own, BGCNT_TILE_BASE) << 14;
    if (own & BGCNT_MOSAIC) {
        layer.mosaic_width = (unsigned)mosaic_size(engine, MOSAIC_BG_WIDTH);
        layer.mosaic_height = (unsigned)mosaic_size(engine, MOSAIC_BG_HEIGHT);
    }
    if (layer.depth == 4) {
        layer.bank_size = 16;
    } else if (control & DISPCNT_BG_EXTENDED) {
        unsigned slot = number | (own & BGCNT_OTHER_SLOT ? 2 : 0);
        layer.color_base = (uint16_t)(COLOR_NUMBER(bg_extended) + slot * 4096);
        layer.bank_size = 256;
    }
    return layer;
}

static int weight_at(const cel_engine *engine, unsigned offset) {
    return CEL_MIN(engine->io[offset] & 31, 16);
}

cel_scene cel_scene_read(const cel_engine *engine) {
    uint32_t control = display_control(engine);
    cel_scene scene = {
        .palettes = (const uint8_t *)engine + offsetof(cel_engine, palette),
        .backdrop_tag = background_tag(engine, LAYER_BACKDROP, 3),
        .windowed = (control & DISPCNT_WINDOWS) != 0,
        .outside_mask = engine->io[REG_WINOUT],
        .obj_window_mask = engine->io[REG_WINOBJ],
        .effect = register_field(register_read(engine, REG_BLDCNT), BLDCNT_EFFECT),
        .eva = weight_at(engine, REG_BLDALPHA),
        .evb = weight_at(engine, REG_BLDALPHA + 1),
    };
    scene.evy = scene.effect >= CEL_EFFECT_BRIGHTEN ? weight_at(engine, REG_BLDY) : 0;
    unsigned shown = register_field(control, DISPCNT_LAYERS) & text_layers(control);
    for (unsigned priority = 4; priority--;)
        for (unsigned number = 4; number--;)
            if (shown >> number & 1 &&
                (engine->io[REG_BGCNT + 2 * number] & BGCNT_PRIORITY) == priority)
                scene.layers[scene.layer_count++] = read_layer(engine, number);

    for (int i = 0; i < 2; i++) {
        const uint8_t *bounds = engine->io + REG_WINH + 2 * i;
        scene.windows[i].left = bounds[1];
        scene.windows[i].width = (uint8_t)(bounds[0] - bounds[1]);
        scene.windows[i].mask = engine->io[REG_WININ + i];
    }
    uint32_t mode = register_field(register_read(engine, REG_MASTER_BRIGHT), MASTER_BRIGHT_MODE);
    int factor = mode == 1 || mode == 2 ? weight_at(engine, REG_MASTER_BRIGHT) : 0;
    scene.master_weight = 16 - factor;
    scene.master_bias = mode == 1 ? 63 * factor : 0;
    return scene;
}
