#include "source/parse.h"

#include "base/error.h"

#define READ(format)                                                                               \
    do {                                                                                           \
        CEL_TRY(cel_##format##_read(file, arena, &parsed->format, error));                         \
        *notes = parsed->format.notes;                                                             \
        return CEL_OK;                                                                             \
    } while (0)

cel_status cel_parse_kind(cel_kind kind, cel_bytes file, cel_arena *arena, cel_parsed *parsed,
                          const cel_note **notes, cel_error *error) {
    switch (kind) {
    case CEL_KIND_CELLS:
        READ(ncer);
    case CEL_KIND_SCREEN:
        READ(nscr);
    case CEL_KIND_TILES:
        READ(ncgr);
    case CEL_KIND_PALETTE:
        READ(nclr);
    case CEL_KIND_MULTICELLS:
        READ(nmcr);
    default:
        READ(nanr);
    }
}
