#include "nitro/framing_write.h"
#include "nitro/names.h"

#include <celkit/limits.h>
#include <celkit/narc.h>

static cel_status choose_name_table(const cel_narc *narc, cel_arena *arena, cel_bytes *table,
                                    cel_error *error) {
    const char **paths;
    const cel_note *notes = NULL;
    *table = narc->quirks.name_table;
    CEL_TRY(cel_names_read(*table, 0, narc->member_count, arena, &paths, &notes, error));
    bool agrees = table->data != NULL;
    for (size_t i = 0; i < narc->member_count; i++) {
        const char *path = narc->members[i].path;
        agrees &= path && paths[i] ? strcmp(path, paths[i]) == 0 : path == paths[i];
        paths[i] = path;
    }
    return agrees ? CEL_OK : cel_names_write(paths, narc->member_count, arena, table, error);
}

/* Whether `part` is a view into `whole`, and where. */
static bool lies_in(cel_bytes whole, cel_bytes part, size_t *offset) {
    *offset = (uintptr_t)part.data - (uintptr_t)whole.data;
    return whole.data && *offset <= whole.size && part.size <= whole.size - *offset;
}

static void put_members(cel_writer *out, const cel_narc *narc) {
    size_t base = out->size;
    uint8_t filler = narc->quirks.zero_filler ? 0 : 0xFF;
    cel_bytes shared = narc->quirks.shared_data;
    cel_put_bytes(out, shared);
    for (size_t i = 0; i < narc->member_count; i++) {
        const cel_narc_member *member = &narc->members[i];
        size_t start;
        if (!lies_in(shared, member->data, &start)) {
            if (shared.data)
                cel_put_fill(out, filler, (base - out->size) % 4);
            start = out->size - base;
            cel_put_bytes(out, member->data);
            bool is_last = i + 1 == narc->member_count;
            size_t alignment = is_last ? 4 : CEL_MAX(narc->quirks.alignment, 4u);
            size_t gap = cel_round_up(out->size - base, alignment) - (out->size - base);
            bool loose = is_last ? narc->quirks.unpadded_end : narc->quirks.unaligned;
            if (loose || member->padding.size % alignment == gap)
                cel_put_bytes(out, member->padding);
            else
                cel_put_fill(out, filler, gap);
        }
        cel_patch_u32(out, CEL_NITRO_BODY + 4 + 8 * i, start);
        cel_patch_u32(out, CEL_NITRO_BODY + 8 + 8 * i, start + member->data.size);
    }
}

cel_status cel_narc_write(const cel_narc *narc, cel_arena *arena, cel_bytes *file,
                          cel_error *error) {
    CEL_TRY(cel_nitro_check_count(narc->member_count, "members", error));
    cel_bytes names;
    CEL_TRY(choose_name_table(narc, arena, &names, error));
    uint64_t most = 64 + names.size + narc->quirks.shared_data.size;
    for (size_t i = 0, offset; i < narc->member_count; i++) {
        const cel_narc_member *member = &narc->members[i];
        if (!lies_in(narc->quirks.shared_data, member->data, &offset))
            most += (uint64_t)member->data.size + member->padding.size + narc->quirks.alignment + 4;
        most += 8;
    }
    if (most > CEL_LIMIT_IMAGE_BYTES)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "the archive would be larger than any ROM");

    cel_nitro_writer writer = cel_nitro_begin(&cel_narc_format, &narc->quirks.framing, arena);
    cel_writer *out = &writer.out;
    cel_writer_reserve(out, (size_t)most);
    cel_put_u32(out, narc->member_count);
    cel_put_fill(out, 0, 8 * narc->member_count);
    cel_nitro_next_section(&writer, "BTNF");
    cel_put_bytes(out, names);
    if (names.data != narc->quirks.name_table.data)
        cel_put_padding(out, 4, 0xFF);
    cel_nitro_next_section(&writer, "GMIF");
    put_members(out, narc);
    writer.length_error = narc->quirks.data_length_error;
    return cel_nitro_finish(&writer, file, error);
}
