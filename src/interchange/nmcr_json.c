#include "interchange/nitro_json.h"
#include "interchange/quirks_json.h"
#include "nitro/nmcr.h"

#define RULE_NAMES "restart|continue|pause"

static const cel_quirk quirks[] = {
    CEL_QUIRK(cel_nmcr, framing, FRAMING),
    CEL_QUIRK(cel_nmcr, labels, LABELS),
    {},
};

static void put_node(cel_json_writer *json, const cel_nmcr_node *node, size_t position, bool full) {
    cel_json_begin_object(json, NULL, CEL_JSON_LINE);
    cel_json_put_int(json, "sequence", node->sequence);
    cel_json_put_int(json, "x", node->x);
    cel_json_put_int(json, "y", node->y);
    if (node->rule > CEL_NMCR_PAUSE)
        cel_json_put_int(json, "rule", node->rule);
    else if (full || node->rule != CEL_NMCR_RESTART)
        cel_json_put_choice(json, "rule", RULE_NAMES, node->rule);
    if (full || node->player != position)
        cel_json_put_int(json, "player", node->player);
    cel_json_put_bool_if(json, "hidden", node->hidden, full);
    cel_json_put_int_if(json, "spare_bits", node->spare_bits, false);
    cel_json_end(json);
}

void cel_nmcr_put_json(cel_json_writer *json, const cel_nmcr *nmcr, cel_detail detail) {
    cel_json_begin_array(json, "multicells", CEL_JSON_BLOCK);
    for (size_t i = 0; i < nmcr->cell_count; i++) {
        const cel_nmcr_cell *cell = &nmcr->cells[i];
        /* Players go unnamed only where all are in order, so that adding a node cannot clash. */
        bool in_order = true;
        for (size_t j = 0; j < cell->node_count; j++)
            in_order &= cell->nodes[j].player == j;
        cel_json_begin_object(json, NULL, CEL_JSON_BLOCK);
        cel_json_put_int_if(json, "player_count_error", cell->player_count_error, false);
        cel_json_begin_array(json, "nodes", CEL_JSON_BLOCK);
        for (size_t j = 0; j < cell->node_count; j++)
            put_node(json, &cell->nodes[j], in_order ? j : SIZE_MAX, detail == CEL_DETAIL_FULL);
        cel_json_end(json);
        cel_json_end(json);
    }
    cel_json_end(json);
    cel_labels_put_json(json, &nmcr->labels);
    cel_quirks_put_json(json, quirks, nmcr);
}

static void get_node(const cel_json *value, cel_nmcr_node *node) {
    value = cel_json_object(value, "sequence|x|y|rule|player|hidden|spare_bits");
    node->sequence = (uint16_t)cel_json_int(cel_json_need(value, "sequence"), 0, UINT16_MAX, 0);
    node->x = (int16_t)cel_json_int_at(value, "x", INT16_MIN, INT16_MAX);
    node->y = (int16_t)cel_json_int_at(value, "y", INT16_MIN, INT16_MAX);
    const cel_json *rule = cel_json_find(value, "rule");
    node->rule = (uint8_t)(rule && rule->type == CEL_JSON_NUMBER
                               ? cel_json_int(rule, 0, CEL_NODE_RULE, 0)
                               : cel_json_choice(rule, RULE_NAMES, CEL_NMCR_RESTART));
    node->player = (uint8_t)cel_json_int_at(value, "player", 0, UINT8_MAX);
    node->hidden = cel_json_bool_at(value, "hidden");
    node->spare_bits = (uint8_t)cel_json_int_at(value, "spare_bits", 0, UINT8_MAX);
    if (node->spare_bits & ~CEL_NODE_SPARE)
        cel_json_fail(cel_json_find(value, "spare_bits"), "only bits 4, 6 and 7 are spare");
}

/* A node that names no player gets the lowest one that is free. */
static void assign_players(const cel_json *nodes, cel_nmcr_cell *cell) {
    bool taken[UINT8_MAX + 1] = {};
    for (size_t i = 0; i < cell->node_count; i++)
        taken[cell->nodes[i].player] |= cel_json_find(&nodes->items[i], "player") != NULL;
    for (size_t i = 0, player = 0; i < cell->node_count; i++) {
        if (cel_json_find(&nodes->items[i], "player"))
            continue;
        while (player <= UINT8_MAX && taken[player])
            player++;
        if (player > UINT8_MAX)
            cel_json_fail(&nodes->items[i], "all 256 players are taken; name one to share");
        cell->nodes[i].player = (uint8_t)player++;
    }
}

cel_status cel_nmcr_get_json(const cel_json *root, cel_arena *arena, cel_nmcr *nmcr,
                             cel_error *error) {
    *nmcr = (cel_nmcr){};
    cel_json_object(root, "format|type|multicells|labels|quirks");
    const cel_json *cells = cel_json_need(root, "multicells");
    nmcr->cell_count = cel_json_array(cells, 0, UINT16_MAX);
    CEL_NEW(arena, nmcr->cells, nmcr->cell_count, error);
    for (size_t i = 0; i < nmcr->cell_count; i++) {
        cel_nmcr_cell *cell = &nmcr->cells[i];
        const cel_json *value = cel_json_object(&cells->items[i], "nodes|player_count_error");
        const cel_json *nodes = cel_json_need(value, "nodes");
        cell->player_count_error = cel_json_int_at(value, "player_count_error", -256, UINT16_MAX);
        cell->node_count = cel_json_array(nodes, 0, UINT16_MAX);
        CEL_NEW(arena, cell->nodes, cell->node_count, error);
        for (size_t j = 0; j < cell->node_count; j++)
            get_node(&nodes->items[j], &cell->nodes[j]);
        assign_players(nodes, cell);
    }
    CEL_TRY(cel_labels_get_json(root, arena, &nmcr->labels, error));
    cel_quirks_get_json(root, quirks, nmcr);
    return cel_json_status(root);
}
