#include "nitro/framing_write.h"
#include "nitro/scramble.h"

cel_status cel_ncgr_write(const cel_ncgr *ncgr, cel_arena *arena, cel_bytes *file,
                          cel_error *error) {
    cel_nitro_writer writer = cel_nitro_begin(&cel_ncgr_format, &ncgr->quirks.framing, arena);
    cel_writer *out = &writer.out;
    cel_writer_reserve(out, ncgr->data.size + 0x40);
    cel_put_u16(out, ncgr->height || ncgr->quirks.zero_shape ? ncgr->height : UINT16_MAX);
    cel_put_u16(out, ncgr->width || ncgr->quirks.zero_shape ? ncgr->width : UINT16_MAX);
    cel_put_u16(out, ncgr->depth == 8 ? 4 : 3);
    cel_put_u16(out, ncgr->quirks.depth_high);
    cel_put_u32(out, ncgr->mapping_word);
    cel_put_u32(out, ncgr->quirks.layout_bits | ncgr->linear | (uint32_t)ncgr->for_transfer << 8);
    cel_put_u32(out, ncgr->data.size + (uint32_t)ncgr->quirks.data_length_error);
    cel_put_u32(out, 0x18);
    cel_put_bytes(out, ncgr->data);
    if (ncgr->scramble != CEL_SCRAMBLE_NONE && !out->failed)
        cel_scramble_apply(out->data + out->size - ncgr->data.size, ncgr->data.size, ncgr->scramble,
                           ncgr->key);
    if (ncgr->has_position) {
        cel_nitro_next_section(&writer, "SOPC");
        cel_put_u16(out, ncgr->position.x);
        cel_put_u16(out, ncgr->position.y);
        cel_put_u16(out, ncgr->position.width);
        cel_put_u16(out, ncgr->position.height);
    }
    return cel_nitro_finish(&writer, file, error);
}
