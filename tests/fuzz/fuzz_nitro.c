/* The graphics formats: what is read can be described, written, and taken through its open form. */
#include "fuzz.h"
#include "interchange/tiles_png.h"
#include "source/inspect.h"

#include <celkit/text.h>

static cel_status through_json(cel_bytes input, bool exact, cel_arena *arena, cel_error *error) {
    cel_bytes text, file;
    CEL_TRY(cel_file_to_json(input, arena, &text, error));
    cel_status status = cel_file_from_json(text, arena, &file, error);
    FUZZ_REQUIRE(status == CEL_ERROR_MEMORY ||
                 (status == CEL_OK && (!exact || cel_bytes_equal(file, input))));
    return status;
}

static cel_status fuzz_one(cel_bytes input, cel_arena *arena, cel_error *error) {
    cel_packing packing;
    cel_kind kind = cel_recognize(input, &packing);
    if (kind > CEL_KIND_SCREEN || packing.stream.data != input.data || packing.method)
        kind = CEL_KIND_CELLS;
    cel_json_writer json = cel_json_writer_in(arena, CEL_JSON_OUTLINE);
    const cel_note *notes;
    cel_bytes output;
    cel_json_begin_object(&json, NULL, CEL_JSON_BLOCK);
    CEL_TRY(cel_inspect(kind, input, &json, arena, &notes, error));
    CEL_TRY(cel_json_finish(&json, &output, error));
    CEL_TRY(cel_inspect(kind, input, NULL, arena, &notes, error));
    while (notes && notes->text != cel_rewrite_note)
        notes = notes->next;
    if (kind == CEL_KIND_TILES) {
        cel_ncgr tiles;
        CEL_TRY(cel_ncgr_read(input, arena, &tiles, error));
        CEL_TRY(cel_tiles_to_png(&tiles, NULL, 4, arena, &output, error));
        return cel_tiles_from_png(output, NULL, (cel_sheet_options){}, arena, &tiles, error);
    }
    if (kind == CEL_KIND_PALETTE) {
        cel_nclr palette;
        uint16_t colors[CEL_NCLR_MOST_COLORS];
        CEL_TRY(cel_nclr_read(input, arena, &palette, error));
        size_t count = cel_nclr_resolve(&palette, colors);
        FUZZ_REQUIRE(count == 0 || palette.colors[cel_nclr_stored_index(&palette, count - 1)] ==
                                       colors[count - 1]);
        return cel_nclr_to_text(&palette, CEL_PALETTE_JASC, arena, &output, error);
    }
    return kind == CEL_KIND_SCREEN ? CEL_OK : through_json(input, !notes, arena, error);
}
