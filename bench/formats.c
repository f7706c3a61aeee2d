/* The Nitro formats, their open forms and their containers. Peers: NITROGFX, NITROARC and NDSTOOL.
 */
#include "os/folder.h"
#include "os/path.h"
#include "source/inspect.h"
#include "support/bench.h"
#include "support/nitro_samples.h"

#include <celkit/file.h>
#include <celkit/narc.h>
#include <celkit/rom.h>

enum {
    TINY,
    USUAL,
    LARGE
};

static const char *const sizes[] = {"tiny", "usual", "large"};
static const char *celkit, *nitrogfx;

/* Plain files of the kind that nitrogfx can convert. */
static cel_bytes cell_bank(uint64_t *seed, size_t size) {
    static const size_t cell_counts[] = {1, 25, 250};
    cel_ncer ncer = random_ncer(seed, (int)cell_counts[size]);
    ncer = (cel_ncer){ncer.cells, ncer.cell_count, .has_boxes = true};
    ncer.labels = (cel_labels){(const char *[]){"idle"}, 1};
    for (cel_ncer_cell *cell = ncer.cells; cell < ncer.cells + ncer.cell_count; cell++) {
        cell->obj_count = size ? 16 : 2;
        cell->objs = (cel_obj *)random_bytes(seed, 6 * cell->obj_count).data;
        for (cel_obj *obj = cell->objs; obj < cell->objs + cell->obj_count; obj++)
            *obj = (cel_obj){obj->attr0 & 0x40FF, obj->attr1 & 0xD1FF, obj->attr2 & 0x13FF};
        cel_ncer_measure_cell(cell, true);
    }
    cel_bytes file;
    assert_ok(cel_ncer_write(&ncer, &test_arena, &file, &test_error));
    return file;
}

static cel_bytes animation(uint64_t *seed, size_t size) {
    static const size_t sequence_counts[] = {1, 25, 250};
    static cel_nanr_sequence sequences[250];
    static cel_nanr_frame frames[250][8];
    static const char *names[250];
    cel_nanr nanr = {sequences, sequence_counts[size], .labels = {names, sequence_counts[size]}};
    for (size_t i = 0; i < nanr.sequence_count; i++) {
        names[i] = "CellAnime";
        sequences[i] = (cel_nanr_sequence){frames[i], 8, .element = CEL_NANR_POSITION};
        for (size_t j = 0; j < 8; j++)
            frames[i][j] =
                (cel_nanr_frame){(uint16_t)j, 4, .y = (int16_t)test_between(seed, -99, 99)};
    }
    cel_bytes file;
    assert_ok(cel_nanr_write(&nanr, &test_arena, &file, &test_error));
    return file;
}

static cel_bytes tiles(uint64_t *seed, size_t size) {
    static const int tile_counts[] = {4, 1024, 10240};
    cel_ncgr ncgr = {random_ncgr(seed, tile_counts[size]).data, 4, size ? 32 : 2};
    ncgr.data.size = 32 * (size_t)tile_counts[size];
    ncgr.height = (uint16_t)(tile_counts[size] / ncgr.width);
    cel_bytes file;
    assert_ok(cel_ncgr_write(&ncgr, &test_arena, &file, &test_error));
    return file;
}

static cel_bytes palette(uint64_t *seed, size_t size) {
    cel_nclr nclr = {random_nclr(seed, 16).colors, size ? 256 : 16, size ? 8 : 4};
    cel_bytes file;
    assert_ok(cel_nclr_write(&nclr, &test_arena, &file, &test_error));
    return file;
}

static const struct format {
    const char *name, *form;
    cel_bytes (*make)(uint64_t *seed, size_t size);
    size_t smallest, largest;
} formats[] = {
    {"NCER", "json", cell_bank, TINY, LARGE},
    {"NANR", "json", animation, USUAL, LARGE},
    {"NCGR", "png", tiles, TINY, LARGE},
    {"NCLR", "pal", palette, USUAL, USUAL},
};

static const char *label(const char *name, size_t size, cel_bytes file) {
    return cel_format(&test_arena, "%s %s, %zu bytes", sizes[size % CEL_COUNT_OF(sizes)], name,
                      file.size);
}

