#include "nitro/framing_write.h"

cel_status cel_nitro_check_count(size_t count, const char *what, cel_error *error) {
    if (count > UINT16_MAX)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "there are %zu %s, but the format holds 65535",
                        count, what);
    return CEL_OK;
}

static void open_section(cel_nitro_writer *writer, const char *tag) {
    writer->section = writer->out.size;
    writer->length_error = writer->sections++ == 0 ? writer->framing->section_length_error : 0;
    cel_put(&writer->out, tag, 4);
    cel_put_u32(&writer->out, 0);
}

static void close_section(cel_nitro_writer *writer) {
    const cel_nitro_framing *framing = writer->framing;
    bool first = writer->sections == 1;
    if (writer->sections <= 2)
        cel_put_bytes(&writer->out, first ? framing->section_tail : framing->second_tail);
    cel_patch_u32(&writer->out, writer->section + 4,
                  writer->out.size - writer->section + (uint32_t)writer->length_error);
}

cel_nitro_writer cel_nitro_begin(const cel_nitro_format *format, const cel_nitro_framing *framing,
                                 cel_arena *arena) {
    cel_nitro_writer writer = {.out = cel_writer_in(arena), .framing = framing};
    unsigned mark = format->byte_order ^ (framing->swapped_byte_order ? 0x0101u : 0);
    cel_put(&writer.out, format->tag, 4);
    cel_put_u16(&writer.out, framing->zero_byte_order ? 0 : mark);
    cel_put_u16(&writer.out, framing->version ? framing->version : format->version);
    cel_put_u32(&writer.out, 0);
    cel_put_u16(&writer.out, CEL_NITRO_SECTION);
    cel_put_u16(&writer.out, 0);
    open_section(&writer, format->section_tag);
    return writer;
}

void cel_nitro_next_section(cel_nitro_writer *writer, const char *tag) {
    close_section(writer);
    open_section(writer, tag);
}

void cel_nitro_point_here(cel_nitro_writer *writer, size_t field) {
    cel_patch_u32(&writer->out, CEL_NITRO_BODY + field, writer->out.size - CEL_NITRO_BODY);
}

void cel_nitro_put_user_header(cel_nitro_writer *writer, const char *tag, size_t count,
                               size_t size) {
    cel_put(&writer->out, tag, 4);
    cel_put_u32(&writer->out, 16 + size);
    cel_put_u16(&writer->out, count);
    cel_put_u16(&writer->out, 1);
    cel_put_u32(&writer->out, 8);
}

void cel_nitro_put_labels(cel_nitro_writer *writer, cel_uext usual, const cel_labels *labels,
                          const cel_label_quirks *quirks) {
    if (labels->count == 0 && !quirks->empty_section)
        return;
    cel_nitro_next_section(writer, "LBAL");
    for (size_t i = 0, offset = 0; i < labels->count; i++) {
        cel_put_u32(&writer->out, offset);
        offset += strlen(labels->names[i]) + 1;
    }
    for (size_t i = 0; i < labels->count; i++)
        cel_put(&writer->out, labels->names[i], strlen(labels->names[i]) + 1);
    if (quirks->toggle_uext == (usual == CEL_UEXT_ABSENT)) {
        cel_nitro_next_section(writer, "TXEU");
        cel_put_u32(&writer->out, quirks->own_uext ? quirks->uext : usual == CEL_UEXT_ONE);
    }
}

cel_status cel_nitro_finish(cel_nitro_writer *writer, cel_bytes *file, cel_error *error) {
    const cel_nitro_framing *framing = writer->framing;
    close_section(writer);
    cel_put_bytes(&writer->out, framing->file_tail);
    cel_patch_u32(&writer->out, 8, writer->out.size + (uint32_t)framing->file_length_error);
    cel_patch_u16(&writer->out, 14,
                  (uint32_t)writer->sections + (uint32_t)framing->section_count_error);
    return cel_writer_finish(&writer->out, file, error);
}
