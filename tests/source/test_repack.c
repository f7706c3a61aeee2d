#include "support/sample_game.h"

#include "base/writer.h"
#include "nitro/rom.h"
#include "source/repack.h"

static cel_source source;
static cel_repacking repacking;

static void replace(cel_bytes file, const char *reference, cel_bytes content) {
    sample_write("source", file);
    assert_ok(cel_source_open(test_temp_path("source"), NULL, &test_arena, &source, &test_error));
    assert_ok(cel_repacking_begin(&source, &test_arena, &repacking, &test_error));
    cel_repacking_replace(&repacking, cel_source_find(&source, reference), content);
}

static cel_bytes result(void) {
    assert_ok(cel_repacking_finish(&repacking, &test_error));
    const cel_rom_pieces *pieces = cel_repacking_result(&repacking, 0);
    cel_writer writer = cel_writer_in(&test_arena);
    for (size_t i = 0; i < pieces->count; i++)
        cel_put_bytes(&writer, pieces->items[i].bytes);
    return (cel_bytes){writer.data, writer.size};
}

static cel_status verify(cel_bytes stored) {
    return cel_repacking_verify(&repacking, 0, stored, &test_arena, &test_error);
}

static cel_bytes wrapped(cel_bytes content) {
    cel_writer writer = cel_writer_in(&test_arena);
    cel_put_u32(&writer, content.size);
    cel_put_bytes(&writer, content);
    return (cel_bytes){writer.data, writer.size};
}

TEST(a_wrapper_keeps_up_with_its_content) {
    sample_set set = sample_set_of(1);
    replace(SAMPLE_NARC(wrapped(set.palette)), "#0", set.tiles);
    assert_bytes_equal(result(), SAMPLE_NARC(wrapped(set.tiles)));
    cel_source_close(&source);
}

TEST(reading_back_catches_a_wrong_result) {
    cel_bytes old = sample_set_of(1).tiles, new = sample_set_of(2).tiles;
    replace(SAMPLE_NARC(old, old), "#1", new);
    assert_ok(verify(result()));
    const cel_bytes wrong[] = {SAMPLE_NARC(old, old), SAMPLE_NARC(new, new), SAMPLE_NARC(old),
                               SAMPLE_NARC(old, new, old)};
    for (size_t i = 0; i < CEL_COUNT_OF(wrong); i++)
        assert_fails(verify(wrong[i]), CEL_ERROR_REFUSED, "read back");
    cel_source_close(&source);
}

TEST(a_signed_rom_changes_only_when_asked) {
    /* The program makes room for the longer header. */
    cel_rom_file file = {sample_set_of(1).palette, "hero.nclr"};
    cel_rom parts = {
        .arm9 = {cel_alloc(&test_arena, 0x4000, 1), 0x4000}, .files = &file, .file_count = 1};
    cel_bytes rom;
    assert_ok(cel_rom_write(&parts, &test_arena, &rom, &test_error));
    uint8_t *header = (uint8_t *)rom.data;
    header[0x12] = 2;
    cel_store32(header + CEL_ROM_DIGESTS, 0x2000);
    cel_store32(header + CEL_ROM_DIGESTS + 4, 20);
    replace(rom, "hero.nclr", sample_set_of(9).palette);
    assert_fails(cel_repacking_finish(&repacking, &test_error), CEL_ERROR_REFUSED, "--ds-mode");
    cel_source_close(&source);
    replace(rom, "hero.nclr", sample_set_of(9).palette);
    repacking.breaks_signatures = true;
    assert_ok(verify(result()));
    cel_source_close(&source);
}

TEST_MAIN(TEST_CASE(a_wrapper_keeps_up_with_its_content),
          TEST_CASE(reading_back_catches_a_wrong_result),
          TEST_CASE(a_signed_rom_changes_only_when_asked))
