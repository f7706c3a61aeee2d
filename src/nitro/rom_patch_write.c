/* Rebuilding a ROM as patches over the original. */
#include "base/writer.h"
#include "nitro/rom.h"

#include <celkit/nitro.h>

#include <stdlib.h>

enum {
    SIGNATURE_BYTES = 0x88,
    SIGNATURE_POINTER = 0x1000, /* where some packers repeat the signature's offset */
    DSI_UNIT = 512 * 1024,
};

/* `bytes` take the place of the original's from `start` to `end`. */
typedef struct span {
    size_t start, end;
    cel_bytes bytes;
    size_t file; /* in the list of what is occupied: whose it is, or SIZE_MAX */
} span;

typedef CEL_LIST(span) span_list;

typedef struct rebuild {
    const cel_rom *rom;
    cel_bytes image, old_fat;
    uint8_t *header, *fat;
    span_list patches;
    size_t dsi_start; /* or the image's size */
    size_t data_end;  /* of all that is known to lie before dsi_start */
    bool *moves;      /* for each file: it has changed and has no place yet */
    cel_arena *arena;
    cel_error *error;
} rebuild;

static size_t offset_of(const rebuild *job, cel_bytes part) {
    return (size_t)(part.data - job->image.data);
}

static int compare_spans(const void *left, const void *right) {
    const span *a = left, *b = right;
    if (a->start != b->start)
        return CEL_COMPARE(a->start, b->start);
    return CEL_COMPARE(a->end, b->end);
}

static cel_status patch(rebuild *job, size_t start, size_t end, cel_bytes bytes) {
    span made = {start, end, bytes, SIZE_MAX};
    CEL_PUSH(job->arena, job->patches, made, job->error);
    return CEL_OK;
}

/* Gives a copy of part of the original that takes its place in the result. */
static cel_status edit(rebuild *job, cel_bytes part, uint8_t **copy) {
    CEL_NEED(*copy = cel_duplicate(job->arena, part.data, part.size), job->error);
    size_t start = offset_of(job, part);
    return patch(job, start, start + part.size, (cel_bytes){*copy, part.size});
}

static bool is_padding(cel_bytes bytes) {
    for (size_t i = 0; i < bytes.size; i++)
        if (bytes.data[i] != 0 && bytes.data[i] != 0xFF)
            return false;
    return true;
}

static cel_status occupy(rebuild *job, span_list *occupied, cel_bytes part, size_t file) {
    span made = {offset_of(job, part), offset_of(job, part) + part.size, part, file};
    if (part.size > 0)
        CEL_PUSH(job->arena, *occupied, made, job->error);
    if (part.size > 0 && made.start < job->dsi_start)
        job->data_end = CEL_MAX(job->data_end, made.end);
    return CEL_OK;
}

static cel_status list_occupied(rebuild *job, span_list *occupied) {
    static const size_t tables[] = {CEL_ROM_NAMES,        CEL_ROM_FAT,   CEL_ROM_OVERLAYS,
                                    CEL_ROM_OVERLAYS + 8, CEL_ROM_DEBUG, CEL_ROM_DIGESTS,
                                    CEL_ROM_DIGESTS + 8};
    const cel_rom *rom = job->rom;
    cel_bytes header = {job->image.data,
                        rom->dsi ? CEL_ROM_DSI_HEADER_BYTES : CEL_ROM_HEADER_BYTES};
    cel_bytes parts[] = {header, rom->arm9, rom->arm7, rom->banner,
                         cel_rom_slice(job->image, job->dsi_start, SIZE_MAX)};
    for (size_t i = 0; i < CEL_COUNT_OF(parts); i++)
        CEL_TRY(occupy(job, occupied, parts[i], SIZE_MAX));
    for (size_t i = 0; i < CEL_COUNT_OF(tables) && (rom->dsi || tables[i] < CEL_ROM_ARM9I); i++)
        CEL_TRY(occupy(job, occupied, cel_rom_table(job->image, tables[i]), SIZE_MAX));
    for (size_t i = 0; i < rom->file_count; i++)
        CEL_TRY(occupy(job, occupied, cel_rom_file_at(job->image, job->old_fat.data + 8 * i), i));
    if (occupied->count > 0)
        qsort(occupied->items, occupied->count, sizeof(span), compare_spans);
    return CEL_OK;
}

static void set_extent(rebuild *job, size_t file, size_t start) {
    cel_store32(job->fat + 8 * file, (uint32_t)start);
    cel_store32(job->fat + 8 * file + 4, (uint32_t)(start + job->rom->files[file].data.size));
}

