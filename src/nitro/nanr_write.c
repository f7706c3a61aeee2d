#include "nitro/nanr_write.h"

#include "nitro/framing_write.h"

enum {
    HEADER_SIZE = 0x18,
    EXTENSION_FIELD = 0x14,
};

/* A frame's element as it will be stored. */
typedef struct element {
    uint8_t bytes[16];
    uint32_t size;
    uint32_t copy;
    uint32_t number; /* among the distinct copies of these bytes */
    uint32_t offset;
    struct element *first; /* the earliest frame's that it shares with */
} element;

cel_nanr_element cel_nanr_element_for(const cel_nanr_sequence *sequence, cel_nanr_element least) {
    for (size_t i = 0; i < sequence->frame_count; i++) {
        const cel_nanr_frame *frame = &sequence->frames[i];
        bool unset = frame->scale_x == 0 && frame->scale_y == 0;
        bool unit = frame->scale_x == CEL_NANR_UNIT_SCALE && frame->scale_y == CEL_NANR_UNIT_SCALE;
        if (frame->angle != 0 || !(unset || unit))
            return CEL_NANR_TRANSFORM;
        if (least == CEL_NANR_INDEX && (frame->x != 0 || frame->y != 0))
            least = CEL_NANR_POSITION;
    }
    return least;
}

static element element_of(const cel_nanr_frame *frame, cel_nanr_element kind) {
    element made = {.size = 2, .copy = frame->copy};
    cel_store16(made.bytes, frame->index);
    if (kind == CEL_NANR_INDEX)
        return made;
    made.size = kind == CEL_NANR_TRANSFORM ? 16 : 8;
    cel_store16(made.bytes + 2, kind == CEL_NANR_TRANSFORM ? frame->angle : CEL_NITRO_FILLER);
    if (kind == CEL_NANR_TRANSFORM) {
        cel_store32(made.bytes + 4, (uint32_t)frame->scale_x);
        cel_store32(made.bytes + 8, (uint32_t)frame->scale_y);
    }
    cel_store16(made.bytes + made.size - 4, (uint16_t)frame->x);
    cel_store16(made.bytes + made.size - 2, (uint16_t)frame->y);
    return made;
}

/* The earliest element whose first `key_size` bytes are the same. `table` has `mask` + 1 places. */
static element *intern(element **table, size_t mask, element *wanted, size_t key_size) {
    uint64_t hash = 0;
    for (size_t i = 0; i < key_size; i += 4)
        hash = (hash + (hash >> 29) + cel_load32((uint8_t *)wanted + i)) * 0x9E3779B97F4A7C15u;
    size_t at = (size_t)(hash >> 40) & mask;
    while (table[at] && memcmp(table[at], wanted, key_size) != 0)
        at = (at + 1) & mask;
    if (!table[at])
        table[at] = wanted;
    return table[at];
}

static cel_status share_elements(const cel_nanr *nanr, cel_arena *arena, element **result,
                                 size_t *count, cel_error *error) {
    CEL_TRY(cel_nitro_check_count(nanr->sequence_count, "sequences", error));
    *count = 0;
    for (size_t i = 0; i < nanr->sequence_count; i++)
        *count += nanr->sequences[i].frame_count;
    CEL_TRY(cel_nitro_check_count(*count, "frames", error));
    size_t places = 2;
    while (places < 2 * *count)
        places *= 2;
    element **table;
    uint32_t *copies; /* so far, by the earliest frame with the same bytes */
    CEL_NEW(arena, table, 2 * places, error);
    CEL_NEW(arena, copies, *count, error);
    CEL_NEW_RAW(arena, *result, *count, error);
    element *next = *result;
    for (size_t i = 0; i < nanr->sequence_count; i++) {
        const cel_nanr_sequence *sequence = &nanr->sequences[i];
        cel_nanr_element kind = cel_nanr_element_for(sequence, sequence->element);
        for (size_t j = 0; j < sequence->frame_count; j++, next++) {
            *next = element_of(&sequence->frames[j], kind);
            next->first = intern(table, places - 1, next, offsetof(element, number));
            if (next->first == next) {
                element *equal = intern(table + places, places - 1, next, offsetof(element, copy));
                next->number = copies[equal - *result]++;
            }
        }
    }
    return CEL_OK;
}

