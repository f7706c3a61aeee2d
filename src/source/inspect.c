#include "source/inspect.h"

#include "base/text.h"
#include "interchange/ff9_inspect.h"
#include "source/reference.h"
#include "source/state.h"

static cel_status inspect_bundle(cel_bytes, cel_json_writer *, cel_arena *arena,
                                 const cel_note **notes, cel_error *error) {
    return cel_note_add(
        arena, notes, 0, false,
        "the format is unknown; celkit sees only the Nitro files that it finds inside", error);
}

static cel_inspector *const inspectors[CEL_KIND_FOLDER + 1] = {
    [CEL_KIND_CELLS] = cel_ncer_inspect,      [CEL_KIND_TILES] = cel_ncgr_inspect,
    [CEL_KIND_PALETTE] = cel_nclr_inspect,    [CEL_KIND_ANIMATION] = cel_nanr_inspect,
    [CEL_KIND_MULTICELLS] = cel_nmcr_inspect, [CEL_KIND_MULTICELL_ANIMATION] = cel_nanr_inspect,
    [CEL_KIND_SCREEN] = cel_nscr_inspect,     [CEL_KIND_NARC] = cel_narc_inspect,
    [CEL_KIND_ROM] = cel_rom_inspect,         [CEL_KIND_TIM] = cel_tim_inspect,
    [CEL_KIND_SCENE] = cel_scene_inspect,     [CEL_KIND_GEOMETRY] = cel_scene_inspect,
    [CEL_KIND_FF9_IMAGE] = cel_disc_inspect,  [CEL_KIND_DISC] = cel_disc_inspect,
    [CEL_KIND_BUNDLE] = inspect_bundle,
};

cel_status cel_refuse_unknown(cel_bytes content, cel_error *error) {
    if (content.size == 0)
        return CEL_CORRUPT(error, 0, "the file is empty");
    return CEL_FAIL_AT(error, CEL_ERROR_UNSUPPORTED, 0,
                       "this is no file that celkit knows; if it is damaged, give its --type");
}

cel_status cel_inspect(cel_kind kind, cel_bytes content, cel_json_writer *json, cel_arena *arena,
                       const cel_note **notes, cel_error *error) {
    *notes = NULL;
    if (kind == CEL_KIND_UNKNOWN)
        return cel_refuse_unknown(content, error);
    return inspectors[kind] ? inspectors[kind](content, json, arena, notes, error) : CEL_OK;
}

static void put_kind(cel_json_writer *json, cel_kind kind, cel_method method, size_t size) {
    cel_json_put_text(json, "type", cel_kind_name(kind));
    if (kind != CEL_KIND_FOLDER)
        cel_json_put_int(json, "size", (int64_t)size);
    if (method != CEL_METHOD_NONE)
        cel_json_put_text(json, "compression", cel_method_name(method));
}

static cel_status list_children(const cel_input *input, cel_json_writer *json, cel_arena *arena,
                                cel_error *error) {
    const cel_container *container = cel_container_of(input->kind);
    cel_children children;
    CEL_TRY(container->list(input->content, arena, &children, error));
    cel_json_put_int(json, "member_count", (int64_t)children.count);
    cel_json_begin_array(json, "members", CEL_JSON_BLOCK);
    uint64_t total = 0;
    for (size_t i = 0; i < children.count; i++) {
        const cel_child *child = &children.items[i];
        CEL_TRY(cel_check_expansion(total += child->data.size, input->content.size, error));
        const char *name = child->path          ? cel_reference_escape(arena, child->path)
                           : container->by_path ? cel_format(arena, "@%zu", i)
                                                : "";
        CEL_NEED(name, error);
        cel_packing packing = {};
        cel_kind kind = child->kind ? child->kind : cel_recognize(child->data, &packing);
        cel_json_begin_object(json, NULL, CEL_JSON_LINE);
        if (name[0])
            cel_json_put_text(json, "name", name);
        if (container->gather)
            cel_json_put_text(json, "type", cel_kind_name(kind));
        else
            put_kind(json, kind, child->method ? child->method : packing.method, child->data.size);
        if (child->data.size > 0)
            cel_json_put_int(json, "offset", child->data.data - input->content.data);
        cel_json_end(json);
    }
    cel_json_end(json);
    return CEL_OK;
}

/* The files that celkit knows, at any depth. */
static cel_status list_folder(const char *path, cel_json_writer *json, cel_arena *arena,
                              cel_error *error) {
    cel_source source;
    cel_status status = cel_source_open(path, NULL, arena, &source, error);
    cel_json_begin_array(json, "members", CEL_JSON_BLOCK);
    for (size_t i = 0; status == CEL_OK && i < source.member_count; i++) {
        const cel_member *member = &source.members[i];
        const cel_place *place = &source.state->places.items[i];
        if (!place->path || member->kind == CEL_KIND_UNKNOWN || member->kind == CEL_KIND_FOLDER)
            continue;
        cel_json_begin_object(json, NULL, CEL_JSON_LINE);
        cel_json_put_text(json, "name", member->reference);
        put_kind(json, member->kind, member->method, place->size);
        cel_json_end(json);
    }
    cel_json_end(json);
    cel_source_close(&source);
    return status;
}

static void put_notes(cel_json_writer *json, const cel_note *notes) {
    cel_json_begin_array(json, "notes", CEL_JSON_BLOCK);
    for (; notes; notes = notes->next) {
        cel_json_begin_object(json, NULL, CEL_JSON_LINE);
        cel_json_put_int(json, "offset", (int64_t)notes->offset);
        cel_json_put_bool_if(json, "lost_data", notes->lost_data, false);
        cel_json_put_text(json, "text", notes->text);
        cel_json_end(json);
    }
    cel_json_end(json);
}

cel_status cel_describe(const char *path, const cel_input *input, cel_json_writer *json,
                        cel_arena *arena, const cel_note **notes, cel_error *error) {
    const cel_packing *packing = &input->packing;
    *notes = NULL;
    put_kind(json, input->kind, packing->method, input->content.size);
    if (packing->method != CEL_METHOD_NONE)
        cel_json_put_int(json, "compressed_size", (int64_t)packing->stream.size);
    if (packing->wrapper.size > 0)
        cel_json_put_hex(json, "wrapper", packing->wrapper);
    if (input->kind == CEL_KIND_FOLDER)
        return list_folder(path, json, arena, error);
    if (input->kind != CEL_KIND_UNKNOWN || packing->method == CEL_METHOD_NONE)
        CEL_TRY(cel_inspect(input->kind, input->content, json, arena, notes, error));
    if (cel_container_of(input->kind))
        CEL_TRY(list_children(input, json, arena, error));
    put_notes(json, *notes);
    return CEL_OK;
}
