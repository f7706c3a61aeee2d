#include "support/sample_game.h"

#include "base/writer.h"
#include "os/file.h"
#include "os/folder.h"

#include <celkit/narc.h>

#include <stdio.h>

char sample_messages[4096];
cel_extract_result sample_extracted;
cel_build_result sample_built;

sample_set sample_set_of(uint64_t seed) {
    uint8_t pixels[8 * 32];
    uint16_t colors[16], entries[] = {0, 1, 2, 3};
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = i % 4 ? pixels[i - 1] : (uint8_t)(test_between(&seed, 1, 15) * 0x11);
    for (unsigned i = 0; i < 16; i++)
        colors[i] = (uint16_t)(i * 2 | (test_random(&seed) & 0x7FE0));
    cel_obj objs[] = {{0, 0x4000, 0}, {0, 0x4000, 4}};
    cel_ncer_cell cells[] = {{.objs = &objs[0], .obj_count = 1},
                             {.objs = &objs[1], .obj_count = 1}};
    cel_nanr_frame frames[] = {{.index = 0, .duration = 4}, {.index = 1, .duration = 6}};
    cel_nanr_sequence sequence = {.frames = frames, .frame_count = 2};
    cel_ncer ncer = {.cells = cells, .cell_count = 2};
    cel_ncgr ncgr = {.data = {pixels, sizeof pixels}, .mapping_word = 0x10};
    cel_nclr nclr = {.colors = colors, .color_count = 16};
    cel_nanr nanr = {.sequences = &sequence, .sequence_count = 1};
    cel_nscr nscr = {.entries = entries, .width = 2, .height = 2};
    sample_set set;
    assert_ok(cel_ncer_write(&ncer, &test_arena, &set.cells, &test_error));
    assert_ok(cel_ncgr_write(&ncgr, &test_arena, &set.tiles, &test_error));
    assert_ok(cel_nclr_write(&nclr, &test_arena, &set.palette, &test_error));
    assert_ok(cel_nanr_write(&nanr, &test_arena, &set.animation, &test_error));
    assert_ok(cel_nscr_write(&nscr, &test_arena, &set.screen, &test_error));
    return set;
}

cel_bytes sample_packed(cel_method method, cel_bytes content) {
    cel_compress_options options = {.method = method};
    assert_ok(cel_compress(content, &options, &test_arena, &content, &test_error));
    return content;
}

cel_bytes sample_narc(const cel_bytes *members, size_t count) {
    cel_narc narc = {cel_alloc(&test_arena, count, sizeof *narc.members), count};
    for (size_t i = 0; i < count; i++)
        narc.members[i].data = members[i];
    cel_bytes file;
    assert_ok(cel_narc_write(&narc, &test_arena, &file, &test_error));
    return file;
}

cel_bytes sample_rom(cel_rom_file *files, size_t count) {
    cel_rom rom = {.title = "SAMPLE", .files = files, .file_count = count};
    cel_bytes image;
    assert_ok(cel_rom_write(&rom, &test_arena, &image, &test_error));
    return image;
}

cel_bytes sample_set_narc(uint64_t seed) {
    sample_set set = sample_set_of(seed);
    return SAMPLE_NARC(set.palette, set.tiles, set.cells, set.animation);
}

cel_bytes sample_game(void) {
    sample_set hero = sample_set_of(1), title = sample_set_of(4);
    cel_bytes deep =
        SAMPLE_NARC(test_text("?"), sample_packed(CEL_METHOD_LZ11, sample_set_narc(3)));
    cel_rom_file files[] = {{hero.cells, "hero.ncer"},
                            {sample_packed(CEL_METHOD_RLE, hero.tiles), "hero.ncgr"},
                            {hero.palette, "hero.nclr"},
                            {hero.animation, "hero.nanr"},
                            {test_text("hello"), "readme.txt"},
                            {sample_set_narc(2), "data/foe.narc"},
                            {sample_packed(CEL_METHOD_LZ10, deep), "data/deep.carc"},
                            {title.screen, "ui/title.nscr"},
                            {title.tiles, "ui/title.ncgr"},
                            {title.palette, "ui/title.nclr"}};
    return sample_rom(files, CEL_COUNT_OF(files));
}

void sample_write(const char *path, cel_bytes content) {
    path = test_temp_path(path);
    assert_ok(cel_folder_make(cel_path_folder(&test_arena, path), &test_error));
    assert_ok(cel_file_write(path, content, &test_error));
}

cel_bytes sample_read(const char *path) {
    return test_read(test_temp_path(path));
}

bool sample_exists(const char *path) {
    return cel_path_kind_of(test_temp_path(path)) != CEL_PATH_MISSING;
}

void sample_replace(const char *path, const char *old, const char *new) {
    const char *text = (const char *)sample_read(path).data;
    if (!strstr(text, old))
        fail_msg("%s lacks %s:\n%s", path, old, text);
    cel_writer writer = cel_writer_in(&test_arena);
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old))
        cel_put_format(&writer, "%.*s%s", (int)(found - text), text, new);
    cel_put_text(&writer, text);
    sample_write(path, (cel_bytes){writer.data, writer.size});
}

static cel_image read_picture(const char *path) {
    cel_image image;
    assert_ok(cel_png_read(sample_read(path), &test_arena, &image, &test_error));
    return image;
}

void sample_paint(const char *path) {
    cel_image image = read_picture(path);
    cel_bytes png;
    image.indices[0] = (uint8_t)(image.indices[0] % 15 + 1);
    assert_ok(cel_png_write(&image, NULL, &test_arena, &png, &test_error));
    sample_write(path, png);
}

bool sample_pictures_match(const char *a, const char *b) {
    cel_image left = read_picture(a), right = read_picture(b);
    bool match = left.width == right.width && left.height == right.height;
    for (size_t i = 0; match && i < cel_image_area(&left); i++)
        match = cel_color_distance(cel_image_color(&left, i), cel_image_color(&right, i)) == 0;
    return match;
}

static void keep_message(void *, cel_level, const char *text) {
    size_t length = strlen(sample_messages);
    snprintf(sample_messages + length, sizeof sample_messages - length, "%s\n", text);
}

static const cel_reporter reporter = {.message = keep_message};

cel_status sample_extract(const char *input, const char *folder) {
    cel_extract_options options = {.reporter = &reporter};
    sample_messages[0] = '\0';
    return cel_extract(test_temp_path(input), test_temp_path(folder), &options, &sample_extracted,
                       &test_error);
}

cel_status sample_build(const char *folder, const char *output, cel_build_options options) {
    options.reporter = &reporter;
    sample_messages[0] = '\0';
    return cel_build(test_temp_path(folder), test_temp_path(output), &options, &sample_built,
                     &test_error);
}
