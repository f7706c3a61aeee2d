#include "nitro/nanr_write.h"

#include "nitro/framing_write.h"

enum {
    HEADER_SIZE = 0x18,
    EXTENSION_FIELD = 0x14,
};

/* A frame's element as it will be stored: `size` bytes, from the low end of the first word on. */
typedef struct element {
    uint64_t words[2];
    uint32_t copy;
    uint16_t size;
    uint16_t first; /* the earliest frame that it shares with */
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
    uint64_t position = (uint16_t)frame->x | (uint64_t)(uint16_t)frame->y << 16;
    if (kind == CEL_NANR_INDEX)
        return (element){{frame->index}, frame->copy, .size = 2};
    if (kind != CEL_NANR_TRANSFORM)
        return (element){{frame->index | (uint64_t)CEL_NITRO_FILLER << 16 | position << 32},
                         frame->copy,
                         .size = 8};
    return (element){
        {frame->index | (uint64_t)frame->angle << 16 | (uint64_t)(uint32_t)frame->scale_x << 32,
         (uint32_t)frame->scale_y | position << 32},
        frame->copy,
        .size = 16};
}

static bool are_equal(const element *a, const element *b) {
    return a->words[0] == b->words[0] && a->words[1] == b->words[1] && a->copy == b->copy &&
           a->size == b->size;
}

/* Sets each element's `first`. */
static cel_status find_firsts(element *elements, size_t count, cel_arena *arena, cel_error *error) {
    const uint64_t odd = 0x9E3779B97F4A7C15u;
    unsigned bits = 1;
    while ((size_t)1 << bits < 4 * count)
        bits++;
    uint16_t *table; /* frames, plus 1 */
    CEL_NEW(arena, table, (size_t)1 << bits, error);
    for (size_t i = 0, mask = ((size_t)1 << bits) - 1; i < count; i++) {
        element *own = &elements[i];
        uint64_t hash = (own->words[0] + (own->words[1] + own->copy) * odd) * odd;
        size_t at = (size_t)((hash ^ hash >> 32) * odd >> (64 - bits));
        while (table[at] && !are_equal(&elements[table[at] - 1], own))
            at = (at + 1) & mask;
        if (!table[at])
            table[at] = (uint16_t)(i + 1);
        own->first = table[at] - 1;
    }
    return CEL_OK;
}

static cel_status share_elements(const cel_nanr *nanr, cel_arena *arena, element **result,
                                 size_t *count, cel_error *error) {
    CEL_TRY(cel_nitro_check_count(nanr->sequence_count, "sequences", error));
    *count = 0;
    for (size_t i = 0; i < nanr->sequence_count; i++)
        *count += nanr->sequences[i].frame_count;
    CEL_TRY(cel_nitro_check_count(*count, "frames", error));
    CEL_NEW_RAW(arena, *result, *count, error);
    element *next = *result;
    for (size_t i = 0; i < nanr->sequence_count; i++) {
        const cel_nanr_sequence *sequence = &nanr->sequences[i];
        cel_nanr_element kind = cel_nanr_element_for(sequence, sequence->element);
        for (size_t j = 0; j < sequence->frame_count; j++)
            *next++ = element_of(&sequence->frames[j], kind);
    }
    return find_firsts(*result, *count, arena, error);
}

cel_status cel_nanr_number_copies(const cel_nanr *nanr, cel_arena *arena, uint32_t **numbers,
                                  cel_error *error) {
    element *elements, *alike;
    size_t count;
    CEL_TRY(share_elements(nanr, arena, &elements, &count, error));
    CEL_NEED(alike = cel_duplicate(arena, elements, count * sizeof *elements), error);
    for (size_t i = 0; i < count; i++)
        alike[i].copy = 0;
    CEL_TRY(find_firsts(alike, count, arena, error));
    CEL_NEW_RAW(arena, *numbers, count, error);
    /* `copy` now counts the copies so far, in the earliest frame with the same bytes. */
    for (size_t i = 0; i < count; i++)
        (*numbers)[i] =
            elements[i].first == i ? alike[alike[i].first].copy++ : (*numbers)[elements[i].first];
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

static void put_element(cel_writer *out, const element *own) {
    if (own->size == 2)
        cel_put_u16(out, own->words[0]);
    for (size_t i = 0; i < own->size / 8; i++) {
        cel_put_u32(out, own->words[i]);
        cel_put_u32(out, own->words[i] >> 32);
    }
}

/* Elements go in order of first use, padded to 4 bytes after each sequence. */
static void put_frames(cel_writer *out, const cel_nanr *nanr, const element *elements,
                       size_t count) {
    size_t records = out->size, base = records + 8 * count, number = 0;
    cel_put_space(out, 8 * count);
    for (size_t i = 0; i < nanr->sequence_count; i++) {
        const cel_nanr_sequence *sequence = &nanr->sequences[i];
        for (size_t j = 0; j < sequence->frame_count; j++, number++) {
            const element *own = &elements[number];
            size_t offset = out->size - base;
            if (own->first == number)
                put_element(out, own);
            if (out->failed)
                return;
            uint8_t *record = out->data + records + 8 * number;
            cel_store32(record, own->first == number
                                    ? (uint32_t)offset
                                    : cel_load32(out->data + records + 8 * own->first));
            cel_store32(record + 4,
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
