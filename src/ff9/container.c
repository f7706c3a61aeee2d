#include "ff9/container.h"

#include "base/cursor.h"
#include "base/writer.h"

#include <celkit/ff9.h>

enum {
    MAGIC = 0xDB,
    HEADER_BYTES = 4,
    DISTANCE = 0xFFFFFF,
    TYPE = 0x7F,
};

bool cel_ff9_scene_matches(cel_bytes file) {
    cel_cursor cursor = cel_cursor_at(file, 0);
    uint32_t header = cel_take_u32(&cursor);
    for (uint32_t i = 0; (header & 0xFFFF00FF) == MAGIC && i < header >> 8; i++) {
        if ((cel_take_u32(&cursor) >> 24 & TYPE) == CEL_FF9_CHUNK_GEOMETRY)
            return true;
    }
    return false;
}

static size_t offsets_at(size_t item_count) {
    return HEADER_BYTES + cel_round_up(item_count * 2, 4);
}

/* Cuts what the distance word at `word` points to off the end of `rest`. */
static cel_status cut_part(cel_bytes file, size_t word, size_t table_end, cel_bytes *rest,
                           cel_bytes *part, cel_error *error) {
    size_t start = word + (cel_load32(file.data + word) & DISTANCE);
    size_t end = (size_t)(rest->data - file.data) + rest->size;
    if (start < table_end || start > end)
        return CEL_CORRUPT(error, word,
                           "expected an offset that leads to a byte from 0x%zX to 0x%zX, found "
                           "0x%zX; the file is cut short or damaged",
                           table_end, end, start);
    *part = (cel_bytes){file.data + start, end - start};
    rest->size -= part->size;
    return CEL_OK;
}

/* `header` arrives holding the whole chunk. */
static cel_status read_chunk(cel_bytes file, cel_arena *arena, cel_ff9_chunk *chunk,
                             size_t *needed_end, cel_error *error) {
    size_t start = (size_t)(chunk->header.data - file.data), end = start + chunk->header.size;
    cel_cursor cursor = cel_cursor_at((cel_bytes){file.data, end}, start + 1);
    size_t count = chunk->item_count = cel_take_u8(&cursor);
    size_t offsets = start + offsets_at(count), end_word = offsets + count * 4;
    cursor.at = end_word;
    uint32_t length = cel_take_u32(&cursor);
    CEL_TRY(cel_cursor_check(&cursor, "a chunk's header", error));
    chunk->end_error = length - (uint32_t)(end - offsets);
    *needed_end = CEL_MAX(*needed_end, end_word + (length & DISTANCE));
    CEL_NEW(arena, chunk->items, count, error);
    for (size_t i = count; i-- > 0;) {
        chunk->items[i].id = cel_load16(file.data + start + HEADER_BYTES + i * 2);
        CEL_TRY(cut_part(file, offsets + i * 4, end_word + 4, &chunk->header,
                         &chunk->items[i].bytes, error));
    }
    return CEL_OK;
}

cel_status cel_ff9_container_read(cel_bytes file, cel_arena *arena, cel_ff9_container *container,
                                  cel_error *error) {
    cel_cursor cursor = cel_cursor_at(file, 1);
    size_t count = cel_take_u8(&cursor), needed_end = 0;
    cel_take(&cursor, 2 + count * 4);
    CEL_TRY(cel_cursor_check(&cursor, "the container's header", error));
    *container = (cel_ff9_container){.chunk_count = count, .header = file};
    CEL_NEW(arena, container->chunks, count, error);
    for (size_t i = count; i-- > 0;) {
        cel_ff9_chunk *chunk = &container->chunks[i];
        size_t word = HEADER_BYTES + i * 4;
        chunk->type = file.data[word + 3] & TYPE;
        CEL_TRY(cut_part(file, word, (size_t)cursor.at, &container->header, &chunk->header, error));
        CEL_TRY(read_chunk(file, arena, chunk, &needed_end, error));
    }
    container->padding = file.size - CEL_MIN(needed_end, file.size);
    return CEL_OK;
}

/* Points the word at the end of the output, and keeps its top byte. */
static void link_here(cel_writer *writer, size_t word) {
    if (!writer->failed)
        cel_patch_u32(writer, word, (uint32_t)writer->data[word + 3] << 24 | (writer->size - word));
}

static void put_chunk(cel_writer *writer, const cel_ff9_chunk *chunk) {
    size_t start = writer->size, count = chunk->item_count, offsets = start + offsets_at(count);
    cel_put_bytes(writer, chunk->header);
    if (chunk->header.size == 0) {
        cel_put_u32(writer, chunk->type | count << 8);
        cel_put_fill(writer, 0, offsets_at(count) + count * 4);
    }
    for (size_t i = 0; i < count; i++) {
        cel_patch_u16(writer, start + HEADER_BYTES + i * 2, chunk->items[i].id);
        link_here(writer, offsets + i * 4);
        cel_put_bytes(writer, chunk->items[i].bytes);
    }
    cel_patch_u32(writer, offsets + count * 4, writer->size - offsets + chunk->end_error);
}

cel_status cel_ff9_container_write(const cel_ff9_container *container, cel_arena *arena,
                                   cel_bytes *file, cel_error *error) {
    cel_writer writer = cel_writer_in(arena);
    cel_put_bytes(&writer, container->header);
    if (container->header.size == 0) {
        cel_put_u32(&writer, MAGIC | container->chunk_count << 8);
        for (size_t i = 0; i < container->chunk_count; i++)
            cel_put_u32(&writer, (uint32_t)container->chunks[i].type << 24);
    }
    for (size_t i = 0; i < container->chunk_count; i++) {
        link_here(&writer, HEADER_BYTES + i * 4);
        put_chunk(&writer, &container->chunks[i]);
    }
    return cel_writer_finish(&writer, file, error);
}

cel_ff9_chunk *cel_ff9_container_find(const cel_ff9_container *container, uint8_t type) {
    for (size_t i = 0; i < container->chunk_count; i++) {
        if (container->chunks[i].type == type && container->chunks[i].item_count > 0)
            return &container->chunks[i];
    }
    return NULL;
}
