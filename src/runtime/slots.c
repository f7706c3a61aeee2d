/* Sprites: their life, and the calls that change them. */
#include "runtime/slots.h"

#include "runtime/palettes.h"
#include "runtime/tiles.h"

void cel_slot_set_flags(cel_slot *slot, unsigned flags) {
    unsigned mode = flags & CEL_SPRITE_BLEND ? CEL_ATTR0_MODE : 0;
    unsigned mosaic = flags & CEL_SPRITE_MOSAIC ? CEL_ATTR0_MOSAIC : 0;
    unsigned hidden = flags & CEL_SPRITE_HIDDEN ? CEL_ATTR0_DOUBLE : 0;
    slot->attributes = (cel_obj){
        cel_attr_set((uint16_t)(mosaic | hidden), CEL_ATTR0_MODE, mode ? CEL_OBJ_TRANSLUCENT : 0),
        (uint16_t)((flags & CEL_SPRITE_FLIP_X ? CEL_ATTR1_FLIP_X : 0) |
                   (flags & CEL_SPRITE_FLIP_Y ? CEL_ATTR1_FLIP_Y : 0)),
        cel_attr_set(0, CEL_ATTR2_PRIORITY, (int)flags),
    };
    slot->forced0 = (uint8_t)((mode | mosaic) >> 8);
    slot->forced2 = flags & CEL_SPRITE_PRIORITY(0) ? CEL_ATTR2_PRIORITY >> 8 : 0;
}

cel_status cel_slot_open(cel_runtime *runtime, unsigned flags, cel_slot **opened) {
    const cel_display *display =
        cel_runtime_display(runtime, flags & CEL_SPRITE_SUB ? CEL_ENGINE_SUB : CEL_ENGINE_MAIN);
    if (!display || flags > CEL_ALL_SPRITE_FLAGS)
        return CEL_ERROR_ARGUMENT;
    if (runtime->live_count == runtime->options.slot_count)
        return cel_runtime_short_of(runtime, CEL_SHORT_OF_SLOTS);
    unsigned index = runtime->order[runtime->live_count++];
    /* A handle could be mistaken for a new one only after a million more sprites. */
    runtime->serial = runtime->serial == UINT32_MAX / CEL_MOST_SLOTS ? 1 : runtime->serial + 1;
    runtime->unsorted = true;
    runtime->holdings[index] = (cel_holding){.scale_x = CEL_ONE, .scale_y = CEL_ONE};
    cel_slot *slot = *opened = &runtime->slots[index];
    *slot = (cel_slot){.id = runtime->serial * CEL_MOST_SLOTS + index,
                       .block = CEL_NO_BLOCK,
                       .speed = CEL_NORMAL_SPEED,
                       .display = (uint8_t)(display - runtime->displays)};
    cel_slot_set_flags(slot, flags);
    return CEL_OK;
}

cel_status cel_slot_bind(cel_runtime *runtime, cel_slot *slot, uint32_t rows,
                         const cel_nclr *palette, int forced) {
    cel_banks *banks = &cel_holding_of(runtime, slot)->banks;
    CEL_TRY(cel_palettes_bind(runtime, &runtime->displays[slot->display].palettes, banks, rows,
                              palette, forced));
    slot->bank_shift = cel_banks_shift(banks);
    return CEL_OK;
}

cel_status cel_sprite_create(cel_runtime *runtime, cel_art *art, int x, int y, unsigned flags,
                             cel_sprite *sprite) {
    if (!art || art->runtime != runtime || !cel_fits_16_bits(x) || !cel_fits_16_bits(y))
        return CEL_ERROR_ARGUMENT;
    cel_slot *slot;
    CEL_TRY(cel_slot_open(runtime, flags, &slot));
    cel_status status = cel_slot_bind(runtime, slot, art->rows, art->palette, -1);
    if (status == CEL_OK)
        status = cel_tiles_acquire(runtime, &runtime->displays[slot->display].tiles, art->tiles,
                                   &slot->block);
    if (status != CEL_OK) {
        cel_sprite_destroy(runtime, (cel_sprite){slot->id});
        return status;
    }
    cel_holding *holding = cel_holding_of(runtime, slot);
    holding->art = art;
    art->users[slot->display]++;
    slot->x = (int16_t)x;
    slot->y = (int16_t)y;
    if (art->sequence_count)
        cel_player_start(&slot->player, art->sequences);
    cel_slot_refresh(slot, holding);
    sprite->id = slot->id;
    return CEL_OK;
}

cel_status cel_sprite_destroy(cel_runtime *runtime, cel_sprite sprite) {
    CEL_FIND_SLOT(slot, runtime, sprite);
    cel_holding *holding = cel_holding_of(runtime, slot);
    cel_display *display = &runtime->displays[slot->display];
    cel_palettes_release(&display->palettes, &holding->banks);
    cel_tiles_release(runtime, &display->tiles, slot->block);
    if (holding->reserved)
        cel_runtime_free(runtime, holding->picture);
    else if (holding->art && --holding->art->users[slot->display] == 0)
        cel_tiles_forget(runtime, &display->tiles, holding->art);

    uint16_t index = (uint16_t)(slot - runtime->slots), *place = runtime->order;
    while (*place != index)
        place++;
    for (runtime->live_count--; place < runtime->order + runtime->live_count; place++)
        place[0] = place[1];
    *place = index;
    slot->id = 0;
    return CEL_OK;
}

