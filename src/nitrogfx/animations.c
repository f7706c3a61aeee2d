/* NANR and NMAR, to and from the JSON of nitrogfx, where frames share "results". */
#include "nitrogfx/json.h"

#include <celkit/nanr.h>

typedef struct results {
    const cel_json *items;
    size_t count;
} results;

/* As the console does, this takes only the fields that the sequence's kind of element has. */
static cel_nanr_frame parse_frame(const cel_json *object, cel_nanr_element element, results all) {
    cel_json_object(object, "frameDelay|resultId");
    cel_nanr_frame frame = {.duration = cel_gfx_half(object, "frameDelay")};
    if (all.count == 0)
        cel_json_fail(object, "a frame needs an entry in \"animationResults\"");
    frame.copy =
        (uint32_t)cel_json_int(cel_json_find(object, "resultId"), 0, (int64_t)all.count - 1, 0);
    const cel_json *result = all.count ? &all.items[frame.copy] : NULL;
    const cel_json *type = cel_json_find(result, "resultType");
    if (cel_json_int(type, 0, CEL_NANR_POSITION, 0) != element && element != CEL_NANR_INDEX)
        cel_json_fail(object,
                      "the sequence's \"animationElement\" is %d, but result %u has another "
                      "\"resultType\"",
                      element, frame.copy);
    frame.index = cel_gfx_half(result, "index");
    if (element != CEL_NANR_INDEX) {
        frame.x = (int16_t)cel_gfx_half(result, "positionX");
        frame.y = (int16_t)cel_gfx_half(result, "positionY");
    }
    if (element == CEL_NANR_TRANSFORM) {
        frame.angle = cel_gfx_half(result, "rotation");
        frame.scale_x = (int32_t)cel_gfx_word(result, "scaleX");
        frame.scale_y = (int32_t)cel_gfx_word(result, "scaleY");
    }
    return frame;
}

static cel_status parse_sequence(cel_gfx_job *job, const cel_json *object, results all,
                                 cel_nanr_sequence *sequence, cel_error *error) {
    cel_json_object(
        object, "frameCount|loopStartFrame|animationElement|animationType|playbackMode|frameData");
    int64_t target = cel_json_int(cel_json_need(object, "animationType"), 1, 2, 1);
    sequence->other_target = (target == 2) != (job->conversion->variant != 0);
    sequence->loop_start = cel_gfx_half(object, "loopStartFrame");
    sequence->mode = (cel_nanr_mode)cel_json_int(cel_json_need(object, "playbackMode"),
                                                 CEL_NANR_ONCE, CEL_NANR_PING_PONG_LOOP, 0);
    sequence->element = (cel_nanr_element)cel_json_int(cel_json_find(object, "animationElement"), 0,
                                                       CEL_NANR_POSITION, 0);
    const cel_json *frames =
        cel_gfx_counted(object, "frameData", "frameCount", &sequence->frame_count);
    CEL_NEW_RAW(job->arena, sequence->frames, sequence->frame_count, error);
    for (size_t i = 0; i < sequence->frame_count; i++)
        sequence->frames[i] = parse_frame(&frames[i], sequence->element, all);
    return CEL_OK;
}

static size_t count_frames(const cel_nanr *nanr) {
    size_t count = 0;
    for (size_t i = 0; i < nanr->sequence_count; i++)
        count += nanr->sequences[i].frame_count;
    return count;
}

static void parse_user_values(const cel_json *root, cel_nanr *nanr) {
    const cel_json *data =
        cel_json_object(cel_json_need(root, "uaatData"), "sequenceAttributes|frameAttributes");
    const cel_json *of_sequence = cel_gfx_items(data, "sequenceAttributes", nanr->sequence_count);
    const cel_json *of_frame = cel_gfx_items(data, "frameAttributes", count_frames(nanr));
    for (size_t i = 0; of_sequence && i < nanr->sequence_count; i++) {
        cel_nanr_sequence *sequence = &nanr->sequences[i];
        sequence->user_value = cel_gfx_bits(of_sequence++, 32);
        for (size_t j = 0; of_frame && j < sequence->frame_count; j++)
            sequence->frames[j].user_value = cel_gfx_bits(of_frame++, 32);
    }
}

cel_status cel_gfx_json_to_nanr(cel_gfx_job *job, cel_bytes input, cel_error *error) {
    const cel_json *root;
    CEL_TRY(cel_json_load(input, job->arena, &root, error));
    cel_json_object(root, "uaatEnabled|sequenceCount|frameCount|sequences|animationResults|"
                          "resultCount|uaatData|" GFX_LABEL_KEYS);
    cel_json_need(root, "sequences");
    results all;
    all.items = cel_gfx_counted(root, "animationResults", "resultCount", &all.count);
    for (size_t i = 0; i < all.count; i++)
        cel_json_object(&all.items[i],
                        "resultType|index|rotation|scaleX|scaleY|positionX|positionY");
    cel_nanr nanr = {.multicell = job->conversion->variant,
                     .has_user_values = cel_json_bool_at(root, "uaatEnabled")};
    const cel_json *sequences =
        cel_gfx_counted(root, "sequences", "sequenceCount", &nanr.sequence_count);
    CEL_NEW(job->arena, nanr.sequences, nanr.sequence_count, error);
    for (size_t i = 0; i < nanr.sequence_count; i++)
        CEL_TRY(parse_sequence(job, &sequences[i], all, &nanr.sequences[i], error));
    const cel_json *stated = cel_json_find(root, "frameCount");
    int64_t frames = (int64_t)count_frames(&nanr);
    if (cel_json_int(stated, 0, UINT16_MAX, frames) != frames)
        cel_json_fail(stated, "the sequences have %lld frames in all", (long long)frames);
    if (nanr.has_user_values)
        parse_user_values(root, &nanr);
    CEL_TRY(cel_gfx_parse_labels(job, root, &nanr.labels, &nanr.quirks.labels, error));
    CEL_TRY(cel_json_status(root));
    CEL_TRY(cel_nanr_write(&nanr, job->arena, &input, error));
    return cel_gfx_finish(job, input, error);
}