static void save(const char *path, cel_bytes file) {
    assert_ok(cel_file_write(path, file, &test_error));
}

/* Each program takes back its own open form. */
static void convert_rows(const struct format *format, const char *input) {
    const char *name = format->name, *form = format->form;
    const char *other = nitrogfx ? "nitrogfx" : "cp", *peer = nitrogfx ? nitrogfx : "cp";
    bench_row(cel_format(&test_arena, "convert to %s (CPU)", form), input,
              bench_command(NULL, "%s convert in.%s ours.%s", celkit, name, form).cpu, other,
              bench_command(NULL, "%s in.%s theirs.%s", peer, name, form).cpu);
    bench_row(cel_format(&test_arena, "convert from %s (CPU)", form), input,
              bench_command(NULL, "%s convert ours.%s out.%s", celkit, form, name).cpu, other,
              bench_command(NULL, "%s theirs.%s out.%s", peer, form, name).cpu);
}

static void reading_rows(const char *path, const char *input) {
    double floor = bench_command(NULL, "cksum %s", path).cpu;
    bench_row("info (CPU)", input, bench_command(NULL, "%s info %s", celkit, path).cpu, "cksum",
              floor);
    bench_row("check (CPU)", input, bench_command(NULL, "%s check %s", celkit, path).cpu, "cksum",
              floor);
}

static cel_status read_and_write(void *file, cel_arena *arena, cel_error *error) {
    cel_bytes content = *(cel_bytes *)file;
    const cel_note *notes;
    return cel_inspect(cel_recognize(content, NULL), content, NULL, arena, &notes, error);
}

static cel_status copy(void *file, cel_arena *arena, cel_error *error) {
    CEL_NEED(cel_duplicate(arena, ((cel_bytes *)file)->data, ((cel_bytes *)file)->size), error);
    return CEL_OK;
}

/* The least that code which looks at every field can do. */
static cel_status checksum(void *file, cel_arena *arena, cel_error *error) {
    cel_bytes content = *(cel_bytes *)file;
    uint32_t sum = 0;
    for (size_t i = 0; i < content.size; i++)
        sum = (sum ^ content.data[i]) * 0x01000193u;
    CEL_NEED(cel_duplicate(arena, &sum, sizeof sum), error);
    return CEL_OK;
}

static cel_status rewrite_narc(void *file, cel_arena *arena, cel_error *error) {
    cel_narc narc;
    CEL_TRY(cel_narc_read(*(cel_bytes *)file, arena, &narc, error));
    narc.members[0].data.size--;
    return cel_narc_write(&narc, arena, &(cel_bytes){}, error);
}

static cel_status rebuild_rom(void *file, cel_arena *arena, cel_error *error) {
    cel_rom rom;
    CEL_TRY(cel_rom_read(*(cel_bytes *)file, arena, &rom, error));
    rom.files[0].data.size += 1000;
    return cel_rom_rebuild(&rom, arena, &(cel_rom_pieces){}, error);
}

static void call_row(const char *job, const char *input, bench_function *run, cel_bytes file) {
    bench_row(job, input, bench_call(run, &file).cpu, "memcpy", bench_call(copy, &file).cpu);
}

/* What `nitroarc -c` does, from the files that it has unpacked. */
static cel_status pack_folder(void *, cel_arena *arena, cel_error *error) {
    cel_name_list names;
    cel_narc narc = {};
    cel_bytes file;
    CEL_TRY(cel_folder_list("in.narc.d", arena, &names, error));
    CEL_NEW(arena, narc.members, names.count, error);
    for (; narc.member_count < names.count; narc.member_count++)
        CEL_TRY(cel_file_read(cel_path_join(arena, "in.narc.d", names.items[narc.member_count]),
                              arena, &narc.members[narc.member_count].data, error));
    CEL_TRY(cel_narc_write(&narc, arena, &file, error));
    return cel_file_write("ours.narc", file, error);
}

