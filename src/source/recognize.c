#include "source/recognize.h"

#include "base/text.h"
#include "compress/decode.h"
#include "os/path.h"
#include "source/bundle.h"
#include "source/container_ff9.h"

#include <celkit/nanr.h>
#include <celkit/narc.h>
#include <celkit/ncer.h>
#include <celkit/ncgr.h>
#include <celkit/nclr.h>
#include <celkit/nmcr.h>
#include <celkit/nscr.h>
#include <celkit/rom.h>

enum {
    HEAD_BYTES = 32,
};

static const struct {
    const char *name;
    bool (*matches)(cel_bytes head);
} kinds[] = {
    [CEL_KIND_UNKNOWN] = {"unknown"},
    [CEL_KIND_CELLS] = {"ncer", cel_ncer_matches},
    [CEL_KIND_TILES] = {"ncgr", cel_ncgr_matches},
    [CEL_KIND_PALETTE] = {"nclr", cel_nclr_matches},
    [CEL_KIND_ANIMATION] = {"nanr", cel_nanr_matches},
    [CEL_KIND_MULTICELLS] = {"nmcr", cel_nmcr_matches},
    [CEL_KIND_MULTICELL_ANIMATION] = {"nmar", cel_nmar_matches},
    [CEL_KIND_SCREEN] = {"nscr", cel_nscr_matches},
    [CEL_KIND_NARC] = {"narc", cel_narc_matches},
    [CEL_KIND_ROM] = {"rom"},
    [CEL_KIND_TIM] = {"tim"},
    [CEL_KIND_SCENE] = {"scene"},
    [CEL_KIND_GEOMETRY] = {"geometry"},
    [CEL_KIND_FF9_IMAGE] = {"img"},
    [CEL_KIND_DISC] = {"disc"},
    [CEL_KIND_BUNDLE] = {"bundle"},
    [CEL_KIND_FOLDER] = {"folder"},
};

const char *cel_kind_name(cel_kind kind) {
    return kinds[(size_t)kind < CEL_COUNT_OF(kinds) ? kind : CEL_KIND_UNKNOWN].name;
}

cel_status cel_kind_named(const char *path, cel_arena *arena, cel_kind *kind, cel_error *error) {
    if (cel_path_has_extension(path, "lz"))
        CEL_NEED(path = cel_copy_text(arena, path, cel_path_stem_length(path)), error);
    *kind = cel_path_has_extension(path, "ncbr")   ? CEL_KIND_TILES
            : cel_path_has_extension(path, "ncpr") ? CEL_KIND_PALETTE
            : cel_path_has_extension(path, "0c")   ? CEL_KIND_GEOMETRY
                                                   : CEL_KIND_UNKNOWN;
    for (cel_kind named = CEL_KIND_CELLS; named <= CEL_KIND_GEOMETRY; named++)
        if (cel_path_has_extension(path, cel_kind_name(named)))
            *kind = named;
    return CEL_OK;
}

cel_kind cel_nitro_kind(cel_bytes head) {
    /* Backwards, since what matches an NMAR matches an NANR too. */
    for (cel_kind kind = CEL_KIND_NARC; kind >= CEL_KIND_CELLS; kind--) {
        if (kinds[kind].matches(head))
            return kind;
    }
    return CEL_KIND_UNKNOWN;
}

cel_kind cel_packed_kind(cel_packing packing) {
    uint8_t head[HEAD_BYTES];
    size_t size = CEL_MIN(sizeof head, packing.content_size);
    if (cel_unpack_into(&packing, head, size, NULL) != CEL_OK)
        return CEL_KIND_UNKNOWN;
    return cel_nitro_kind((cel_bytes){head, size});
}

static cel_kind packed_kind(cel_bytes file, cel_packing *packing) {
    /* A stream that was cut short fails the guess, yet should be reported for what it was. */
    if (!cel_packing_guess(file, packing) && cel_packing_read(file, packing, NULL) != CEL_OK)
        return CEL_KIND_UNKNOWN;
    return cel_packed_kind(*packing);
}

/* The file must fill the rest, or this would be the first member of some unknown archive. */
static cel_kind wrapped_kind(cel_bytes file, cel_packing *packing) {
    for (size_t at = 4; at <= CEL_LONGEST_WRAPPER && at + HEAD_BYTES <= file.size; at += 4) {
        cel_bytes rest = {file.data + at, file.size - at};
        if (rest.size - cel_load32(rest.data + 8) < 4 && cel_nitro_kind(rest)) {
            *packing = (cel_packing){CEL_METHOD_NONE, rest.size, {file.data, at}, rest, {}};
            return cel_nitro_kind(rest);
        }
    }
    return CEL_KIND_UNKNOWN;
}

/* Whether what looks like one file is only the first of several. */
static bool has_followers(cel_bytes file, cel_kind kind, const cel_packing *packing) {
    if (kind == CEL_KIND_UNKNOWN || kind == CEL_KIND_ROM || file.size < CEL_BUNDLE_LEAST_BYTES)
        return false;
    if (packing->method == CEL_METHOD_NONE)
        return cel_bundle_continues(file, CEL_MAX(cel_load32(file.data + 8), HEAD_BYTES));
    /* The members of a packed archive show among its literals. */
    return kind != CEL_KIND_NARC && cel_bundle_continues(file, packing->wrapper.size + HEAD_BYTES);
}

cel_kind cel_recognize(cel_bytes file, cel_packing *packing) {
    cel_packing plain = {.content_size = file.size, .stream = file}, found = plain;
    cel_kind kind = cel_nitro_kind(file);
    if (!kind && cel_rom_matches(file))
        kind = CEL_KIND_ROM;
    if (!kind && !(kind = packed_kind(file, &found)))
        found = plain;
    if (has_followers(file, kind, &found)) {
        kind = CEL_KIND_BUNDLE;
        found = plain;
    }
    if (!kind)
        kind = wrapped_kind(file, &found);
    if (!kind)
        kind = cel_recognize_ff9(file);
    if (packing)
        *packing = found;
    return kind;
}

cel_status cel_unwrap(cel_bytes file, cel_arena *arena, cel_input *input, cel_error *error) {
    input->kind = cel_recognize(file, &input->packing);
    input->content = input->packing.stream;
    if (input->packing.method != CEL_METHOD_NONE)
        return cel_unpack(&input->packing, arena, &input->content, error);
    cel_packing packing;
    if (input->kind || !cel_packing_guess(file, &packing))
        return CEL_OK;
    /* With no magic number to go by, only a stream that unpacks cleanly counts as one. */
    cel_bytes content;
    cel_status status = cel_unpack(&packing, arena, &content, error);
    if (status == CEL_OK && cel_packing_fits(&packing)) {
        input->packing = packing;
        input->content = content;
    }
    return status == CEL_ERROR_MEMORY ? status : CEL_OK;
}

cel_status cel_unwrap_member(cel_bytes stored, cel_method marked, cel_arena *arena,
                             cel_input *input, cel_error *error) {
    if (marked != CEL_METHOD_BACKWARD_LZ)
        return cel_unwrap(stored, arena, input, error);
    input->kind = CEL_KIND_UNKNOWN;
    CEL_TRY(cel_packing_read_backward(stored, &input->packing, error));
    return cel_unpack(&input->packing, arena, &input->content, error);
}
