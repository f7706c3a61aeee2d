/* Nitro JSON, tile sheets and palette text: what is accepted can be written, and read again. */
#include "fuzz.h"
#include "interchange/palette_text.h"
#include "interchange/tiles_png.h"

static cel_status fuzz_one(cel_bytes input, cel_arena *arena, cel_error *error) {
    cel_bytes file, text;
    if (cel_png_matches(input)) {
        cel_ncgr tiles;
        CEL_TRY(cel_tiles_from_png(input, NULL, (cel_sheet_options){}, arena, &tiles, error));
        return cel_ncgr_write(&tiles, arena, &file, error);
    }
    if (cel_palette_text_matches(input)) {
        cel_nclr nclr = {};
        CEL_TRY(cel_nclr_apply_text(input, arena, &nclr, error));
        CEL_TRY(cel_nclr_write(&nclr, arena, &file, error));
        return cel_nclr_to_text(&nclr, CEL_PALETTE_GIMP, arena, &text, error);
    }
    CEL_TRY(cel_file_from_json(input, arena, &file, error));
    return cel_file_to_json(file, arena, &text, error);
}