typedef struct result {
    const cel_nanr_frame *frame;
    cel_nanr_element element;
} result;

typedef struct result_list {
    result *items; /* in order of first use */
    size_t count;
    uint16_t *numbers; /* one more than the position, by the element's offset in the file */
} result_list;

static size_t result_for(result_list *all, const cel_nanr_frame *frame, cel_nanr_element element) {
    uint16_t *number = &all->numbers[frame->copy];
    if (!*number || all->items[*number - 1].element != element) {
        all->items[all->count++] = (result){frame, element};
        *number = (uint16_t)all->count;
    }
    return *number - 1u;
}

static void put_sequence(cel_json_writer *json, const cel_nanr_sequence *sequence, bool multicell,
                         result_list *all) {
    cel_json_begin_object(json, NULL, CEL_JSON_BLOCK);
    cel_json_put_int(json, "frameCount", (int64_t)sequence->frame_count);
    cel_json_put_int(json, "loopStartFrame", sequence->loop_start);
    cel_json_put_int(json, "animationElement", sequence->element);
    cel_json_put_int(json, "animationType", multicell != sequence->other_target ? 2 : 1);
    cel_json_put_int(json, "playbackMode", sequence->mode);
    cel_json_begin_array(json, "frameData", CEL_JSON_BLOCK);
    for (size_t i = 0; i < sequence->frame_count; i++) {
        const cel_nanr_frame *frame = &sequence->frames[i];
        cel_json_begin_object(json, NULL, CEL_JSON_BLOCK);
        cel_json_put_int(json, "frameDelay", (int16_t)frame->duration);
        cel_json_put_int(json, "resultId", (int64_t)result_for(all, frame, sequence->element));
        cel_json_end(json);
    }
    cel_json_end(json);
    cel_json_end(json);
}

static void put_result(cel_json_writer *json, result pose) {
    cel_json_begin_object(json, NULL, CEL_JSON_BLOCK);
    cel_json_put_int(json, "resultType", pose.element);
    cel_json_put_int(json, "index", (int16_t)pose.frame->index);
    if (pose.element == CEL_NANR_TRANSFORM) {
        cel_json_put_int(json, "rotation", pose.frame->angle);
        cel_json_put_int(json, "scaleX", pose.frame->scale_x);
        cel_json_put_int(json, "scaleY", pose.frame->scale_y);
    }
    if (pose.element != CEL_NANR_INDEX) {
        cel_json_put_int(json, "positionX", pose.frame->x);
        cel_json_put_int(json, "positionY", pose.frame->y);
    }
    cel_json_end(json);
}

static void put_user_values(cel_json_writer *json, const cel_nanr *nanr) {
    cel_json_begin_object(json, "uaatData", CEL_JSON_BLOCK);
    cel_json_begin_array(json, "sequenceAttributes", CEL_JSON_BLOCK);
    for (size_t i = 0; i < nanr->sequence_count; i++)
        cel_json_put_int(json, NULL, (int32_t)nanr->sequences[i].user_value);
    cel_json_end(json);
    cel_json_begin_array(json, "frameAttributes", CEL_JSON_BLOCK);
    for (size_t i = 0; i < nanr->sequence_count; i++)
        for (size_t j = 0; j < nanr->sequences[i].frame_count; j++)
            cel_json_put_int(json, NULL, (int32_t)nanr->sequences[i].frames[j].user_value);
}

cel_status cel_gfx_nanr_to_json(cel_gfx_job *job, cel_bytes input, cel_error *error) {
    cel_nanr nanr;
    CEL_TRY(cel_nanr_read(input, job->arena, &nanr, error));
    CEL_TRY(cel_notes_require_whole(nanr.notes, error));
    result_list all = {};
    CEL_NEW_RAW(job->arena, all.items, count_frames(&nanr), error);
    CEL_NEW(job->arena, all.numbers, input.size, error);
    cel_json_writer json = cel_gfx_begin_json(job);
    cel_json_put_bool(&json, "labelEnabled", cel_gfx_has_labels(&nanr.labels, &nanr.quirks.labels));
    cel_json_put_bool(&json, "uaatEnabled", nanr.has_user_values);
    cel_json_put_int(&json, "sequenceCount", (int64_t)nanr.sequence_count);
    cel_json_put_int(&json, "frameCount", (int64_t)count_frames(&nanr));
    cel_json_begin_array(&json, "sequences", CEL_JSON_BLOCK);
    for (size_t i = 0; i < nanr.sequence_count; i++)
        put_sequence(&json, &nanr.sequences[i], nanr.multicell, &all);
    cel_json_end(&json);
    cel_json_begin_array(&json, "animationResults", CEL_JSON_BLOCK);
    for (size_t i = 0; i < all.count; i++)
        put_result(&json, all.items[i]);
    cel_json_end(&json);
    cel_json_put_int(&json, "resultCount", (int64_t)all.count);
    cel_gfx_put_labels(&json, &nanr.labels, &nanr.quirks.labels, 0);
    if (nanr.has_user_values)
        put_user_values(&json, &nanr);
    return cel_gfx_emit_json(job, job->output.text, &json, error);
}
