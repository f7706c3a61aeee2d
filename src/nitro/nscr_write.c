#include "nitro/framing_write.h"
#include "nitro/nscr.h"

static cel_status check_map(const cel_nscr *nscr, cel_error *error) {
    if (nscr->width > UINT16_MAX / 8 || nscr->height > UINT16_MAX / 8)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "a map of %ux%u tiles is past the format's 8191",
                        nscr->width, nscr->height);
    size_t count = nscr->kind == CEL_NSCR_AFFINE ? (size_t)nscr->width * nscr->height : 0;
    for (size_t i = 0; i < count; i++)
        if (nscr->entries[i] > UINT8_MAX)
            return CEL_FAIL(error, CEL_ERROR_REFUSED,
                            "an affine map holds only tile numbers below 256, without flips or "
                            "palettes, but entry %zu is 0x%04X",
                            i, nscr->entries[i]);
    return CEL_OK;
}

static void store_run(const uint16_t *restrict entries, size_t count, size_t entry_size,
                      uint8_t *restrict stored) {
    for (size_t i = 0; entry_size == 1 && i < count; i++)
        stored[i] = (uint8_t)entries[i];
    for (size_t i = 0; entry_size == 2 && i < count; i++)
        cel_store16(stored + 2 * i, entries[i]);
}

static void store_entries(const cel_nscr *nscr, uint8_t *stored) {
    size_t entry_size = cel_nscr_entry_size(nscr);
    for (size_t y = 0; y < nscr->height; y++)
        for (size_t x = 0; x < nscr->width; x += CEL_NSCR_BLOCK)
            store_run(nscr->entries + y * nscr->width + x, CEL_MIN(nscr->width - x, CEL_NSCR_BLOCK),
                      entry_size, stored + cel_nscr_run_position(nscr, x, y) * entry_size);
}

cel_status cel_nscr_write(const cel_nscr *nscr, cel_arena *arena, cel_bytes *file,
                          cel_error *error) {
    CEL_TRY(check_map(nscr, error));
    cel_nitro_writer writer = cel_nitro_begin(&cel_nscr_format, &nscr->quirks.framing, arena);
    cel_writer *out = &writer.out;
    cel_put_u16(out, nscr->width * 8u + nscr->quirks.spare_width);
    cel_put_u16(out, nscr->height * 8u + nscr->quirks.spare_height);
    cel_put_u16(out, nscr->colors);
    cel_put_u16(out, nscr->kind);
    cel_put_u32(out, 0);
    size_t size = (size_t)nscr->width * nscr->height * cel_nscr_entry_size(nscr);
    uint8_t *stored = cel_put_space(out, size);
    CEL_NEED(stored, error);
    store_entries(nscr, stored);

    /* Entries that the file lacked stay out of it until one of them is drawn on. */
    size_t missing = CEL_MIN(nscr->quirks.missing_entries * cel_nscr_entry_size(nscr), size);
    for (size_t i = 1; i <= missing; i++)
        missing = stored[size - i] ? 0 : missing;
    out->size -= missing;
    cel_patch_u32(out, CEL_NITRO_BODY + 8,
                  size - missing + (uint32_t)nscr->quirks.data_length_error);
    return cel_nitro_finish(&writer, file, error);
}
