#include "ff9/motion.h"

constexpr int TICKS_PER_FRAME = 4;
constexpr int ANGLE_STEPS = 4096;
constexpr int POSITION_ONE = 4096;

/* start + rate * t + swing * sin(frequency * (t + lead)), for t in vertical blanks. */
typedef struct curve {
    double start, rate, swing, frequency, lead;
} curve;

typedef struct prop {
    int scene_id;
    unsigned group;
    double x, z;
    curve y, yaw, roll;
    unsigned shake;  /* the yaw is random below this, around a base below 8 times as much */
    bool and_later;  /* the following groups move in the same way */
    bool rolls_last; /* the yaw is applied before the roll */
} prop;

/* These stand in the game's code, by scene id. */
static const prop props[] = {
    {7, 1, .shake = 64},
    {7, 2, .shake = 128},
    {68, 1, .x = 1065, .y = {-1345}, .z = 3750, .roll = {.swing = 4096.0 / 5, .frequency = 26}},
    {110, 1, .x = 1500, .y = {-7000}, .z = 3750, .yaw = {512},
     .roll = {.swing = 64, .frequency = 12}},
    {112, 1, .x = -2100, .y = {-250, 0, 4096.0 / 45, 22, 8}, .z = -850, .yaw = {4095, -3},
     .roll = {4095, -5}},
    {112, 2, .x = 1725, .y = {-1500, 0, 64, 20}, .z = -75},
    {112, 3, .x = 1750, .y = {-775, 0, 4096.0 / 50, 21, 16}, .z = 1025, .yaw = {0, 3},
     .roll = {0, 4}},
    {168, 1, .yaw = {0, 1.0 / 16}},
    {168, 2, .and_later = true, .yaw = {0, 1.0 / 8}},
    {171, 1, .y = {-2375}, .z = 3750, .roll = {0, -12}},
    {171, 2, .y = {-2250}, .z = 7625, .yaw = {0, -22}, .roll = {3584}, .rolls_last = true},
};

static const prop *find_prop(const cel_ff9_scene *scene, size_t group) {
    for (const prop *each = props; each < props + CEL_COUNT_OF(props); each++) {
        if (each->scene_id == scene->info.scene_id &&
            (each->group == group || (each->and_later && each->group < group)))
            return each;
    }
    return NULL;
}

bool cel_ff9_group_moves(const cel_ff9_scene *scene, size_t group) {
    return find_prop(scene, group) != NULL;
}

static double curve_at(curve path, int frame) {
    double t = (double)frame * TICKS_PER_FRAME;
    return path.start + path.rate * t +
           path.swing * cel_sine(path.frequency * (t + path.lead) / ANGLE_STEPS);
}

/* Stands in for the game's random numbers, so that every run gives the same pictures. */
static uint32_t scramble(int number) {
    uint32_t mixed = (uint32_t)number * 0x9E3779B1u;
    return (mixed ^ mixed >> 15) * 0x85EBCA6Bu >> 16;
}

cel_stance cel_ff9_group_stance(const cel_ff9_scene *scene, size_t group, int frame) {
    const prop *found = find_prop(scene, group);
    prop path = found ? *found : (prop){};
    if (!found && group > 0 && !scene->bare)
        path = (prop){.y = {-10}, .yaw = {3 * (double)group}};
    double yaw = curve_at(path.yaw, frame);
    if (path.shake)
        yaw += scramble(frame / 64) % (path.shake * 8) + scramble(-frame) % path.shake;
    cel_quaternion about_y = cel_quaternion_about((cel_vector){0, 1, 0}, yaw / ANGLE_STEPS);
    cel_quaternion about_z =
        cel_quaternion_about((cel_vector){0, 0, 1}, curve_at(path.roll, frame) / ANGLE_STEPS);
    return (cel_stance){path.rolls_last ? cel_quaternion_chain(about_z, about_y)
                                        : cel_quaternion_chain(about_y, about_z),
                        {path.x, curve_at(path.y, frame), path.z}};
}

cel_stance cel_ff9_sky_stance(const cel_ff9_scene *scene, double frame) {
    double turns = frame * scene->info.sky_speed / CEL_FF9_SKY_STEPS;
    return (cel_stance){.rotation = cel_quaternion_about((cel_vector){0, 1, 0}, turns)};
}

void cel_ff9_vram_load(const cel_ff9_scene *scene, cel_vram *vram) {
    /* Read as 8-bit indices, the bytes of each grey lead to that same grey. */
    for (size_t at = 0; scene->tim_count == 0 && at < CEL_VRAM_HALFWORDS; at++)
        vram->halfwords[at] = (at / 8 + at / CEL_VRAM_WIDTH / 16) % 2 ? 0x6B5A : 0x4210;
    for (size_t i = 0; i < scene->tim_count; i++) {
        cel_vram_upload(vram, &scene->tims[i].palette);
        cel_vram_upload(vram, &scene->tims[i].pixels);
    }
}

static size_t picture_at(const cel_ff9_animation *animation, int64_t frame) {
    int64_t speed = animation->speed, last = animation->picture_count - 1;
    if (speed <= 0)
        return 0;
    int64_t period = ((last + 1) * POSITION_ONE + speed - 1) / speed;
    if (animation->random_pause)
        period += animation->shortest_pause + animation->random_pause / 2;
    if (!(animation->flags & CEL_FF9_PLAY_ONCE))
        frame %= period;
    return (size_t)CEL_MIN(frame * speed / POSITION_ONE, last);
}

void cel_ff9_vram_animate(const cel_ff9_scene *scene, int frame, cel_vram *vram) {
    for (size_t i = 0; i < scene->animation_count; i++) {
        const cel_ff9_animation *animation = &scene->animations[i];
        for (size_t w = 0; w < animation->window_count; w++) {
            const cel_ff9_window *window = &animation->windows[w];
            int height = window->rect.height;
            if (cel_ff9_is_flip_book(animation)) {
                cel_ff9_point source = window->sources[picture_at(animation, frame)];
                cel_vram_move(vram, window->rect, source.x, source.y);
            } else if (animation->flags & CEL_FF9_SCROLL && height > 0) {
                int64_t rows = (int64_t)frame * animation->speed / POSITION_ONE;
                cel_vram_scroll(vram, window->rect, (int)(rows % height) + height);
            }
        }
    }
}
