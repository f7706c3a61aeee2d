/* Reading the LABL and UEXT sections. */
#include "nitro/framing.h"

/* Where `count` names that are packed as the offsets say would end, or 0 if they are not. */
static size_t end_of_names(cel_bytes body, size_t count) {
    size_t at = count * 4;
    for (size_t i = 0; i < count; i++) {
        if (cel_load32(body.data + i * 4) != at - count * 4)
            return 0;
        while (at < body.size && body.data[at])
            at++;
        if (at++ == body.size)
            return 0;
    }
    return at;
}

/* The count is not stored: offsets rise and stay inside the section, which text rarely does. */
static size_t count_names(cel_bytes body) {
    size_t count = 0;
    for (uint64_t least = 0; count * 4 + 4 <= body.size; count++) {
        uint64_t offset = cel_load32(body.data + count * 4);
        if (offset < least || count * 4 + 4 + offset >= body.size)
            break;
        least = offset + 1;
    }
    /* A short first name and the zeros after it can pass for one more offset. */
    return count > 0 && end_of_names(body, count) == 0 ? count - 1 : count;
}

cel_status cel_nitro_read_labels(cel_nitro_reader *reader, cel_uext usual, cel_labels *labels,
                                 cel_label_quirks *quirks) {
    cel_bytes body;
    CEL_TRY(cel_nitro_peek(reader, "LBAL", &body));
    size_t count = count_names(body), end = end_of_names(body, count);
    if (!body.data || (end == 0 && body.size >= 4))
        return CEL_OK;
    CEL_NEW_RAW(reader->arena, labels->names, count, reader->error);
    labels->count = count;
    for (size_t i = 0; i < count; i++)
        labels->names[i] = (const char *)body.data + count * 4 + cel_load32(body.data + i * 4);
    quirks->empty_section = count == 0;
    reader->framing->second_tail = (cel_bytes){body.data + end, body.size - end};
    cel_nitro_accept(reader, body);

    CEL_TRY(cel_nitro_peek(reader, "TXEU", &body));
    bool present = body.size == 4;
    quirks->toggle_uext = present == (usual == CEL_UEXT_ABSENT);
    if (present) {
        quirks->own_uext = cel_load32(body.data) != (usual == CEL_UEXT_ONE);
        quirks->uext = quirks->own_uext ? cel_load32(body.data) : 0;
        cel_nitro_accept(reader, body);
    }
    return CEL_OK;
}