/* A file stays if nothing else uses its bytes, and it grows over nothing but padding. */
static cel_status place_in_situ(rebuild *job) {
    span_list occupied = {};
    CEL_TRY(list_occupied(job, &occupied));
    for (size_t i = 0, reach = 0; i < occupied.count; i++) {
        const span *own = &occupied.items[i];
        size_t next = CEL_MIN(i + 1 < occupied.count ? own[1].start : SIZE_MAX, job->data_end);
        bool alone = reach <= own->start && own->end <= next;
        reach = CEL_MAX(reach, own->end);
        if (!alone || own->file == SIZE_MAX || !job->moves[own->file])
            continue;
        cel_bytes data = job->rom->files[own->file].data;
        size_t growth = CEL_MAX(data.size, own->bytes.size) - own->bytes.size;
        if (growth > next - own->end || !is_padding(cel_rom_slice(job->image, own->end, growth)))
            continue;
        job->moves[own->file] = false;
        set_extent(job, own->file, own->start);
        CEL_TRY(patch(job, own->start, own->start + data.size, data));
    }
    return CEL_OK;
}

static void shift_offset(uint8_t *field, size_t from, size_t distance) {
    if (cel_load32(field) >= from)
        cel_store32(field, cel_load32(field) + (uint32_t)distance);
}

static void shift_dsi_regions(rebuild *job, size_t distance) {
    static const size_t fields[] = {CEL_ROM_ARM9I,     CEL_ROM_ARM7I,        CEL_ROM_DIGESTED + 8,
                                    CEL_ROM_DIGESTS,   CEL_ROM_DIGESTS + 8,  CEL_ROM_DSI_USED_SIZE,
                                    CEL_ROM_ENCRYPTED, CEL_ROM_ENCRYPTED + 8};
    for (size_t i = 0; i < CEL_COUNT_OF(fields); i++)
        shift_offset(job->header + fields[i], job->dsi_start, distance);
    for (size_t i = 0; i < 2; i++) {
        uint8_t *bound = job->header + CEL_ROM_DSI_BOUNDS + 2 * i;
        if (cel_load16(bound) != 0)
            cel_store16(bound, cel_load16(bound) + (uint32_t)(distance / DSI_UNIT));
    }
    for (size_t i = 0; i < job->rom->file_count; i++)
        if (!job->moves[i] && cel_load32(job->fat + 8 * i) >= job->dsi_start)
            set_extent(job, i, cel_load32(job->fat + 8 * i) + distance);
}

/* Download Play checks this signature, and finds it at the used size. */
static cel_bytes signature_of(const cel_rom *rom) {
    cel_bytes found = cel_rom_slice(rom->image, rom->used_size, SIGNATURE_BYTES);
    bool signed_rom = found.size == SIGNATURE_BYTES && memcmp(found.data, "ac", 2) == 0;
    return signed_rom ? found : (cel_bytes){};
}

static cel_status set_used_size(rebuild *job, size_t used) {
    cel_store32(job->header + CEL_ROM_USED_SIZE, (uint32_t)used);
    if (job->rom->dsi && cel_load32(job->header + CEL_ROM_DSI_USED_SIZE) < used)
        cel_store32(job->header + CEL_ROM_DSI_USED_SIZE, (uint32_t)used);
    cel_bytes pointer = cel_rom_slice(job->image, SIGNATURE_POINTER, 4);
    if (offset_of(job, job->rom->arm9) > SIGNATURE_POINTER && pointer.size == 4 &&
        cel_load32(pointer.data) == job->rom->used_size) {
        uint8_t *copy;
        CEL_TRY(edit(job, pointer, &copy));
        cel_store32(copy, (uint32_t)used);
    }
    return CEL_OK;
}

/* The remaining files go after the data: over padding, or else after all that precedes the DSi
 * part. */
static cel_status place_at_end(rebuild *job) {
    const cel_rom *rom = job->rom;
    cel_bytes signature = signature_of(rom);
    uint64_t most = 0;
    for (size_t i = 0; i < rom->file_count; i++)
        most += job->moves[i] ? (uint64_t)rom->files[i].data.size + CEL_ROM_ALIGNMENT : 0;
    if (most == 0)
        return CEL_OK;
    most += signature.size + 4;
    size_t start = CEL_MIN(CEL_MAX(job->data_end, rom->used_size + signature.size), job->dsi_start);
    size_t bound = job->dsi_start;
    if (rom->dsi && cel_load16(job->header + CEL_ROM_DSI_BOUNDS) != 0)
        bound = (size_t)CEL_CLAMP((uint64_t)cel_load16(job->header + CEL_ROM_DSI_BOUNDS) * DSI_UNIT,
                                  start, bound);
    if (!is_padding(cel_rom_slice(job->image, start, (size_t)CEL_MIN(most, bound - start))))
        start = bound;

    cel_writer out = cel_writer_in(job->arena);
    for (size_t i = 0; i < rom->file_count; i++) {
        if (!job->moves[i])
            continue;
        cel_put_fill(&out, 0xFF, (0 - start - out.size) % CEL_ROM_ALIGNMENT);
        set_extent(job, i, start + out.size);
        cel_put_bytes(&out, rom->files[i].data);
    }
    cel_put_fill(&out, 0xFF, (0 - start - out.size) % 4);
    size_t used = start + out.size;
    cel_put_bytes(&out, signature);
    size_t replaced = CEL_MIN(out.size, bound - start);
    if (job->dsi_start < job->image.size) {
        size_t distance = cel_round_up(out.size - replaced, DSI_UNIT);
        cel_put_fill(&out, 0xFF, replaced + distance - out.size);
        shift_dsi_regions(job, distance);
    }
    cel_bytes added;
    CEL_TRY(cel_writer_finish(&out, &added, job->error));
    CEL_TRY(set_used_size(job, used));
    return patch(job, start, start + replaced, added);
}

