/* Reads OAM: what each entry draws, and the time that it takes. */
#include "video/engine.h"
#include "video/registers.h"

static cel_obj entry_at(const cel_engine *engine, size_t index) {
    const uint8_t *entry = engine->oam + 8 * index;
    return (cel_obj){cel_load16(entry), cel_load16(entry + 2), cel_load16(entry + 4)};
}

static inline cel_rect box_of(cel_obj obj) {
    cel_placed_obj placed = {.obj = obj, .x = cel_obj_x(obj), .y = obj.attr0 & CEL_ATTR0_Y};
    return cel_placed_area(&placed);
}

static bool crosses_display(cel_rect box) {
    return box.x + box.width > 0;
}

static cel_matrix matrix_of(const cel_engine *engine, cel_obj obj) {
    const uint8_t *at = engine->oam + 32 * cel_attr_get(obj.attr1, CEL_ATTR1_MATRIX) + 6;
    return (cel_matrix){(int16_t)cel_load16(at), (int16_t)cel_load16(at + 8),
                        (int16_t)cel_load16(at + 16), (int16_t)cel_load16(at + 24)};
}

/* False for an OBJ that the hardware skips. */
static bool use_bitmap(cel_obj_job *job, cel_obj obj, uint32_t control) {
    uint32_t tile = cel_obj_tile(obj), alpha = cel_obj_palette(obj), base, row;
    if (control & DISPCNT_BITMAP_1D) {
        base = tile * (control & DISPCNT_BITMAP_BOUNDARY ? 256 : 128);
        row = (uint32_t)cel_obj_width(obj) * 2;
    } else {
        uint32_t columns = control & DISPCNT_BITMAP_WIDE ? 32 : 16;
        row = columns * 16;
        base = (tile & ~(columns - 1)) * 128 + (tile & (columns - 1)) * 16;
    }
    job->layout = (cel_texel_layout){base, row, 16, row * 8, 16};
    job->tag |= (uint16_t)(CEL_TAG_BITMAP | CEL_TAG_TRANSLUCENT | (alpha + 1));
    return alpha && !(control & DISPCNT_BITMAP_1D && control & DISPCNT_BITMAP_WIDE);
}

static void use_tiles(cel_obj_job *job, cel_obj obj, uint32_t control, const cel_ncer *bank) {
    static const cel_ncgr tiled = {};
    job->layout = cel_obj_layout(obj, bank, NULL, &tiled);
    size_t base = COLOR_NUMBER(palette) + 256;
    if (job->layout.depth == 4)
        base += cel_obj_palette(obj) * 16;
    else if (control & DISPCNT_OBJ_EXTENDED)
        base = COLOR_NUMBER(obj_extended) + cel_obj_palette(obj) * 256;
    job->color_base = (uint16_t)base;
    if (cel_obj_mode_of(obj) == CEL_OBJ_TRANSLUCENT)
        job->tag |= CEL_TAG_TRANSLUCENT;
}

size_t cel_oam_read(const cel_engine *engine, int top, int bottom,
                    cel_obj_job jobs[CEL_OAM_ENTRIES]) {
    uint32_t control = display_control(engine);
    uint32_t boundary = register_field(control, DISPCNT_TILE_BOUNDARY);
    cel_ncer bank = {.mapping = control & DISPCNT_TILES_1D ? boundary : CEL_MAPPING_2D};
    uint16_t targets = cel_target_tag(engine, LAYER_OBJ);
    size_t count = 0;
    for (size_t i = 0; i < CEL_OAM_ENTRIES && control & DISPCNT_OBJS; i++) {
        cel_obj obj = entry_at(engine, i);
        cel_rect box = box_of(obj);
        bool on_lines = ((bottom - 1 - box.y) & 255) < box.height + bottom - 1 - top;
        if (cel_obj_is_hidden(obj) || !on_lines || !crosses_display(box))
            continue;
        cel_obj_mode mode = cel_obj_mode_of(obj);
        cel_obj_job *job = &jobs[count];
        /* Field by field: copying a structure that was just put together stalls the processor. */
        job->placed.obj = entry_at(engine, i);
        job->placed.x = box.x;
        job->memory = engine->obj_vram;
        job->color_base = 0;
        job->mosaic_height = 0;
        job->placed.matrix = matrix_of(engine, obj);
        job->tag = (uint16_t)(cel_obj_priority(obj) * CEL_TAG_PRIORITY_STEP | targets);
        if (obj.attr0 & CEL_ATTR0_MOSAIC && mode != CEL_OBJ_WINDOW) {
            job->tag |= CEL_TAG_MOSAIC;
            job->mosaic_height = mosaic_size(engine, MOSAIC_OBJ_HEIGHT);
        }
        if (mode == CEL_OBJ_BITMAP) {
            count += use_bitmap(job, obj, control);
        } else {
            use_tiles(job, obj, control, &bank);
            count += mode != CEL_OBJ_WINDOW || control & DISPCNT_OBJ_WINDOW;
        }
    }
    return count;
}

unsigned cel_engine_obj_cycles(const cel_engine *engine, unsigned cycles[CEL_DISPLAY_HEIGHT]) {
    uint32_t control = display_control(engine);
    int changes[256] = {}, sum = 0;
    for (size_t i = 0; i < CEL_OAM_ENTRIES && control & DISPCNT_OBJS; i++) {
        cel_obj obj = entry_at(engine, i);
        cel_rect box = box_of(obj);
        if (cel_obj_is_hidden(obj) || !crosses_display(box))
            continue;
        int cost = cel_obj_is_affine(obj) ? 10 + 2 * box.width : box.width;
        if (box.x < 0 || box.x + box.width > CEL_DISPLAY_WIDTH)
            cost += 2;
        changes[box.y] += cost;
        changes[(box.y + box.height) % 256] -= cost;
        if (box.y + box.height >= 256)
            sum += cost;
    }
    for (int y = 0; y < CEL_DISPLAY_HEIGHT; y++) {
        sum += changes[y];
        cycles[y] = (unsigned)sum;
    }
    return control & DISPCNT_FREE_HBLANK ? 1530 : 2124;
}
