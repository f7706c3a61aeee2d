#include "stage/trace.h"

#include <xxhash.h>

typedef struct blank {
    const cel_transfer *transfers;
    size_t count;
} blank;

typedef struct memory {
    uint32_t start;
    cel_engine_id engine;
    const char *name;
} memory;

static const memory *memory_of(const cel_transfer *transfer) {
    static const memory memories[] = {
        {0x07000400, CEL_ENGINE_SUB, "sub OAM"},
        {0x07000000, CEL_ENGINE_MAIN, "main OAM"},
        {0x068A0000, CEL_ENGINE_SUB, "sub extended palettes"},
        {0x06890000, CEL_ENGINE_MAIN, "main extended palettes"},
        {0x06600000, CEL_ENGINE_SUB, "sub tiles"},
        {0x06400000, CEL_ENGINE_MAIN, "main tiles"},
        {0x05000400, CEL_ENGINE_SUB, "sub palettes"},
        {0, CEL_ENGINE_MAIN, "main palettes"},
    };
    const memory *found = memories;
    while (transfer->destination < found->start)
        found++;
    return found;
}

cel_engine_id cel_transfer_engine(const cel_transfer *transfer) {
    return memory_of(transfer)->engine;
}

static void put_address(cel_writer *text, const char *what, uint32_t address, uint32_t size,
                        const blank *sent) {
    cel_put_format(text, ", %s 0x%08lX", what, (unsigned long)address);
    for (size_t i = 0; i < sent->count; i++) {
        const cel_transfer *transfer = &sent->transfers[i];
        if (address < transfer->destination + transfer->size &&
            transfer->destination < address + size) {
            cel_put_format(text, " by DMA %zu", i);
            return;
        }
    }
}

static void put_entry(cel_trace *trace, cel_engine_id engine, unsigned entry, const blank *sent) {
    const uint16_t *words = cel_runtime_shadow(trace->script->runtime, engine) + entry * 4;
    cel_obj obj = {words[0], words[1], words[2]};
    cel_put_format(&trace->text, "    shadow entry %u = %04X %04X %04X", entry, obj.attr0,
                   obj.attr1, obj.attr2);
    cel_put_format(&trace->text, " (%dx%d, palette %u", cel_obj_width(obj), cel_obj_height(obj),
                   cel_obj_palette(obj));
    if (cel_obj_is_affine(obj))
        cel_put_format(&trace->text, ", matrix %u", cel_attr_get(obj.attr1, CEL_ATTR1_MATRIX));
    cel_put_text(&trace->text, ")");
    bool sub = engine == CEL_ENGINE_SUB;
    uint32_t step = 32u << (cel_machine_load(trace->machine, cel_register(engine, 0), 4) >> 20 & 3);
    int height = cel_obj_height(obj);
    uint32_t size = (uint32_t)(cel_obj_width(obj) * height) * cel_obj_depth(obj) / 8;
    put_address(&trace->text, "OAM", (sub ? 0x07000400 : 0x07000000) + entry * 8, 6, sent);
    put_address(&trace->text, "tiles", (sub ? 0x06600000 : 0x06400000) + cel_obj_tile(obj) * step,
                size, sent);
    int top = obj.attr0 & CEL_ATTR0_Y;
    top -= top >= CEL_DISPLAY_HEIGHT ? 256 : 0;
    int end = top + (height << cel_obj_is_doubled(obj));
    cel_put_format(&trace->text, ", lines %d-%d\n", CEL_MAX(top, 0),
                   CEL_MIN(end, CEL_DISPLAY_HEIGHT) - 1);
}

static void put_actor(cel_trace *trace, size_t actor, const blank *sent) {
    cel_sprite_state state;
    cel_put_format(&trace->text, "  %s: ", trace->names[actor]);
    if (cel_sprite_inspect(trace->script->runtime, trace->script->actors[actor], &state) !=
        CEL_OK) {
        cel_put_text(&trace->text, "removed\n");
        return;
    }
    cel_put_format(&trace->text, "slot %u, %s engine, at (%d, %d), z %d", state.slot,
                   state.engine == CEL_ENGINE_SUB ? "sub" : "main", state.x, state.y, state.z);
    if (state.player.sequence)
        cel_put_format(&trace->text, ", animation frame %u", state.player.frame);
    cel_put_text(&trace->text, state.entry_count ? "\n" : ", no entries\n");
    for (unsigned i = 0; i < state.entry_count; i++)
        put_entry(trace, state.engine, state.first_entry + i, sent);
}

/* Compares the account without its transfers, which differ even when the actor stands still. */
static bool has_changed(cel_trace *trace, size_t actor) {
    size_t start = trace->text.size;
    put_actor(trace, actor, &(blank){});
    if (trace->text.failed)
        return false;
    uint64_t hash = XXH3_64bits(trace->text.data + start, trace->text.size - start);
    bool changed = hash != trace->hashes[actor];
    trace->hashes[actor] = hash;
    trace->text.size = start;
    return changed;
}

void cel_trace_frame(cel_trace *trace, size_t frame, const cel_transfer *transfers, size_t count) {
    cel_put_format(&trace->text, "frame %zu\n", frame);
    for (size_t i = 0; i < count; i++)
        cel_put_format(&trace->text, "  DMA %zu: %lu bytes to 0x%08lX, %s\n", i,
                       (unsigned long)transfers[i].size, (unsigned long)transfers[i].destination,
                       memory_of(&transfers[i])->name);
    if (cel_runtime_pending(trace->script->runtime)) {
        cel_put_text(&trace->text, "  tiles are still on their way, so the last picture stays\n");
        return;
    }
    for (size_t actor = 0; actor < trace->script->actor_count; actor++)
        if (trace->script->actors[actor].id && has_changed(trace, actor))
            put_actor(trace, actor, &(blank){transfers, count});
}
