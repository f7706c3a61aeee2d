#include "psx/vram.h"

void cel_vram_upload(cel_vram *vram, const cel_tim_block *block) {
    const uint8_t *from = block->data.data;
    cel_vram_rect rect = block->rect;
    for (int y = 0; y < rect.height; y++) {
        /* A row is copied in runs, each up to the right edge. */
        for (int x = 0, run; x < rect.width; x += run, from += run * 2) {
            uint32_t address = cel_vram_address(rect.x + x, rect.y + y);
            run = CEL_MIN(rect.width - x, CEL_VRAM_WIDTH - (int)(address % CEL_VRAM_WIDTH));
            uint16_t *to = vram->halfwords + address;
            for (size_t i = 0; i < (size_t)run; i++)
                to[i] = cel_load16(from + i * 2);
        }
    }
}

void cel_vram_move(cel_vram *vram, cel_vram_rect to, int x, int y) {
    for (int row = 0; row < to.height; row++) {
        for (int column = 0; column < to.width; column++)
            vram->halfwords[cel_vram_address(to.x + column, to.y + row)] =
                vram->halfwords[cel_vram_address(x + column, y + row)];
    }
}

void cel_vram_scroll(cel_vram *vram, cel_vram_rect rect, int rows) {
    uint16_t column[CEL_VRAM_HEIGHT];
    for (int x = rect.x; x < rect.x + rect.width; x++) {
        for (int y = 0; y < rect.height; y++)
            column[y] = vram->halfwords[cel_vram_address(x, rect.y + (y + rows) % rect.height)];
        for (int y = 0; y < rect.height; y++)
            vram->halfwords[cel_vram_address(x, rect.y + y)] = column[y];
    }
}
