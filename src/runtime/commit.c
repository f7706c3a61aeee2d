/* From the sprite list to a packed shadow OAM that waits for the vertical blank. */
#include "runtime/build.h"
#include "runtime/palettes.h"
#include "runtime/tiles.h"
#include "runtime/upload.h"

static cel_status find_tiles(cel_runtime *runtime, cel_display *display, cel_draft *draft) {
    cel_tile_memory *tiles = &display->tiles;
    cel_block *blocks = tiles->blocks;
    for (unsigned i = 0; i < tiles->block_count; i++)
        blocks[i].seen = false;
    for (cel_draft_entry *entry = &draft->entries[display->first_entry],
                         *end = &draft->entries[draft->next_entry];
         entry < end; entry++) {
        if (entry->block == CEL_NO_BLOCK)
            entry->block = cel_tiles_stream(runtime, tiles, entry->cell);
        blocks[entry->block].seen = true;
    }
    return cel_tiles_settle(runtime, tiles);
}

static void note_change(cel_display *display, unsigned first_entry, unsigned end_entry) {
    if (first_entry >= end_entry)
        return;
    display->send_first = CEL_MIN(display->send_first, first_entry);
    display->send_end = CEL_MAX(display->send_end, end_entry);
}

static void publish_entries(cel_display *display, const cel_draft *draft, unsigned end) {
    const cel_block *blocks = display->tiles.blocks;
    unsigned first_changed = end, last_changed = 0;
    for (unsigned i = display->first_entry; i < end; i++) {
        const cel_draft_entry *entry = &draft->entries[i];
        cel_oam_entry *shadow = &display->shadow.entries[i];
        uint16_t attr2 = (uint16_t)(entry->attr2 + blocks[entry->block].first);
        if (shadow->attr01 == entry->attr01 && shadow->attr2 == attr2)
            continue;
        shadow->attr01 = entry->attr01;
        shadow->attr2 = attr2;
        first_changed = CEL_MIN(first_changed, i);
        last_changed = i + 1;
    }
    note_change(display, first_changed, last_changed);

    unsigned old_end = display->first_entry + display->usage.entries;
    for (unsigned i = end; i < old_end; i++)
        display->shadow.entries[i].attr01 = CEL_ATTR0_DOUBLE;
    note_change(display, end, old_end);
}

static void publish_matrices(cel_display *display, const cel_draft *draft) {
    for (unsigned i = draft->first_matrix; i < draft->next_matrix; i++) {
        cel_oam_entry *group = &display->shadow.entries[i * 4];
        cel_matrix m = draft->matrices[i];
        if (group[0].matrix == m.pa && group[1].matrix == m.pb && group[2].matrix == m.pc &&
            group[3].matrix == m.pd)
            continue;
        group[0].matrix = m.pa;
        group[1].matrix = m.pb;
        group[2].matrix = m.pc;
        group[3].matrix = m.pd;
        note_change(display, i * 4, i * 4 + 4);
    }
}

static void publish(cel_display *display, const cel_draft *draft) {
    unsigned end = draft->next_entry;
    publish_entries(display, draft, end);
    publish_matrices(display, draft);
    display->usage = (cel_engine_usage){.entries = end - display->first_entry,
                                        .matrices = draft->next_matrix - draft->first_matrix,
                                        .dropped = draft->dropped};
}

cel_status cel_runtime_commit(cel_runtime *runtime) {
    /* On the stack, which on the ARM9 is the one memory without wait states. */
    cel_draft drafts[2];
    unsigned count = runtime->display_count;
    CEL_TRY(cel_draft_build(runtime, drafts));
    cel_runtime_set_ready(runtime, false);
    for (unsigned i = 0; i < count; i++)
        CEL_TRY(find_tiles(runtime, &runtime->displays[i], &drafts[i]));
    for (unsigned i = 0; i < count; i++) {
        cel_tiles_commit(&runtime->displays[i].tiles);
        cel_palettes_commit(&runtime->displays[i].palettes);
    }
    if (!cel_swap_fits(runtime, runtime->options.budget))
        return cel_runtime_short_of(runtime, CEL_SHORT_OF_TIME);
    for (unsigned i = 0; i < count; i++)
        publish(&runtime->displays[i], &drafts[i]);
    cel_runtime_set_ready(runtime, true);
    return CEL_OK;
}
