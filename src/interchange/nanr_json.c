#include "base/text.h"
#include "interchange/nitro_json.h"
#include "interchange/quirks_json.h"
#include "nitro/nanr_write.h"

#include <math.h>

/* From CEL_NANR_ONCE, and in the order of cel_nanr_element. */
#define MODE_NAMES "once|loop|ping_pong_once|ping_pong_loop"
#define ELEMENT_NAMES "index|transform|position"
#define FRAME_KEYS "|duration|x|y|angle|scale_x|scale_y|user_value|copy"

constexpr int FULL_TURN = 65536;
/* The fewest decimals that tell all stored values apart. */
constexpr int ANGLE_DECIMALS = 1000;
constexpr int SCALE_DECIMALS = 10000;

static const cel_quirk quirks[] = {
    CEL_QUIRK(cel_nanr, framing, FRAMING),
    CEL_QUIRK(cel_nanr, labels, LABELS),
    CEL_QUIRK(cel_nanr, zero_filler, BOOL),
    {},
};

static void put_scale(cel_json_writer *json, const char *key, int32_t scale, bool full) {
    if (full || scale != CEL_NANR_UNIT_SCALE)
        cel_json_put_fixed(json, key, llround((double)scale * SCALE_DECIMALS / CEL_NANR_UNIT_SCALE),
                           SCALE_DECIMALS);
}

static void put_frames(cel_json_writer *json, const cel_nanr *nanr,
                       const cel_nanr_sequence *sequence, const uint32_t *copies, bool full) {
    cel_nanr_element element = cel_nanr_element_for(sequence, sequence->element);
    cel_json_begin_array(json, "frames", CEL_JSON_BLOCK);
    for (size_t i = 0; i < sequence->frame_count; i++) {
        const cel_nanr_frame *frame = &sequence->frames[i];
        cel_json_begin_object(json, NULL, CEL_JSON_LINE);
        cel_json_put_int(json, nanr->multicell ? "multicell" : "cell", frame->index);
        cel_json_put_int(json, "duration", frame->duration);
        cel_json_put_int_if(json, "x", frame->x, full && element != CEL_NANR_INDEX);
        cel_json_put_int_if(json, "y", frame->y, full && element != CEL_NANR_INDEX);
        if (element == CEL_NANR_TRANSFORM) {
            if (full || frame->angle != 0)
                cel_json_put_fixed(json, "angle",
                                   llround(frame->angle * 360.0 * ANGLE_DECIMALS / FULL_TURN),
                                   ANGLE_DECIMALS);
            put_scale(json, "scale_x", frame->scale_x, full);
            put_scale(json, "scale_y", frame->scale_y, full);
        }
        if (nanr->has_user_values)
            cel_json_put_int_if(json, "user_value", frame->user_value, full);
        cel_json_put_int_if(json, "copy", copies[i], false);
        cel_json_end(json);
    }
    cel_json_end(json);
}

cel_status cel_nanr_put_json(cel_json_writer *json, const cel_nanr *nanr, cel_detail detail,
                             cel_error *error) {
    bool full = detail == CEL_DETAIL_FULL, named = nanr->labels.count == nanr->sequence_count;
    uint32_t *copies;
    CEL_TRY(cel_nanr_number_copies(nanr, json->out.arena, &copies, error));
    cel_json_put_bool_if(json, "user_values", nanr->has_user_values, full);
    cel_json_begin_array(json, "sequences", CEL_JSON_BLOCK);
    for (size_t i = 0; i < nanr->sequence_count; i++) {
        const cel_nanr_sequence *sequence = &nanr->sequences[i];
        cel_json_begin_object(json, NULL, CEL_JSON_BLOCK);
        if (named)
            cel_json_put_text(json, "name", nanr->labels.names[i]);
        cel_nanr_mode mode = sequence->mode ? sequence->mode : CEL_NANR_LOOP;
        cel_json_put_choice(json, "mode", MODE_NAMES, (int)mode - CEL_NANR_ONCE);
        cel_json_put_int_if(json, "loop_start", sequence->loop_start, full);
        cel_nanr_element element = cel_nanr_element_for(sequence, sequence->element);
        if (full || element != cel_nanr_element_for(sequence, CEL_NANR_INDEX))
            cel_json_put_choice(json, "element", ELEMENT_NAMES, (int)element);
        if (nanr->has_user_values)
            cel_json_put_int_if(json, "user_value", sequence->user_value, full);
        cel_json_put_bool_if(json, "other_target", sequence->other_target, false);
        put_frames(json, nanr, sequence, copies, full);
        copies += sequence->frame_count;
        cel_json_end(json);
    }
    cel_json_end(json);
    if (!named)
        cel_labels_put_json(json, &nanr->labels);
    cel_quirks_put_json(json, quirks, nanr);
    return CEL_OK;
}

static int32_t get_scale(const cel_json *frame, const char *key) {
    double limit = -(double)INT32_MIN / CEL_NANR_UNIT_SCALE;
    double scale = cel_json_real(cel_json_find(frame, key), -limit, limit, 1);
    return (int32_t)CEL_MIN(llround(scale * CEL_NANR_UNIT_SCALE), INT32_MAX);
}

