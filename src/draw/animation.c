/* A sequence, played once through, as a movie. */
#include "draw/draw.h"
#include "sprite/pose.h"

#include <celkit/limits.h>

enum {
    /* The digits of a clock would go on for hours. */
    LONGEST_NODE_WAIT = 60 * CEL_TICKS_PER_SECOND,
    /* A multi-cell is played until all its parts are back in step, if that takes no longer. */
    LONGEST_COMMON_LOOP = 20 * CEL_TICKS_PER_SECOND,
    PART_COST = 64,
};

typedef struct recording {
    const cel_graphics *graphics;
    cel_rig rig;
    cel_arena scratch, pose; /* for the whole recording, and for one pose */
    CEL_LIST(cel_canvas) canvases;
    CEL_LIST(uint32_t) ticks;
    cel_player *nodes;
    size_t most_parts;
    cel_rect bounds;
    uint64_t poses, work; /* the work is counted in pixels drawn */
    uint64_t seek_work;   /* the most that finding the frames of one pose's nodes can take */
} recording;

static bool is_blank(const uint16_t *pixels, int count, size_t step) {
    unsigned any = 0;
    for (size_t i = 0; i < (size_t)count; i++)
        any |= pixels[i * step];
    return !any;
}

/* A copy of the part that shows; 0 x 0 when nothing does. */
static cel_status crop(const cel_canvas *canvas, cel_arena *arena, cel_canvas *cropped,
                       cel_error *error) {
    size_t stride = (size_t)canvas->width;
    const uint16_t *corner = canvas->pixels;
    cel_rect rect = cel_canvas_rect(canvas);
    for (; rect.height && is_blank(corner, rect.width, 1); corner += stride)
        rect.y++, rect.height--;
    *cropped = (cel_canvas){.depth = canvas->depth};
    if (!rect.height)
        return CEL_OK;
    while (is_blank(corner + (size_t)(rect.height - 1) * stride, rect.width, 1))
        rect.height--;
    for (; is_blank(corner, rect.height, stride); corner++)
        rect.x++, rect.width--;
    while (is_blank(corner + rect.width - 1, rect.height, stride))
        rect.width--;
    CEL_TRY(cel_canvas_new(rect, canvas->depth, arena, cropped, error));
    for (size_t y = 0, width = (size_t)rect.width; y < (size_t)rect.height; y++)
        memcpy(cropped->pixels + y * width, corner + y * stride, width * sizeof *corner);
    return CEL_OK;
}

static bool canvases_equal(const cel_canvas *a, const cel_canvas *b) {
    return a->width == b->width && a->height == b->height && a->origin_x == b->origin_x &&
           a->origin_y == b->origin_y &&
           (!a->width || memcmp(a->pixels, b->pixels, cel_canvas_area(a) * sizeof *a->pixels) == 0);
}

static cel_status spend(recording *recording, uint64_t pixels, cel_error *error) {
    recording->work += pixels;
    if (recording->work <= CEL_LIMIT_ANIMATION_PIXELS)
        return CEL_OK;
    return CEL_FAIL(error, CEL_ERROR_LIMIT, "the animation is past the limit of %u pixels drawn",
                    CEL_LIMIT_ANIMATION_PIXELS);
}

static cel_status draw_pose(recording *recording, const cel_player *player, cel_canvas *canvas,
                            cel_error *error) {
    cel_figure figure = {};
    for (size_t i = 0, count = cel_pose_count(&recording->rig, player); i < count; i++) {
        cel_part part;
        uint64_t before = figure.obj_pixels, cost = PART_COST;
        if (cel_pose_part_from(&recording->rig, player, i, &recording->nodes[i], &part)) {
            CEL_TRY(cel_figure_add(&figure, recording->graphics, &part, &recording->pose, error));
            cost += part.cell->obj_count;
        }
        CEL_TRY(spend(recording, cost + figure.obj_pixels - before, error));
    }
    CEL_TRY(cel_figure_draw(&figure, recording->graphics, &recording->pose, canvas, error));
    return spend(recording, recording->seek_work + cel_canvas_area(canvas), error);
}

/* A pose that looks like the one before only lengthens that. */
static cel_status record(recording *recording, const cel_player *player, uint32_t ticks,
                         cel_error *error) {
    CEL_TRY(cel_movie_check_size(++recording->poses, 0, error));
    cel_canvas whole, shown;
    CEL_TRY(draw_pose(recording, player, &whole, error));
    cel_arena_mark mark = cel_arena_save(&recording->scratch);
    CEL_TRY(crop(&whole, &recording->scratch, &shown, error));
    cel_arena_free(&recording->pose);
    size_t count = recording->canvases.count;
    if (count && canvases_equal(&recording->canvases.items[count - 1], &shown)) {
        cel_arena_rewind(&recording->scratch, mark);
        recording->ticks.items[count - 1] += ticks;
        return CEL_OK;
    }
    CEL_PUSH(&recording->scratch, recording->canvases, shown, error);
    CEL_PUSH(&recording->scratch, recording->ticks, CEL_MAX(ticks, 1), error);
    recording->bounds = cel_rect_union(recording->bounds, cel_canvas_rect(&shown));
    return CEL_OK;
}

