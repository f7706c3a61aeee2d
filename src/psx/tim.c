#include "base/cursor.h"
#include "base/writer.h"

#include <celkit/psx.h>

enum {
    MAGIC = 0x10,
    BLOCK_HEADER_BYTES = 12,
    DEPTH_MIXED = 4,
};

static cel_tim_block take_block(cel_cursor *cursor) {
    cel_tim_block block;
    uint32_t length = cel_take_u32(cursor);
    block.rect.x = cel_take_u16(cursor);
    block.rect.y = cel_take_u16(cursor);
    block.rect.width = cel_take_u16(cursor);
    block.rect.height = cel_take_u16(cursor);
    /* Some tools write a wrong length, so the rectangle decides. */
    block.data = cel_take(cursor, (uint64_t)block.rect.width * (uint64_t)block.rect.height * 2);
    block.length_error = length - (uint32_t)(block.data.size + BLOCK_HEADER_BYTES);
    return block;
}

/* The magic is weak, so the first block must look like a part of video memory too. */
bool cel_tim_matches(cel_bytes file) {
    cel_cursor cursor = cel_cursor_at(file, 0);
    uint32_t magic = cel_take_u32(&cursor), flags = cel_take_u32(&cursor);
    if (magic != MAGIC || (flags & CEL_TIM_DEPTH) > DEPTH_MIXED)
        return false;
    cel_tim_block first = take_block(&cursor);
    cel_vram_rect rect = first.rect;
    if (rect.width == 0 || rect.height == 0 || rect.x >= 1024 || rect.y >= 512)
        return false;
    uint64_t length = (uint64_t)rect.width * (uint64_t)rect.height * 2 + BLOCK_HEADER_BYTES;
    return cel_load32(file.data + 8) == length || (!cursor.overrun && flags <= 15);
}

cel_status cel_tim_read(cel_bytes file, cel_tim *tim, cel_error *error) {
    cel_cursor cursor = cel_cursor_at(file, 0);
    uint32_t magic = cel_take_u32(&cursor);
    *tim = (cel_tim){.flags = cel_take_u32(&cursor)};
    CEL_TRY(cel_cursor_check(&cursor, "the TIM header", error));
    if (magic != MAGIC)
        return CEL_CORRUPT(error, 0, "expected a TIM, which begins with 10 00 00 00");
    if (tim->flags & CEL_TIM_HAS_PALETTE)
        tim->palette = take_block(&cursor);
    CEL_TRY(cel_cursor_check(&cursor, "the TIM's palette", error));
    tim->pixels = take_block(&cursor);
    tim->tail = cel_take(&cursor, cel_cursor_left(&cursor));
    return cel_cursor_check(&cursor, "the TIM's pixels", error);
}

static void put_block(cel_writer *writer, const cel_tim_block *block) {
    cel_put_u32(writer, block->data.size + BLOCK_HEADER_BYTES + block->length_error);
    cel_put_u16(writer, (unsigned)block->rect.x);
    cel_put_u16(writer, (unsigned)block->rect.y);
    cel_put_u16(writer, (unsigned)block->rect.width);
    cel_put_u16(writer, (unsigned)block->rect.height);
    cel_put_bytes(writer, block->data);
}

cel_status cel_tim_write(const cel_tim *tim, cel_arena *arena, cel_bytes *file, cel_error *error) {
    cel_writer writer = cel_writer_in(arena);
    cel_put_u32(&writer, MAGIC);
    cel_put_u32(&writer, tim->flags);
    if (tim->flags & CEL_TIM_HAS_PALETTE)
        put_block(&writer, &tim->palette);
    put_block(&writer, &tim->pixels);
    cel_put_bytes(&writer, tim->tail);
    return cel_writer_finish(&writer, file, error);
}