static void narc_rows(cel_bytes narc, size_t size) {
    const char *input = label("NARC", size, narc), *nitroarc = bench_setting("NITROARC");
    save("in.narc", narc);
    double floor = bench_command(NULL, "cksum in.narc").cpu;
    bench_row("info (CPU)", input, bench_command(NULL, "%s info in.narc", celkit).cpu,
              nitroarc ? "nitroarc -t" : "cksum",
              nitroarc ? bench_command(NULL, "%s -tf in.narc", nitroarc).cpu : floor);
    if (size == TINY)
        return;
    bench_row("check (CPU)", input, bench_command(NULL, "%s check in.narc", celkit).cpu, "cksum",
              floor);
    if (nitroarc) {
        bench_shell("rm -rf in.narc.d; %s -xf in.narc", nitroarc);
        bench_row("files to cel_narc_write (CPU)", input, bench_call(pack_folder, NULL).cpu,
                  "nitroarc -c", bench_command(NULL, "%s -cf theirs.narc in.narc.d", nitroarc).cpu);
    }
    if (size != LARGE)
        return;
    call_row("cel_narc_read and cel_narc_write", input, rewrite_narc, narc);
    bench_row("check on two cores", input, bench_command(NULL, "%s check -j2 in.narc", celkit).wall,
              "one core", bench_command(NULL, "%s check -j1 in.narc", celkit).wall);
    /* Without its header, the archive is of no known format. */
    save("in.pak", (cel_bytes){narc.data + 32, narc.size - 32});
    bench_row("check (CPU)", label("bundle", size, narc),
              bench_command(NULL, "%s check in.pak", celkit).cpu, "cksum", floor);
}

static void rom_rows(cel_bytes rom, size_t size) {
    const char *input = label("ROM", size, rom), *ndstool = bench_setting("NDSTOOL");
    save("in.nds", rom);
    bench_row(
        "info (CPU)", input, bench_command(NULL, "%s info in.nds", celkit).cpu,
        ndstool ? "ndstool -l" : "cksum",
        bench_command(NULL, "%s%s in.nds", ndstool ? ndstool : "cksum", ndstool ? " -l" : "").cpu);
    if (size == LARGE)
        call_row("cel_rom_read and cel_rom_rebuild", input, rebuild_rom, rom);
}

static void container_rows(uint64_t *seed, size_t size) {
    /* nitroarc lists no more than 4096 members. */
    static const size_t counts[] = {4, 400, 4000};
    static cel_narc_member members[4000];
    static cel_rom_file files[4000];
    for (size_t i = 0; i < counts[size]; i++) {
        members[i].data = i < 40 ? formats[i % 4].make(seed, i % 3 == 2) : members[i % 40].data;
        files[i] = (cel_rom_file){members[i].data, cel_format(&test_arena, "d%zu/f%zu", i / 50, i)};
    }
    cel_bytes narc, rom;
    assert_ok(cel_narc_write(&(cel_narc){members, counts[size]}, &test_arena, &narc, &test_error));
    cel_rom content = {.files = files, .file_count = counts[size]};
    assert_ok(cel_rom_write(&content, &test_arena, &rom, &test_error));
    narc_rows(narc, size);
    rom_rows(rom, size);
}

int main(void) {
    celkit = bench_setting("CELKIT");
    nitrogfx = bench_setting("NITROGFX");
    bench_enter_scratch();
    uint64_t seed = 1;
    for (const struct format *format = formats; format < formats + CEL_COUNT_OF(formats);
         format++) {
        for (size_t size = format->smallest; size <= format->largest; size++) {
            cel_bytes file = format->make(&seed, size);
            const char *path = cel_format(&test_arena, "in.%s", format->name);
            const char *input = label(format->name, size, file);
            save(path, file);
            convert_rows(format, input);
            if (size != LARGE)
                continue;
            reading_rows(path, input);
            bench_row("read, write and compare", input, bench_call(read_and_write, &file).cpu,
                      "a byte-wise checksum", bench_call(checksum, &file).cpu);
        }
    }
    for (size_t size = 0; size < CEL_COUNT_OF(sizes); size++)
        container_rows(&seed, size);
    cel_arena_free(&test_arena);
    return 0;
}
