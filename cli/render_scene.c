#include "render_scene.h"

#include "base/parse.h"

#include <celkit/ff9.h>
#include <celkit/limits.h>

/* Reads an option such as "320x240" or "0,-900,-4800". */
static cel_status read_list(cli_call *call, const char *name, char separator, size_t count, int low,
                            int high, int *numbers, cel_error *error) {
    const char *value = cli_value(call, name);
    if (value && !cel_parse_numbers(value, separator, count, low, high, numbers))
        return CLI_MISUSE(
            call, error,
            "--%s takes %zu whole numbers from %d to %d with '%c' between them, not '%s'", name,
            count, low, high, separator, value);
    return CEL_OK;
}

static cel_status read_point(cli_call *call, const char *name, cel_ff9_vertex *point,
                             cel_error *error) {
    int numbers[3] = {};
    CEL_TRY(read_list(call, name, ',', 3, INT16_MIN, INT16_MAX, numbers, error));
    *point = (cel_ff9_vertex){(int16_t)numbers[0], (int16_t)numbers[1], (int16_t)numbers[2]};
    return CEL_OK;
}

static cel_status read_view(cli_call *call, cel_ff9_view *view, cel_error *error) {
    int size[2] = {}, angle = 0;
    CEL_TRY(read_list(call, "size", 'x', 2, 1, CEL_FF9_MOST_VIEW_SIDE, size, error));
    CEL_TRY(cli_integer(call, "angle", -360, 360, &angle, error));
    *view = (cel_ff9_view){.width = size[0], .height = size[1], .turn = angle / 360.0};
    CEL_TRY(cli_threads(call, &view->threads, error));
    CEL_TRY(read_point(call, "camera", &view->eye, error));
    CEL_TRY(read_point(call, "target", &view->target, error));
    bool apart = memcmp(&view->eye, &view->target, sizeof view->eye) != 0;
    if (cli_value(call, "camera") ? !apart : cli_value(call, "target") != NULL)
        return CLI_MISUSE(
            call, error,
            "--camera must name a point other than --target, which is 0,0,0 unless given");
    CEL_TRY(cli_integer(call, "fov", 10, 150, &view->field_of_view, error));
    return cli_integer(call, "frame", 0, INT32_MAX, &view->frame, error);
}

cel_status cli_render_scene(cli_call *call, const cel_input *input, cel_movie_format format,
                            cel_bytes *file, cel_error *error) {
    enum {
        TURN_FRAMES = 120
    };
    cel_ff9_view view;
    cel_ff9_scene scene;
    int frames = cli_value(call, "turntable") ? TURN_FRAMES : 1;
    CEL_TRY(read_view(call, &view, error));
    CEL_TRY(cli_integer(call, "frames", 1, CEL_LIMIT_ANIMATION_FRAMES, &frames, error));
    view.spin = cli_value(call, "turntable") ? 1.0 / frames : 0;
    CEL_TRY(cel_ff9_scene_read(input->content, call->arena, &scene, error));
    return cel_ff9_film(&scene, &view, (size_t)frames, format, call->arena, file, error);
}

cel_status cli_render_tim(cli_call *call, const cel_input *input, cel_movie_format format,
                          cel_bytes *file, cel_error *error) {
    cel_tim tim;
    cel_movie_frame frame = {.ticks = 1};
    CEL_TRY(cel_tim_read(input->content, &tim, error));
    CEL_TRY(cel_tim_draw(&tim, call->arena, &frame.image, error));
    return cel_movie_write(&(cel_movie){.frames = &frame, .frame_count = 1}, format, NULL,
                           call->arena, file, error);
}