/* The table repeats the size of a compressed overlay's file. */
static cel_status update_overlays(rebuild *job) {
    const cel_rom *rom = job->rom;
    for (size_t i = 0, first = 0; i < rom->overlay_count; i++) {
        const cel_rom_overlay *overlay = &rom->overlays[i];
        first = overlay->arm7 == rom->overlays[first].arm7 ? first : i;
        if (!overlay->compressed || !job->moves[overlay->file])
            continue;
        size_t size = rom->files[overlay->file].data.size;
        if (size >> 24)
            return CEL_FAIL(job->error, CEL_ERROR_LIMIT,
                            "a compressed overlay must be below 16 MiB");
        cel_bytes table = cel_rom_table(job->image, CEL_ROM_OVERLAYS + (overlay->arm7 ? 8 : 0));
        size_t at = (i - first) * CEL_ROM_OVERLAY_BYTES + CEL_ROM_OVERLAY_PACKING;
        uint8_t *word;
        CEL_TRY(edit(job, cel_rom_slice(table, at, 4), &word));
        cel_store32(word, (uint32_t)word[3] << 24 | (uint32_t)size);
    }
    return CEL_OK;
}

static cel_status plan_changes(rebuild *job) {
    const cel_rom *rom = job->rom;
    cel_bytes image = job->image;
    if (rom->used_size > image.size)
        return cel_notes_require_whole(rom->notes, job->error);
    if (rom->dsi && cel_rom_table(image, CEL_ROM_DIGESTS).size > 0 && !rom->ignore_digests)
        return CEL_FAIL(job->error, CEL_ERROR_REFUSED,
                        "this ROM's files are covered by signed DSi digests, which only its maker "
                        "can renew; with changed files it would run in DS mode only");
    for (size_t field = CEL_ROM_ARM9I; rom->dsi && field <= CEL_ROM_ARM7I; field += 0x10) {
        cel_bytes program = cel_rom_program(image, field);
        if (program.size > 0)
            job->dsi_start = CEL_MIN(job->dsi_start, offset_of(job, program));
    }
    job->data_end = CEL_MIN(rom->used_size, job->dsi_start);
    cel_bytes header = {image.data, rom->dsi ? CEL_ROM_DSI_HEADER_BYTES : CEL_ROM_HEADER_BYTES};
    CEL_TRY(edit(job, header, &job->header));
    CEL_TRY(edit(job, job->old_fat, &job->fat));
    CEL_TRY(update_overlays(job));
    CEL_TRY(place_in_situ(job));
    CEL_TRY(place_at_end(job));
    qsort(job->patches.items, job->patches.count, sizeof(span), compare_spans);
    return CEL_OK;
}

static void add_piece(cel_rom_pieces *pieces, cel_bytes bytes, int64_t original_offset) {
    if (bytes.size > 0)
        pieces->items[pieces->count++] = (cel_rom_piece){bytes, original_offset};
    pieces->size += bytes.size;
}

cel_status cel_rom_rebuild(const cel_rom *rom, cel_arena *arena, cel_rom_pieces *pieces,
                           cel_error *error) {
    cel_bytes image = rom->image;
    rebuild job = {rom,
                   image,
                   cel_rom_table(image, CEL_ROM_FAT),
                   .dsi_start = image.size,
                   .arena = arena,
                   .error = error};
    if (rom->file_count != job.old_fat.size / 8)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "a rebuilt ROM cannot gain or lose files");
    CEL_NEW(arena, job.moves, rom->file_count, error);
    bool changed = false;
    for (size_t i = 0; i < rom->file_count; i++) {
        cel_bytes old = cel_rom_file_at(image, job.old_fat.data + 8 * i), now = rom->files[i].data;
        job.moves[i] = old.size != now.size || (old.data != now.data && !cel_bytes_equal(old, now));
        changed |= job.moves[i];
    }
    if (changed)
        CEL_TRY(plan_changes(&job));

    *pieces = (cel_rom_pieces){};
    CEL_NEW(arena, pieces->items, 2 * job.patches.count + 1, error);
    size_t at = 0;
    for (size_t i = 0; i < job.patches.count; i++) {
        const span *next = &job.patches.items[i];
        if (next->start < at)
            return CEL_CORRUPT(error, next->start,
                               "the ROM's tables overlap, so it cannot be rebuilt");
        add_piece(pieces, cel_rom_slice(image, at, next->start - at), (int64_t)at);
        add_piece(pieces, next->bytes, CEL_NO_OFFSET);
        at = next->end;
    }
    add_piece(pieces, cel_rom_slice(image, at, SIZE_MAX), (int64_t)at);
    bool resized = job.header && cel_load32(job.header + CEL_ROM_USED_SIZE) != rom->used_size;
    return resized ? cel_rom_seal_header(job.header, pieces->size, error) : CEL_OK;
}
