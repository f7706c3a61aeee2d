#include "nitro/framing_write.h"
#include "nitro/nmcr.h"

enum {
    HEADER_SIZE = 0x14,
    EXTENSION_FIELD = 0x10,
};

static void put_node(cel_writer *out, const cel_nmcr_node *node) {
    cel_put_u16(out, node->sequence);
    cel_put_u16(out, (uint16_t)node->x);
    cel_put_u16(out, (uint16_t)node->y);
    cel_put_u8(out, (uint8_t)((node->rule & CEL_NODE_RULE) | (node->spare_bits & CEL_NODE_SPARE) |
                              (node->hidden ? 0 : CEL_NODE_VISIBLE)));
    cel_put_u8(out, node->player);
}

cel_status cel_nmcr_write(const cel_nmcr *nmcr, cel_arena *arena, cel_bytes *file,
                          cel_error *error) {
    CEL_TRY(cel_nitro_check_count(nmcr->cell_count, "multi-cells", error));
    cel_nitro_writer writer = cel_nitro_begin(&cel_nmcr_format, &nmcr->quirks.framing, arena);
    cel_writer *out = &writer.out;
    cel_put_u16(out, nmcr->cell_count);
    cel_put_u16(out, CEL_NITRO_FILLER);
    cel_put_u32(out, HEADER_SIZE);
    cel_put_u32(out, HEADER_SIZE + 8 * nmcr->cell_count);
    cel_put_fill(out, 0, 8);
    for (size_t i = 0, offset = 0; i < nmcr->cell_count; i++) {
        const cel_nmcr_cell *cell = &nmcr->cells[i];
        CEL_TRY(cel_nitro_check_count(cell->node_count, "nodes in one multi-cell", error));
        cel_put_u16(out, cell->node_count);
        cel_put_u16(out,
                    (uint32_t)cel_nmcr_player_count(cell) + (uint32_t)cell->player_count_error);
        cel_put_u32(out, offset);
        offset += 8 * cell->node_count;
    }
    for (size_t i = 0; i < nmcr->cell_count; i++)
        for (size_t j = 0; j < nmcr->cells[i].node_count; j++)
            put_node(out, &nmcr->cells[i].nodes[j]);
    if (nmcr->quirks.framing.extension_at_tail)
        cel_nitro_point_here(&writer, EXTENSION_FIELD);
    cel_nitro_put_labels(&writer, CEL_UEXT_ABSENT, &nmcr->labels, &nmcr->quirks.labels);
    return cel_nitro_finish(&writer, file, error);
}