static uint64_t common_multiple(uint64_t a, uint64_t b) {
    if (!a || !b)
        return a + b;
    uint64_t divisor = a;
    for (uint64_t rest = b; rest;) {
        uint64_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return CEL_MIN(a / divisor, LONGEST_COMMON_LOOP + 1) * b;
}

/* Nodes that are not restarted run on a time of their own, which the movie has to cover too. */
static cel_status measure(recording *recording, const cel_nanr_sequence *sequence, uint64_t *ticks,
                          bool *once, cel_error *error) {
    const cel_rig *rig = &recording->rig;
    *once = !cel_sequence_loops(sequence);
    uint64_t longest = cel_sequence_period(sequence), common = longest;
    bool held = longest == 0;
    for (size_t i = 0; rig->multicells && i < sequence->frame_count; i++) {
        if (sequence->frames[i].index >= rig->multicells->cell_count)
            continue;
        const cel_nmcr_cell *figure = &rig->multicells->cells[sequence->frames[i].index];
        recording->most_parts = CEL_MAX(recording->most_parts, figure->node_count);
        uint64_t seek_work = 0;
        for (size_t n = 0; n < figure->node_count; n++) {
            const cel_nmcr_node *node = &figure->nodes[n];
            CEL_TRY(spend(recording, PART_COST, error));
            if (node->sequence >= rig->node_animation->sequence_count)
                continue;
            const cel_nanr_sequence *own = &rig->node_animation->sequences[node->sequence];
            CEL_TRY(spend(recording, own->frame_count, error));
            seek_work += own->frame_count;
            recording->seek_work = CEL_MAX(recording->seek_work, seek_work);
            if (!held && (*once || node->rule != CEL_NMCR_CONTINUE))
                continue;
            uint64_t period = cel_sequence_period(own);
            longest = CEL_MAX(longest, CEL_MIN(period, LONGEST_NODE_WAIT));
            if (cel_sequence_loops(own) && own->frame_count > 1) {
                common = common_multiple(common, period);
                *once = false;
            }
        }
    }
    *ticks = common > longest && common <= LONGEST_COMMON_LOOP ? common : longest;
    return CEL_OK;
}

static cel_status play(recording *recording, const cel_nanr_sequence *sequence,
                       const cel_palette *palette, cel_arena *arena, cel_movie *movie,
                       cel_error *error) {
    uint64_t left;
    *movie = (cel_movie){};
    CEL_TRY(measure(recording, sequence, &left, &movie->once, error));
    CEL_NEW(&recording->scratch, recording->nodes, recording->most_parts, error);
    cel_player player;
    cel_player_start(&player, sequence);
    while (left) {
        uint32_t wait = cel_pose_wait_from(&recording->rig, &player, recording->nodes);
        uint32_t ticks = (uint32_t)CEL_MIN(wait, left);
        CEL_TRY(record(recording, &player, ticks, error));
        cel_player_advance(&player, ticks);
        left -= ticks;
    }
    /* The pose that is held in the end may not have been seen yet. */
    if (movie->once || !recording->poses)
        CEL_TRY(record(recording, &player, 0, error));

    cel_rect rect = recording->bounds.width ? recording->bounds : (cel_rect){0, 0, 1, 1};
    size_t count = movie->frame_count = recording->canvases.count;
    movie->origin_x = -rect.x;
    movie->origin_y = -rect.y;
    CEL_TRY(cel_movie_check_size(count, (uint64_t)rect.width * (uint64_t)rect.height, error));
    cel_coloring coloring;
    CEL_TRY(
        cel_coloring_choose(recording->canvases.items, count, palette, arena, &coloring, error));
    CEL_NEW(arena, movie->frames, count, error);
    for (size_t i = 0; i < count; i++) {
        movie->frames[i].ticks = recording->ticks.items[i];
        CEL_TRY(cel_coloring_apply(&coloring, &recording->canvases.items[i], rect, arena,
                                   &movie->frames[i].image, error));
    }
    return CEL_OK;
}

static cel_status draw_sequence(const cel_graphics *graphics, cel_rig rig,
                                const cel_nanr_sequence *sequence, const cel_palette *palette,
                                cel_arena *arena, cel_movie *movie, cel_error *error) {
    recording recording = {graphics, rig, .scratch.limit = arena->limit, .pose.limit = arena->limit,
                           .most_parts = 1};
    cel_status status = play(&recording, sequence, palette, arena, movie, error);
    cel_arena_free(&recording.scratch);
    cel_arena_free(&recording.pose);
    return status;
}

cel_status cel_draw_animation(const cel_graphics *graphics, size_t sequence,
                              const cel_palette *palette, cel_arena *arena, cel_movie *movie,
                              cel_error *error) {
    CEL_TRY(cel_check_number("sequence", sequence, graphics->animation->sequence_count, error));
    return draw_sequence(graphics, (cel_rig){.cells = graphics->cells},
                         &graphics->animation->sequences[sequence], palette, arena, movie, error);
}

cel_status cel_draw_multicell_animation(const cel_graphics *graphics, size_t sequence,
                                        const cel_palette *palette, cel_arena *arena,
                                        cel_movie *movie, cel_error *error) {
    cel_rig rig = {graphics->cells, graphics->multicells, graphics->animation};
    const cel_nanr *animation = graphics->multicell_animation;
    cel_nanr_frame frame = {.index = (uint16_t)sequence};
    cel_nanr_sequence played = {.frames = &frame, .frame_count = 1, .mode = CEL_NANR_ONCE};
    if (animation) {
        CEL_TRY(cel_check_number("sequence", sequence, animation->sequence_count, error));
        played = animation->sequences[sequence];
    } else {
        CEL_TRY(cel_check_number("multi-cell", sequence, rig.multicells->cell_count, error));
    }
    /* One frame that is held for good has no length of its own: its nodes give that. */
    if (played.frame_count == 1 && !cel_sequence_loops(&played)) {
        frame = played.frames[0];
        frame.duration = 0;
        played.frames = &frame;
    }
    return draw_sequence(graphics, rig, &played, palette, arena, movie, error);
}
