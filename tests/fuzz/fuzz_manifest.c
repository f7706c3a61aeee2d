#include "fuzz.h"

#include "project/manifest.h"

/* What is accepted must be written, and read again to the same text. */
static cel_status fuzz_one(cel_bytes input, cel_arena *arena, cel_error *error) {
    cel_bytes texts[3];
    for (size_t round = 0; round < CEL_COUNT_OF(texts); round++) {
        cel_manifest manifest;
        CEL_TRY(cel_manifest_read(round ? texts[round - 1] : input, arena, &manifest, error));
        for (size_t i = 0; i < manifest.entries.count; i++) {
            cel_entry *entry = &manifest.entries.items[i];
            FUZZ_REQUIRE(cel_entry_subject(entry) < CEL_ENTRY_ROLES);
            CEL_NEED(entry->stamp = cel_stamp_make(entry, arena), error);
            FUZZ_REQUIRE(!cel_entry_has_changed(entry));
        }
        CEL_TRY(cel_manifest_write(&manifest, arena, &texts[round], error));
    }
    FUZZ_REQUIRE(cel_bytes_equal(texts[1], texts[2]));
    return CEL_OK;
}
