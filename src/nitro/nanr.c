#include "nitro/framing.h"

#include <celkit/nanr.h>

typedef struct bank {
    cel_nitro_reader reader;
    cel_nanr *nanr;
    uint64_t frames, elements; /* offsets in the body */
    size_t frame_count;
} bank;

bool cel_nmar_matches(cel_bytes file) {
    return cel_nitro_matches(file, &cel_nmar_format);
}

bool cel_nanr_matches(cel_bytes file) {
    return cel_nitro_matches(file, &cel_nanr_format) || cel_nmar_matches(file);
}

static void take_element(cel_cursor *cursor, cel_nanr_element element, cel_nanr_frame *frame) {
    frame->index = cel_take_u16(cursor);
    frame->scale_x = frame->scale_y = CEL_NANR_UNIT_SCALE;
    if (element == CEL_NANR_INDEX)
        return;
    uint16_t second = cel_take_u16(cursor);
    if (element == CEL_NANR_TRANSFORM) {
        frame->angle = second;
        frame->scale_x = cel_take_s32(cursor);
        frame->scale_y = cel_take_s32(cursor);
    }
    frame->x = cel_take_s16(cursor);
    frame->y = cel_take_s16(cursor);
}

static cel_status read_frames(bank *bank, uint64_t offset, cel_nanr_sequence *sequence) {
    cel_nitro_reader *reader = &bank->reader;
    const uint8_t *record;
    CEL_TRY(cel_nitro_take(reader, bank->frames + offset, sequence->frame_count * 8,
                           "a sequence's frames", &record));
    CEL_NEW(reader->arena, sequence->frames, sequence->frame_count, reader->error);
    for (size_t i = 0; i < sequence->frame_count; i++, record += 8) {
        cel_nanr_frame *frame = &sequence->frames[i];
        frame->copy = cel_load32(record);
        frame->duration = cel_load16(record + 4);
        cel_cursor element = cel_nitro_body(reader, bank->elements + frame->copy);
        take_element(&element, sequence->element, frame);
        CEL_TRY(cel_nitro_cover(reader, &element, "a frame's element"));
    }
    if (!cel_nitro_take_padding(reader, 0xCCCC) && cel_nitro_take_padding(reader, 0))
        bank->nanr->quirks.zero_filler = true;
    return CEL_OK;
}

static cel_status read_sequence(bank *bank, const uint8_t *record, cel_nanr_sequence *sequence) {
    cel_nitro_reader *reader = &bank->reader;
    size_t at = (size_t)(record - reader->file.data);
    uint16_t loop_start = cel_load16(record + 2), element = cel_load16(record + 4);
    uint32_t mode = cel_load32(record + 8);
    if (element > CEL_NANR_POSITION)
        return CEL_CORRUPT(reader->error, at + 4, "expected an element kind from 0 to 2, found %u",
                           element);
    sequence->frame_count = cel_load16(record);
    bank->frame_count += sequence->frame_count;
    if (bank->frame_count > CEL_MIN(cel_nitro_most_records(reader->file, 8), UINT16_MAX))
        return CEL_FAIL_AT(reader->error, CEL_ERROR_LIMIT, at,
                           "the sequences use far more frames than the file can hold");
    bool known_mode = mode >= CEL_NANR_ONCE && mode <= CEL_NANR_PING_PONG_LOOP;
    sequence->loop_start = loop_start < sequence->frame_count ? loop_start : 0;
    sequence->element = (cel_nanr_element)element;
    sequence->other_target = cel_load16(record + 6) == (bank->nanr->multicell ? 1 : 2);
    sequence->mode = known_mode ? (cel_nanr_mode)mode : CEL_NANR_LOOP;
    CEL_TRY(cel_nitro_note(reader, sequence->loop_start != loop_start, at + 2,
                           "a loop starts past its sequence's last frame; taken as 0"));
    CEL_TRY(cel_nitro_note(reader, !known_mode, at + 8, "a play mode is unknown; taken as a loop"));
    return read_frames(bank, cel_load32(record + 12), sequence);
}

static cel_status read_user_values(cel_nitro_reader *reader, uint64_t base, cel_nanr *nanr) {
    cel_cursor records = cel_nitro_body(reader, base + 8);
    for (size_t i = 0; i < nanr->sequence_count; i++) {
        cel_nanr_sequence *sequence = &nanr->sequences[i];
        size_t count = cel_take_u16(&records);
        cel_take(&records, 2);
        CEL_TRY(cel_nitro_user_value(reader, base, &records, &sequence->user_value));
        cel_cursor pointers = cel_nitro_body(reader, base + cel_take_u32(&records));
        CEL_TRY(cel_nitro_cover(reader, &records, "the UAAT block"));
        for (size_t j = 0; j < CEL_MIN(count, sequence->frame_count); j++)
            CEL_TRY(cel_nitro_user_value(reader, base, &pointers, &sequence->frames[j].user_value));
    }
    return cel_nitro_cover(reader, &records, "the UAAT block");
}

cel_status cel_nanr_read(cel_bytes file, cel_arena *arena, cel_nanr *nanr, cel_error *error) {
    *nanr = (cel_nanr){.multicell = cel_nitro_has_tag(file, 0, cel_nmar_format.tag)};
    bank bank = {{.file = file, arena, error, &nanr->quirks.framing, &nanr->notes}, .nanr = nanr};
    cel_nitro_reader *reader = &bank.reader;
    CEL_TRY(cel_nitro_open(reader, nanr->multicell ? &cel_nmar_format : &cel_nanr_format));
    cel_cursor body = cel_nitro_body(reader, 0);
    nanr->sequence_count = cel_take_u16(&body);
    size_t stated_frames = cel_take_u16(&body);
    uint32_t array = cel_take_u32(&body);
    bank.frames = cel_take_u32(&body);
    bank.elements = cel_take_u32(&body);
    cel_take(&body, 4);
    uint32_t extension = cel_take_u32(&body);
    CEL_TRY(cel_nitro_cover(reader, &body, "the animation bank's header"));

    const uint8_t *records;
    CEL_TRY(
        cel_nitro_take(reader, array, nanr->sequence_count * 16, "the sequence array", &records));
    CEL_NEW(arena, nanr->sequences, nanr->sequence_count, error);
    for (size_t i = 0; i < nanr->sequence_count; i++)
        CEL_TRY(read_sequence(&bank, records + 16 * i, &nanr->sequences[i]));
    CEL_TRY(cel_nitro_note(reader, stated_frames != bank.frame_count, CEL_NITRO_BODY + 2,
                           "the frame count is not the sum over the sequences"));
    nanr->has_user_values =
        cel_nitro_has_user_block(reader, extension, "TAAU", nanr->sequence_count);
    if (nanr->has_user_values)
        CEL_TRY(read_user_values(reader, (uint64_t)extension + 8, nanr));
    CEL_TRY(cel_nitro_end_first_section(reader, nanr->has_user_values ? 0 : extension));
    CEL_TRY(cel_nitro_read_labels(reader, nanr->multicell ? CEL_UEXT_ABSENT : CEL_UEXT_ZERO,
                                  &nanr->labels, &nanr->quirks.labels));
    return cel_nitro_close(reader);
}