cel_status cel_nanr_number_copies(const cel_nanr *nanr, cel_arena *arena, uint32_t **numbers,
                                  cel_error *error) {
    element *elements;
    size_t count;
    CEL_TRY(share_elements(nanr, arena, &elements, &count, error));
    CEL_NEW_RAW(arena, *numbers, count, error);
    for (size_t i = 0; i < count; i++)
        (*numbers)[i] = elements[i].first->number;
    return CEL_OK;
}

static void put_sequences(cel_writer *out, const cel_nanr *nanr) {
    for (size_t i = 0, offset = 0; i < nanr->sequence_count; i++) {
        const cel_nanr_sequence *sequence = &nanr->sequences[i];
        cel_put_u16(out, sequence->frame_count);
        cel_put_u16(out, sequence->loop_start);
        cel_put_u16(out, cel_nanr_element_for(sequence, sequence->element));
        cel_put_u16(out, nanr->multicell != sequence->other_target ? 2 : 1);
        cel_put_u32(out, sequence->mode ? sequence->mode : CEL_NANR_LOOP);
        cel_put_u32(out, offset);
        offset += 8 * sequence->frame_count;
    }
}

/* Elements go in order of first use, padded to 4 bytes after each sequence. */
static void put_frames(cel_writer *out, const cel_nanr *nanr, element *next, size_t count) {
    size_t record = out->size;
    cel_put_fill(out, 0, 8 * count);
    size_t base = out->size;
    for (size_t i = 0; i < nanr->sequence_count; i++) {
        const cel_nanr_sequence *sequence = &nanr->sequences[i];
        for (size_t j = 0; j < sequence->frame_count; j++, next++, record += 8) {
            if (next->first == next) {
                next->offset = (uint32_t)(out->size - base);
                cel_put(out, next->bytes, next->size);
            }
            cel_patch_u32(out, record, next->first->offset);
            cel_patch_u32(out, record + 4,
                          sequence->frames[j].duration | (uint32_t)CEL_NITRO_FILLER << 16);
        }
        cel_put_padding(out, 4, nanr->quirks.zero_filler ? 0 : 0xCC);
    }
}

static void put_user_values(cel_nitro_writer *writer, const cel_nanr *nanr, size_t frame_count) {
    cel_writer *out = &writer->out;
    size_t count = nanr->sequence_count;
    size_t pointers = 8 + 12 * count, values = pointers + 4 * frame_count;
    cel_nitro_put_user_header(writer, "TAAU", count, 16 * count + 8 * frame_count);
    for (size_t i = 0, before = 0; i < count; before += nanr->sequences[i++].frame_count) {
        cel_put_u16(out, nanr->sequences[i].frame_count);
        cel_put_u16(out, CEL_NITRO_FILLER);
        cel_put_u32(out, values + 4 * i);
        cel_put_u32(out, pointers + 4 * before);
    }
    for (size_t i = 0; i < frame_count; i++)
        cel_put_u32(out, values + 4 * (count + i));
    for (size_t i = 0; i < count; i++)
        cel_put_u32(out, nanr->sequences[i].user_value);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < nanr->sequences[i].frame_count; j++)
            cel_put_u32(out, nanr->sequences[i].frames[j].user_value);
}

cel_status cel_nanr_write(const cel_nanr *nanr, cel_arena *arena, cel_bytes *file,
                          cel_error *error) {
    element *elements;
    size_t count;
    CEL_TRY(share_elements(nanr, arena, &elements, &count, error));
    cel_nitro_writer writer = cel_nitro_begin(nanr->multicell ? &cel_nmar_format : &cel_nanr_format,
                                              &nanr->quirks.framing, arena);
    cel_writer *out = &writer.out;
    size_t frames = HEADER_SIZE + 16 * nanr->sequence_count;
    cel_put_u16(out, nanr->sequence_count);
    cel_put_u16(out, count);
    cel_put_u32(out, HEADER_SIZE);
    cel_put_u32(out, frames);
    cel_put_u32(out, frames + 8 * count);
    cel_put_fill(out, 0, 8);
    put_sequences(out, nanr);
    put_frames(out, nanr, elements, count);
    if (nanr->has_user_values || nanr->quirks.framing.extension_at_tail)
        cel_nitro_point_here(&writer, EXTENSION_FIELD);
    if (nanr->has_user_values)
        put_user_values(&writer, nanr, count);
    cel_nitro_put_labels(&writer, nanr->multicell ? CEL_UEXT_ABSENT : CEL_UEXT_ZERO, &nanr->labels,
                         &nanr->quirks.labels);
    return cel_nitro_finish(&writer, file, error);
}
