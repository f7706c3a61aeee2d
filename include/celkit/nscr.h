/* NSCR: tile maps of backgrounds. See <celkit/nitro.h> for the conventions. */
#ifndef CELKIT_NSCR_H
#define CELKIT_NSCR_H

#include <celkit/nitro.h>

CEL_BEGIN_DECLS

/* Fields of an entry, for cel_attr_get and cel_attr_set of <celkit/obj.h>. */
enum {
    CEL_NSCR_TILE = 0x03FF,
    CEL_NSCR_FLIP_X = 0x0400,
    CEL_NSCR_FLIP_Y = 0x0800,
    CEL_NSCR_PALETTE = 0xF000,
};

typedef enum cel_nscr_colors {
    CEL_NSCR_16X16,
    CEL_NSCR_256,
    CEL_NSCR_16X256,
} cel_nscr_colors;

typedef enum cel_nscr_kind {
    CEL_NSCR_TEXT,
    CEL_NSCR_AFFINE, /* an entry is only a tile number, below 256 */
    CEL_NSCR_EXTENDED_AFFINE,
} cel_nscr_kind;

typedef struct cel_nscr {
    uint16_t *entries;      /* width * height, in plain rows however they are stored */
    uint16_t width, height; /* in tiles, at most 8191 */
    cel_nscr_colors colors;
    cel_nscr_kind kind;
    struct {
        cel_nitro_framing framing;
        bool
            stored_in_rows; /* a text map is written in rows, not in blocks; never set on reading */
        uint8_t spare_width, spare_height; /* pixels past the last whole tile */
        uint32_t missing_entries;          /* how many the data lacks at its end; they read as 0 */
        int32_t data_length_error;         /* stored minus true */
    } quirks;
    const cel_note *notes;
} cel_nscr;

CEL_API bool cel_nscr_matches(cel_bytes file);
CEL_API cel_status cel_nscr_read(cel_bytes file, cel_arena *arena, cel_nscr *nscr,
                                 cel_error *error);
CEL_API cel_status cel_nscr_write(const cel_nscr *nscr, cel_arena *arena, cel_bytes *file,
                                  cel_error *error);

CEL_END_DECLS

#endif
