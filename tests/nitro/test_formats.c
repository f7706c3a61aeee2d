/* The stored bytes of each format, its quirks and its errors. */
#include "source/inspect.h"
#include "support/nitro_samples.h"

#define BYTES(text) ((cel_bytes){(const uint8_t *)(text), sizeof(text) - 1})
#define WRITE(format, value, file)                                                                 \
    assert_ok(cel_##format##_write(&(value), &test_arena, &(file), &test_error))
#define READ(format, file, value)                                                                  \
    assert_ok(cel_##format##_read(file, &test_arena, &(value), &test_error))

static const char *names[] = {"up"};

TEST(a_plain_cell_bank_has_these_bytes) {
    cel_ncer_cell cell = {&(cel_obj){0x00F8, 0x51F8, 0x2003}, 1};
    cel_ncer_measure_cell(&cell, true);
    cel_ncer ncer = {&cell, 1, CEL_MAPPING_2D, true, .labels = {names, 1}};
    cel_bytes file;
    WRITE(ncer, ncer, file);
    assert_bytes_equal(file,
                       BYTES("RECN\xFF\xFE\0\1\x63\0\0\0\x10\0\3\0"
                             "KBEC\x38\0\0\0\1\0\1\0\x18\0\0\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                             "\1\0\3\x09\0\0\0\0\7\0\7\0\xF8\xFF\xF8\xFF"
                             "\xF8\0\xF8\x51\3\x20\0\0"
                             "LBAL\x0F\0\0\0\0\0\0\0up\0TXEU\x0C\0\0\0\1\0\0\0"));
}

TEST(equal_frames_share_an_element_that_is_wide_enough) {
    cel_nanr_frame frames[] = {{5, 4}, {5, 2}, {6, 1, .x = -1}};
    cel_nanr_sequence sequences[] = {{frames, 2}, {frames + 2, 1, .mode = CEL_NANR_ONCE}};
    cel_nanr nanr = {sequences, 2};
    cel_bytes file;
    WRITE(nanr, nanr, file);
    assert_bytes_equal(((cel_bytes){file.data + 0x30, file.size - 0x30}),
                       BYTES("\2\0\0\0\0\0\1\0\2\0\0\0\0\0\0\0\1\0\0\0\2\0\1\0\1\0\0\0\x10\0\0\0"
                             "\0\0\0\0\4\0\xEF\xBE\0\0\0\0\2\0\xEF\xBE\4\0\0\0\1\0\xEF\xBE"
                             "\5\0\xCC\xCC\6\0\xEF\xBE\xFF\xFF\0\0"));
    nanr.sequence_count = 1;
    nanr.quirks.zero_filler = true;
    WRITE(nanr, nanr, file);
    READ(nanr, file, nanr);
    assert_true(nanr.quirks.zero_filler);
    assert_int_equal(nanr.sequences[0].frames[1].scale_y, CEL_NANR_UNIT_SCALE);
}

TEST(scrambling_is_detected_and_follows_the_generator) {
    uint64_t seed = 3;
    for (int round = 0; round < 300; round++) {
        cel_ncgr ncgr = random_ncgr(&seed, 2 + round % 40), back;
        ncgr.data.size -= round % 2 && !ncgr.width && ncgr.scramble < 2 && round % 40 ? 6 : 0;
        cel_bytes file;
        WRITE(ncgr, ncgr, file);
        READ(ncgr, file, back);
        assert_int_equal(back.scramble, ncgr.scramble);
        assert_bytes_equal(back.data, ncgr.data);
        uint32_t key = ncgr.key;
        for (size_t i = 0, words = ncgr.data.size / 2; ncgr.scramble && i < words; i++) {
            size_t at = 2 * (ncgr.scramble == CEL_SCRAMBLE_FORWARD ? i : words - 1 - i);
            assert_int_equal(cel_load16(file.data + 0x30 + at),
                             cel_load16(ncgr.data.data + at) ^ (key & 0xFFFF));
            key = key * 1103515245 + 24691;
        }
        if (ncgr.scramble)
            assert_int_equal(cel_scramble_advance(key, -(int64_t)ncgr.data.size / 2), ncgr.key);
        ncgr = (cel_ncgr){random_bytes(&seed, 64 * (size_t)round)};
        WRITE(ncgr, ncgr, file);
        READ(ncgr, file, back);
        assert_int_equal(back.scramble, CEL_SCRAMBLE_NONE);
    }
}

TEST(palettes_go_into_their_slots) {
    uint16_t colors[40], resolved[CEL_NCLR_MOST_COLORS], slots[] = {3, 256, 1, 7};
    for (size_t i = 0; i < CEL_COUNT_OF(colors); i++)
        colors[i] = (uint16_t)(i + 1);
    cel_nclr nclr = {colors, 40, 4, .slots = slots, .slot_count = 4};
    assert_int_equal(cel_nclr_resolve(&nclr, resolved), 40);
    assert_int_equal(cel_nclr_stored_index(&nclr, 39), 39);
    nclr.has_slots = true;
    assert_int_equal(cel_nclr_resolve(&nclr, resolved), 64);
    assert_int_equal(resolved[0], 0);
    assert_int_equal(resolved[17], 34);
    assert_int_equal(resolved[63], 16);
    assert_int_equal(cel_nclr_stored_index(&nclr, 17), 33);
    assert_int_equal(cel_nclr_stored_index(&nclr, 24), -1);
}

TEST(early_palettes_are_whole_despite_their_lengths) {
    uint64_t seed = 4;
    cel_nclr nclr = {random_nclr(&seed, 16).colors, 256}, back;
    nclr.quirks.early_tag = true;
    nclr.quirks.framing = (cel_nitro_framing){
        .zero_byte_order = true, .file_length_error = -8, .section_length_error = -8};
    cel_bytes file;
    WRITE(nclr, nclr, file);
    READ(nclr, file, back);
    assert_true(cel_nclr_matches(file) && back.quirks.early_tag);
    assert_int_equal(back.color_count, 256);
    file.size -= 8;
    assert_fails(cel_nclr_read(file, &test_arena, &back, &test_error), CEL_ERROR_CORRUPT,
                 "colours");
}

TEST(text_maps_are_stored_in_blocks) {
    static uint16_t entries[40 * 33];
    for (size_t i = 0; i < CEL_COUNT_OF(entries); i++)
        entries[i] = (uint16_t)i;
    cel_nscr nscr = {entries, 40, 33};
    cel_bytes file;
    WRITE(nscr, nscr, file);
    static const uint16_t stored[][2] = {{32, 40}, {1024, 32}, {1032, 72}, {1312, 32 * 40 + 32}};
    for (size_t i = 0; i < CEL_COUNT_OF(stored); i++)
        assert_int_equal(cel_load16(file.data + 0x24 + 2 * stored[i][0]), stored[i][1]);
    nscr.kind = CEL_NSCR_AFFINE;
    assert_fails(cel_nscr_write(&nscr, &test_arena, &file, &test_error), CEL_ERROR_REFUSED,
                 "entry 256");
    nscr.width = 8192;
    assert_fails(cel_nscr_write(&nscr, &test_arena, &file, &test_error), CEL_ERROR_LIMIT, "8191");
}

TEST(a_short_map_stays_short_until_its_end_is_drawn_on) {
    uint16_t entries[8] = {1, 2, 3, 4};
    cel_nscr nscr = {entries, 4, 2, .quirks.missing_entries = 4};
    cel_bytes file;
    WRITE(nscr, nscr, file);
    assert_int_equal(file.size, 0x24 + 8);
    READ(nscr, file, nscr);
    nscr.entries[5] = 9;
    WRITE(nscr, nscr, file);
    READ(nscr, file, nscr);
    assert_int_equal(nscr.entries[5], 9);
    assert_null(nscr.notes);
}

TEST(quirks_survive_an_edit) {
    uint64_t seed = 5;
    cel_ncer ncer = random_ncer(&seed, 3), back;
    ncer.has_user_values = false;
    ncer.labels = (cel_labels){};
    ncer.quirks.labels = (cel_label_quirks){.empty_section = true, .own_uext = true, .uext = 7};
    ncer.quirks.framing = (cel_nitro_framing){.version = 0x0200,
                                              .swapped_byte_order = true,
                                              .file_length_error = -2,
                                              .section_tail = BYTES("tail"),
                                              .extension_at_tail = true,
                                              .file_tail = BYTES("..")};
    cel_bytes file;
    WRITE(ncer, ncer, file);
    READ(ncer, file, ncer);
    ncer.cell_count = 2;
    WRITE(ncer, ncer, file);
    READ(ncer, file, back);
    assert_int_equal(cel_load32(file.data + 8), file.size - 2);
    assert_memory_equal(file.data + 4, "\xFE\xFF\0\2", 4);
    assert_memory_equal(file.data + 0x18 + cel_load32(file.data + 0x2C), "tailLBAL", 8);
    assert_int_equal(back.quirks.labels.uext, 7);
    assert_bytes_equal(back.quirks.framing.file_tail, BYTES(".."));
}

static cel_bytes small_file(cel_kind kind) {
    cel_bytes file;
    cel_ncer ncer = {&(cel_ncer_cell){&(cel_obj){}, 1}, 1, .labels = {names, 1}};
    cel_nanr nanr = {&(cel_nanr_sequence){&(cel_nanr_frame){}, 1}, 1};
    uint64_t seed = 6;
    if (kind == CEL_KIND_CELLS)
        WRITE(ncer, ncer, file);
    else if (kind == CEL_KIND_ANIMATION)
        WRITE(nanr, nanr, file);
    else
        file = random_nitro_file(&seed, 1, kind);
    return file;
}

TEST(damage_is_named_with_its_byte) {
    static const struct {
        cel_kind kind;
        size_t at;
        uint32_t value;
        bool fatal;
        size_t reported_at;
        const char *words;
    } cases[] = {
        {CEL_KIND_CELLS, 0, 0, true, 0, "tag RECN"},
        {CEL_KIND_CELLS, 12, 32, true, 12, "header length"},
        {CEL_KIND_CELLS, 16, 0, true, 16, "tag KBEC"},
        {CEL_KIND_CELLS, 0x20, 5, true, 0x20, "mapping"},
        {CEL_KIND_CELLS, 0x30, 99, true, 0x38, "a cell's OBJs"},
        {CEL_KIND_CELLS, 0x38, 0xC000, false, 0x38, "shape 3"},
        {CEL_KIND_CELLS, 0x48, 1, false, 0x40, "bytes follow"},
        {CEL_KIND_CELLS, 14, 1, false, 14, "section count"},
        {CEL_KIND_TILES, 0x1C, 5, true, 0x1C, "depth"},
        {CEL_KIND_TILES, 20, 0x2020, false, 20, "section's length"},
        {CEL_KIND_PALETTE, 0x18, 2, true, 0x18, "depth"},
        {CEL_KIND_PALETTE, 0x20, 2, false, 0x20, "byte count"},
        {CEL_KIND_ANIMATION, 0x34, 3, true, 0x34, "element kind"},
        {CEL_KIND_ANIMATION, 0x32, 1, false, 0x32, "loop starts"},
        {CEL_KIND_ANIMATION, 0x38, 9, false, 0x38, "play mode"},
        {CEL_KIND_ANIMATION, 0x1A, 9, false, 0x1A, "frame count"},
        {CEL_KIND_SCREEN, 0x1C, 3, true, 0x1C, "colour mode"},
        {CEL_KIND_SCREEN, 0x1E, 3, true, 0x1E, "kind 3"},
    };
    for (size_t i = 0; i < CEL_COUNT_OF(cases); i++) {
        cel_bytes file = patched(small_file(cases[i].kind), cases[i].at, 2, cases[i].value);
        const cel_note *note;
        cel_status status = cel_inspect(cases[i].kind, file, NULL, &test_arena, &note, &test_error);
        assert_int_equal(status != CEL_OK, cases[i].fatal);
        assert_true(cases[i].fatal || note);
        assert_int_equal(cases[i].fatal ? (size_t)test_error.offset : note->offset,
                         cases[i].reported_at);
        assert_non_null(strstr(cases[i].fatal ? test_error.message : note->text, cases[i].words));
    }
}

/* Makes each of `count` records claim the same 1000 items. */
static cel_bytes all_sharing(cel_bytes file, size_t first, size_t stride, size_t count) {
    for (size_t i = 0; i < count; i++) {
        cel_store16((uint8_t *)file.data + first + stride * i, 1000);
        cel_store32((uint8_t *)file.data + first + stride * (i + 1) - 4, 0);
    }
    return file;
}

TEST(counts_have_limits) {
    static cel_obj objs[1000];
    static cel_nmcr_node nodes[1000];
    static cel_nanr_frame frames[1000];
    static cel_ncer_cell cells[100] = {{objs, 1000}};
    static cel_nmcr_cell multicells[100] = {{nodes, 1000}};
    static cel_nanr_sequence sequences[100] = {{frames, 1000}};
    cel_ncer ncer = {cells, 100};
    cel_nmcr nmcr = {multicells, 100};
    cel_nanr nanr = {sequences, 100};
    cel_bytes file;
    WRITE(ncer, ncer, file);
    assert_fails(cel_ncer_read(all_sharing(file, 0x30, 8, 100), &test_arena, &ncer, &test_error),
                 CEL_ERROR_LIMIT, "far more OBJs");
    WRITE(nmcr, nmcr, file);
    assert_fails(cel_nmcr_read(all_sharing(file, 0x2C, 8, 100), &test_arena, &nmcr, &test_error),
                 CEL_ERROR_LIMIT, "far more nodes");
    WRITE(nanr, nanr, file);
    assert_fails(cel_nanr_read(all_sharing(file, 0x30, 16, 100), &test_arena, &nanr, &test_error),
                 CEL_ERROR_LIMIT, "far more frames");
    ncer.cell_count = 65536;
    assert_fails(cel_ncer_write(&ncer, &test_arena, &file, &test_error), CEL_ERROR_LIMIT,
                 "65536 cells");
}

TEST_MAIN(TEST_CASE(a_plain_cell_bank_has_these_bytes),
          TEST_CASE(equal_frames_share_an_element_that_is_wide_enough),
          TEST_CASE(scrambling_is_detected_and_follows_the_generator),
          TEST_CASE(palettes_go_into_their_slots),
          TEST_CASE(early_palettes_are_whole_despite_their_lengths),
          TEST_CASE(text_maps_are_stored_in_blocks),
          TEST_CASE(a_short_map_stays_short_until_its_end_is_drawn_on),
          TEST_CASE(quirks_survive_an_edit), TEST_CASE(damage_is_named_with_its_byte),
          TEST_CASE(counts_have_limits))