static void get_frame(const cel_json *value, const cel_nanr *nanr, cel_nanr_frame *frame) {
    value = cel_json_object(value, nanr->multicell ? "multicell" FRAME_KEYS : "cell" FRAME_KEYS);
    const cel_json *index = cel_json_need(value, nanr->multicell ? "multicell" : "cell");
    frame->index = (uint16_t)cel_json_int(index, 0, UINT16_MAX, 0);
    frame->duration = (uint16_t)cel_json_int(cel_json_need(value, "duration"), 0, UINT16_MAX, 0);
    frame->x = (int16_t)cel_json_int_at(value, "x", INT16_MIN, INT16_MAX);
    frame->y = (int16_t)cel_json_int_at(value, "y", INT16_MIN, INT16_MAX);
    double degrees = cel_json_real(cel_json_find(value, "angle"), -360, 360, 0);
    frame->angle = (uint16_t)llround(degrees * FULL_TURN / 360);
    frame->scale_x = get_scale(value, "scale_x");
    frame->scale_y = get_scale(value, "scale_y");
    frame->user_value = cel_user_value_get_json(value, nanr->has_user_values);
    frame->copy = (uint32_t)cel_json_int_at(value, "copy", 0, UINT16_MAX);
}

static cel_status get_sequence(const cel_json *value, const cel_nanr *nanr, cel_arena *arena,
                               cel_nanr_sequence *sequence, cel_error *error) {
    value = cel_json_object(value, "name|mode|loop_start|element|frames|user_value|other_target");
    int mode =
        cel_json_choice(cel_json_find(value, "mode"), MODE_NAMES, CEL_NANR_LOOP - CEL_NANR_ONCE);
    int element = cel_json_choice(cel_json_find(value, "element"), ELEMENT_NAMES, CEL_NANR_INDEX);
    const cel_json *frames = cel_json_need(value, "frames");
    sequence->frame_count = cel_json_array(frames, 0, UINT16_MAX);
    CEL_NEW(arena, sequence->frames, sequence->frame_count, error);
    for (size_t i = 0; i < sequence->frame_count; i++) {
        get_frame(&frames->items[i], nanr, &sequence->frames[i]);
        /* The writer would take a scale of 0 for one that was never set. */
        if (sequence->frames[i].scale_x == 0)
            element = CEL_NANR_TRANSFORM;
    }
    int last = CEL_MAX((int)sequence->frame_count - 1, 0);
    sequence->loop_start = (uint16_t)cel_json_int_at(value, "loop_start", 0, last);
    sequence->mode = (cel_nanr_mode)(CEL_NANR_ONCE + mode);
    sequence->element = cel_nanr_element_for(sequence, (cel_nanr_element)element);
    sequence->user_value = cel_user_value_get_json(value, nanr->has_user_values);
    sequence->other_target = cel_json_bool_at(value, "other_target");
    return CEL_OK;
}

/* Once any sequence has a name, all need one: the file pairs names and sequences by position. */
static cel_status get_names(const cel_json *sequences, cel_arena *arena, cel_nanr *nanr,
                            cel_error *error) {
    const cel_json *root = sequences->parent;
    bool named = false;
    for (size_t i = 0; i < nanr->sequence_count; i++)
        named |= cel_json_find(&sequences->items[i], "name") != NULL;
    if (!named)
        return cel_labels_get_json(root, arena, &nanr->labels, error);
    cel_json_fail(cel_json_find(root, "labels"), "give either this or the sequences' names");
    nanr->labels.count = nanr->sequence_count;
    CEL_NEW_RAW(arena, nanr->labels.names, nanr->labels.count, error);
    for (size_t i = 0; i < nanr->sequence_count; i++) {
        const char *name = cel_json_text(cel_json_find(&sequences->items[i], "name"), NULL);
        CEL_NEED(nanr->labels.names[i] = name ? name : cel_format(arena, "CellAnime%zu", i), error);
    }
    return CEL_OK;
}

cel_status cel_nanr_get_json(const cel_json *root, bool multicell, cel_arena *arena, cel_nanr *nanr,
                             cel_error *error) {
    *nanr = (cel_nanr){.multicell = multicell};
    cel_json_object(root, "format|type|user_values|sequences|labels|quirks");
    nanr->has_user_values = cel_json_bool_at(root, "user_values");
    const cel_json *sequences = cel_json_need(root, "sequences");
    CEL_TRY(cel_json_status(root));
    nanr->sequence_count = cel_json_array(sequences, 0, UINT16_MAX);
    CEL_NEW(arena, nanr->sequences, nanr->sequence_count, error);
    for (size_t i = 0; i < nanr->sequence_count; i++)
        CEL_TRY(get_sequence(&sequences->items[i], nanr, arena, &nanr->sequences[i], error));
    CEL_TRY(get_names(sequences, arena, nanr, error));
    cel_quirks_get_json(root, quirks, nanr);
    return cel_json_status(root);
}