cel_status cel_sprite_transform(cel_runtime *runtime, cel_sprite sprite, uint16_t angle,
                                int32_t scale_x, int32_t scale_y) {
    CEL_FIND_SLOT(slot, runtime, sprite);
    cel_holding *holding = cel_holding_of(runtime, slot);
    holding->angle = angle;
    holding->scale_x = scale_x;
    holding->scale_y = scale_y;
    holding->transformed = angle || scale_x != CEL_ONE || scale_y != CEL_ONE;
    cel_slot_refresh(slot, holding);
    return CEL_OK;
}

cel_status cel_sprite_play(cel_runtime *runtime, cel_sprite sprite, unsigned sequence) {
    CEL_FIND_SLOT(slot, runtime, sprite);
    cel_holding *holding = cel_holding_of(runtime, slot);
    const cel_art *art = holding->art;
    if (!art || sequence >= art->sequence_count)
        return CEL_ERROR_ARGUMENT;
    cel_player_start(&slot->player, &art->sequences[sequence]);
    slot->fraction = 0;
    cel_slot_refresh(slot, holding);
    return CEL_OK;
}

cel_status cel_sprite_show_cell(cel_runtime *runtime, cel_sprite sprite, unsigned cell) {
    CEL_FIND_SLOT(slot, runtime, sprite);
    cel_holding *holding = cel_holding_of(runtime, slot);
    const cel_art *art = holding->art;
    if (!art || cell >= art->cell_count)
        return CEL_ERROR_ARGUMENT;
    slot->player = (cel_player){};
    holding->cell = (uint16_t)cell;
    cel_slot_refresh(slot, holding);
    return CEL_OK;
}

cel_status cel_sprite_set_speed(cel_runtime *runtime, cel_sprite sprite, uint16_t speed) {
    CEL_FIND_SLOT(slot, runtime, sprite);
    slot->speed = speed;
    return CEL_OK;
}

/* `slot_number` is that of the NCLR which every piece is to use, or negative. */
static cel_status recolor(cel_runtime *runtime, cel_slot *slot, const cel_nclr *palette,
                          int slot_number) {
    const cel_art *art = cel_holding_of(runtime, slot)->art;
    if (!art || !palette)
        return CEL_ERROR_ARGUMENT;
    return cel_slot_bind(runtime, slot, art->rows, palette, slot_number);
}

cel_status cel_sprite_set_palette(cel_runtime *runtime, cel_sprite sprite,
                                  const cel_nclr *palette) {
    CEL_FIND_SLOT(slot, runtime, sprite);
    bool forced = cel_holding_of(runtime, slot)->one_slot;
    return recolor(runtime, slot, palette, forced ? (int)cel_obj_palette(slot->attributes) : -1);
}

/* A field that a mask touches is replaced as a whole from then on. */
static uint8_t touched(unsigned mask, unsigned field) {
    return (uint8_t)(mask & field ? field >> 8 : 0);
}

cel_status cel_sprite_write(cel_runtime *runtime, cel_sprite sprite, unsigned word, uint16_t mask,
                            uint16_t value) {
    static const uint16_t writable[] = {
        CEL_ATTR0_Y | CEL_ATTR0_DOUBLE | CEL_ATTR0_MODE | CEL_ATTR0_MOSAIC,
        CEL_ATTR1_X | CEL_ATTR1_FLIP_X | CEL_ATTR1_FLIP_Y,
        CEL_ATTR2_PRIORITY | CEL_ATTR2_PALETTE,
    };
    CEL_FIND_SLOT(slot, runtime, sprite);
    if (word > 2 || (mask & ~writable[word]))
        return CEL_ERROR_ARGUMENT;
    cel_holding *holding = cel_holding_of(runtime, slot);
    cel_obj obj = {cel_attr_set(slot->attributes.attr0, CEL_ATTR0_Y, slot->y),
                   cel_attr_set(slot->attributes.attr1, CEL_ATTR1_X, slot->x),
                   slot->attributes.attr2};
    uint16_t *target = word == 0 ? &obj.attr0 : word == 1 ? &obj.attr1 : &obj.attr2;
    *target = (uint16_t)((*target & ~mask) | (value & mask));
    if (cel_obj_mode_of(obj) == CEL_OBJ_BITMAP)
        return CEL_ERROR_ARGUMENT;

    if (word == 0) {
        slot->forced0 |= touched(mask, CEL_ATTR0_MODE) | touched(mask, CEL_ATTR0_MOSAIC);
        /* As on the hardware, the values below the screen stand for those above it. */
        if (mask & CEL_ATTR0_Y)
            slot->y = (int16_t)((obj.attr0 + 64) % 256 - 64);
    } else if (word == 1) {
        if (mask & CEL_ATTR1_X)
            slot->x = (int16_t)cel_obj_x(obj);
    } else {
        if (mask & CEL_ATTR2_PALETTE) {
            CEL_TRY(recolor(runtime, slot, holding->banks.palette, (int)cel_obj_palette(obj)));
            holding->one_slot = true;
        }
        slot->forced2 |= touched(mask, CEL_ATTR2_PRIORITY);
    }
    slot->attributes = obj;
    cel_slot_refresh(slot, holding);
    return CEL_OK;
}

cel_status cel_sprite_inspect(const cel_runtime *runtime, cel_sprite sprite,
                              cel_sprite_state *state) {
    CEL_FIND_SLOT(slot, runtime, sprite);
    *state = (cel_sprite_state){
        .x = slot->x,
        .y = slot->y,
        .z = slot->z,
        .engine = runtime->displays[slot->display].engine,
        .player = slot->player,
        .slot = slot->id % CEL_MOST_SLOTS,
        .first_entry = slot->first_entry,
        .entry_count = (unsigned)(slot->end_entry - slot->first_entry),
    };
    return CEL_OK;
}
