#include "nitro/nmcr.h"

#include "nitro/framing.h"

bool cel_nmcr_matches(cel_bytes file) {
    return cel_nitro_matches(file, &cel_nmcr_format);
}

int cel_nmcr_player_count(const cel_nmcr_cell *cell) {
    bool seen[256] = {};
    int count = 0;
    for (size_t i = 0; i < cell->node_count; i++) {
        count += !seen[cell->nodes[i].player];
        seen[cell->nodes[i].player] = true;
    }
    return count;
}

static cel_status read_cell(cel_nitro_reader *reader, const uint8_t *record, uint64_t nodes,
                            cel_nmcr_cell *cell) {
    cell->node_count = cel_load16(record);
    const uint8_t *node;
    CEL_TRY(cel_nitro_take(reader, nodes + cel_load32(record + 4), cell->node_count * 8,
                           "a multi-cell's nodes", &node));
    CEL_NEW_RAW(reader->arena, cell->nodes, cell->node_count, reader->error);
    for (size_t i = 0; i < cell->node_count; i++, node += 8) {
        cell->nodes[i] = (cel_nmcr_node){.sequence = cel_load16(node),
                                         .x = (int16_t)cel_load16(node + 2),
                                         .y = (int16_t)cel_load16(node + 4),
                                         .rule = node[6] & CEL_NODE_RULE,
                                         .player = node[7],
                                         .hidden = !(node[6] & CEL_NODE_VISIBLE),
                                         .spare_bits = node[6] & CEL_NODE_SPARE};
    }
    cell->player_count_error = cel_load16(record + 2) - cel_nmcr_player_count(cell);
    return CEL_OK;
}

cel_status cel_nmcr_read(cel_bytes file, cel_arena *arena, cel_nmcr *nmcr, cel_error *error) {
    *nmcr = (cel_nmcr){};
    cel_nitro_reader reader = {.file = file, arena, error, &nmcr->quirks.framing, &nmcr->notes};
    CEL_TRY(cel_nitro_open(&reader, &cel_nmcr_format));
    cel_cursor body = cel_nitro_body(&reader, 0);
    nmcr->cell_count = cel_take_u16(&body);
    cel_take(&body, 2);
    uint32_t array = cel_take_u32(&body);
    uint32_t nodes = cel_take_u32(&body);
    cel_take(&body, 4);
    uint32_t extension = cel_take_u32(&body);
    CEL_TRY(cel_nitro_cover(&reader, &body, "the multi-cell bank's header"));
    const uint8_t *records;
    CEL_TRY(cel_nitro_take(&reader, array, nmcr->cell_count * 8, "the multi-cell array", &records));
    CEL_NEW(arena, nmcr->cells, nmcr->cell_count, error);
    for (size_t i = 0, total = 0; i < nmcr->cell_count; i++) {
        CEL_TRY(read_cell(&reader, records + 8 * i, nodes, &nmcr->cells[i]));
        total += nmcr->cells[i].node_count;
        if (total > cel_nitro_most_records(file, 8))
            return CEL_FAIL_AT(error, CEL_ERROR_LIMIT, records + 8 * i - file.data,
                               "the multi-cells use far more nodes than the file holds");
    }
    CEL_TRY(cel_nitro_end_first_section(&reader, extension));
    CEL_TRY(cel_nitro_read_labels(&reader, CEL_UEXT_ABSENT, &nmcr->labels, &nmcr->quirks.labels));
    return cel_nitro_close(&reader);
}
