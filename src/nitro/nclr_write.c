#include "nitro/framing_write.h"

#include <celkit/nclr.h>

cel_status cel_nclr_write(const cel_nclr *nclr, cel_arena *arena, cel_bytes *file,
                          cel_error *error) {
    CEL_TRY(cel_nitro_check_count(nclr->slot_count, "palette slots", error));
    cel_nitro_writer writer = cel_nitro_begin(
        nclr->quirks.early_tag ? &cel_ncpr_format : &cel_nclr_format, &nclr->quirks.framing, arena);
    cel_writer *out = &writer.out;
    size_t size = nclr->color_count * 2;
    size_t stated = nclr->quirks.length_from ? nclr->quirks.length_from - size : size;
    cel_put_u16(out, nclr->depth == 8 ? 4 : 3);
    cel_put_u16(out, nclr->quirks.depth_high);
    cel_put_u32(out, nclr->extended);
    cel_put_u32(out, stated + (uint32_t)nclr->quirks.data_length_error);
    cel_put_u32(out, 0x10);
    uint8_t *colors = cel_put_space(out, size);
    for (size_t i = 0; colors && i < size / 2; i++)
        cel_store16(colors + 2 * i, nclr->colors[i]);
    if (nclr->has_slots) {
        cel_nitro_next_section(&writer, "PMCP");
        cel_put_u16(out, nclr->slot_count);
        cel_put_u16(out, CEL_NITRO_FILLER);
        cel_put_u32(out, 8);
        for (size_t i = 0; i < nclr->slot_count; i++)
            cel_put_u16(out, nclr->slots[i]);
    }
    return cel_nitro_finish(&writer, file, error);
}
