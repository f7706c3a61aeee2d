/* Fixed-point transforms, and what they make of an OBJ. */
#include "base/util.h"
#include "sprite/place.h"

enum {
    /* These keep every product inside 64 bits. No console can show a picture beyond them. */
    LARGEST_SCALE = 256 * CEL_ONE,
    FARTHEST_SHIFT = 1 << 30,
    SMALLEST_DETERMINANT = 1 << 10,
    MATRIX_ONE = 256,
};

/* An odd polynomial over the first quarter turn, exact at both ends. */
static int32_t sine(uint16_t angle) {
    int32_t x = angle & 0x3FFF;
    if (angle & 0x4000)
        x = 0x4000 - x;
    int32_t square = x * x >> 14;
    int32_t sum = 5206 - (285 * square >> 14);
    sum = 42329 - (sum * square >> 14);
    sum = 102944 - (sum * square >> 14);
    int32_t size = (sum * x + (1 << 17)) >> 18;
    return angle & 0x8000 ? -size : size;
}

static int64_t product(int32_t a, int32_t x, int32_t b, int32_t y) {
    return ((int64_t)a * x + (int64_t)b * y + CEL_ONE / 2) >> 12;
}

static int32_t limited(int64_t value, int32_t limit) {
    return (int32_t)CEL_CLAMP(value, -limit, limit);
}

static int32_t scale_of(int32_t a, int32_t x, int32_t b, int32_t y) {
    return limited(product(a, x, b, y), LARGEST_SCALE);
}

cel_transform cel_transform_make(uint16_t angle, int32_t scale_x, int32_t scale_y, int16_t x,
                                 int16_t y) {
    int32_t sin = sine(angle), cos = sine((uint16_t)(angle + 0x4000));
    return (cel_transform){
        .a = scale_of(cos, scale_x, 0, 0),
        .b = scale_of(-sin, scale_y, 0, 0),
        .c = scale_of(sin, scale_x, 0, 0),
        .d = scale_of(cos, scale_y, 0, 0),
        .x = x * CEL_ONE,
        .y = y * CEL_ONE,
    };
}

cel_transform cel_transform_then(const cel_transform *first, const cel_transform *second) {
    const cel_transform *f = first, *s = second;
    cel_transform both = *second;
    if (!cel_transform_only_moves(first)) {
        both.a = scale_of(s->a, f->a, s->b, f->c);
        both.b = scale_of(s->a, f->b, s->b, f->d);
        both.c = scale_of(s->c, f->a, s->d, f->c);
        both.d = scale_of(s->c, f->b, s->d, f->d);
    }
    if (f->x | f->y) {
        both.x = limited(product(s->a, f->x, s->b, f->y) + s->x, FARTHEST_SHIFT);
        both.y = limited(product(s->c, f->x, s->d, f->y) + s->y, FARTHEST_SHIFT);
    }
    return both;
}

/* False when the picture is too thin for the hardware's matrices. */
static bool invert(const cel_transform *t, cel_matrix *inverse) {
    int64_t determinant = (int64_t)t->a * t->d - (int64_t)t->b * t->c;
    if (determinant > -SMALLEST_DETERMINANT && determinant < SMALLEST_DETERMINANT)
        return false;
    /* One division only, since the ARM9 has no instruction for it. */
    int64_t reciprocal = ((int64_t)1 << 50) / determinant;
    const int32_t adjugate[4] = {t->d, -t->b, -t->c, t->a};
    int16_t entries[4];
    for (int i = 0; i < 4; i++) {
        int64_t entry = (adjugate[i] * reciprocal + (1 << 29)) >> 30;
        if (entry < -INT16_MAX || entry > INT16_MAX)
            return false;
        entries[i] = (int16_t)entry;
    }
    *inverse = (cel_matrix){entries[0], entries[1], entries[2], entries[3]};
    return true;
}

bool cel_placer_init(cel_placer *placer, const cel_transform *transform, bool joined) {
    cel_matrix *m = &placer->inverse;
    placer->joined = joined;
    placer->transform = *transform;
    if (cel_transform_only_moves(transform))
        *m = (cel_matrix){MATRIX_ONE, 0, 0, MATRIX_ONE};
    else if (!invert(transform, m))
        return false;
    placer->affine =
        m->pb || m->pc || cel_magnitude(m->pa) != MATRIX_ONE || cel_magnitude(m->pd) != MATRIX_ONE;
    return true;
}

static void place_plain(const cel_placer *placer, cel_rect picture, cel_placed_obj *placed) {
    bool mirror_x = placer->inverse.pa < 0, mirror_y = placer->inverse.pd < 0;
    cel_obj *obj = &placed->obj;
    if (cel_obj_is_affine(*obj)) {
        obj->attr0 &= (uint16_t)~(CEL_ATTR0_AFFINE | CEL_ATTR0_DOUBLE);
        obj->attr1 &= (uint16_t)~CEL_ATTR1_MATRIX;
    }
    obj->attr1 ^= (uint16_t)(mirror_x * CEL_ATTR1_FLIP_X | mirror_y * CEL_ATTR1_FLIP_Y);
    placed->x = cel_mirrored(picture.x, picture.width, mirror_x);
    placed->y = cel_mirrored(picture.y, picture.height, mirror_y);
    placed->matrix = (cel_matrix){MATRIX_ONE, 0, 0, MATRIX_ONE};
}

/*
 * The hardware samples each pixel at its corner, so the best place for an OBJ's centre is the pixel
 * that holds the true centre. On a border between two, the one where texels count upward keeps
 * mirrored halves of a picture together. `step_u` and `step_v` are the texel steps along the axis.
 */
static int centre_pixel(int32_t centre, int step_u, int step_v) {
    bool counts_down = (cel_magnitude(step_u) >= cel_magnitude(step_v) ? step_u : step_v) < 0;
    return (((centre + 128) >> 8) - counts_down) >> 4;
}

/*
 * The step with which an upright OBJ covers every pixel that its true extent does, so that it meets
 * its neighbours. `offset` leads from its centre pixel to its true centre.
 */
static int16_t covering_step(int step, int size, int32_t scale, int32_t offset) {
    int32_t half = cel_magnitude(scale) * (size / 2);
    if (step < 0)
        offset = CEL_ONE - offset;
    int before = (half - offset + CEL_ONE / 2) >> 12, after = (half + offset - CEL_ONE / 2) >> 12;
    int texels = size * MATRIX_ONE / 2, magnitude = cel_magnitude(step);
    if (magnitude * before > texels)
        magnitude = texels / before;
    if (magnitude * after >= texels)
        magnitude = (texels - 1) / after;
    return (int16_t)(step < 0 ? -magnitude : magnitude);
}

/* Grows a turned OBJ by a quarter of a texel on each side, which fills most pinholes in a seam. */
static int16_t overlapping_step(int step, int size) {
    int growth = cel_magnitude(step) >> (__builtin_ctz((unsigned)size) + 1);
    return (int16_t)(step < 0 ? step + growth : step - growth);
}

static void place_affine(const cel_placer *placer, cel_rect picture, cel_placed_obj *placed) {
    const cel_transform *t = &placer->transform;
    cel_obj *obj = &placed->obj;
    cel_matrix m = placer->inverse;
    if (cel_obj_flips_x(*obj))
        m = (cel_matrix){(int16_t)-m.pa, (int16_t)-m.pb, m.pc, m.pd};
    if (cel_obj_flips_y(*obj))
        m = (cel_matrix){m.pa, m.pb, (int16_t)-m.pc, (int16_t)-m.pd};

    int w = picture.width, h = picture.height, u = picture.x + w / 2, v = picture.y + h / 2;
    int32_t true_x = t->a * u + t->b * v, true_y = t->c * u + t->d * v;
    int x = centre_pixel(true_x, m.pa, m.pc), y = centre_pixel(true_y, m.pb, m.pd);
    bool doubled = cel_transformed_size(t->a, t->b, w, h) > w * CEL_ONE ||
                   cel_transformed_size(t->c, t->d, w, h) > h * CEL_ONE || m.pa <= 0 || m.pd <= 0;
    if (placer->joined && !m.pb && !m.pc) {
        m.pa = covering_step(m.pa, w, t->a, true_x - x * CEL_ONE);
        m.pd = covering_step(m.pd, h, t->d, true_y - y * CEL_ONE);
        doubled |= m.pa < MATRIX_ONE || m.pd < MATRIX_ONE;
    } else if (placer->joined && (m.pa || m.pd)) {
        m = (cel_matrix){overlapping_step(m.pa, w), overlapping_step(m.pb, w),
                         overlapping_step(m.pc, h), overlapping_step(m.pd, h)};
    }
    placed->x = x - (doubled ? w : w / 2);
    placed->y = y - (doubled ? h : h / 2);
    placed->matrix = m;
    obj->attr0 = cel_attr_set(obj->attr0 | CEL_ATTR0_AFFINE, CEL_ATTR0_DOUBLE, doubled);
    obj->attr1 &= (uint16_t)~CEL_ATTR1_MATRIX;
}

void cel_picture_place(cel_obj obj, cel_rect picture, const cel_placer *placer,
                       cel_placed_obj *placed) {
    placed->obj = obj;
    if (placer->affine)
        place_affine(placer, picture, placed);
    else
        place_plain(placer, picture, placed);
    placed->x += (placer->transform.x + CEL_ONE / 2) >> 12;
    placed->y += (placer->transform.y + CEL_ONE / 2) >> 12;
}

bool cel_obj_place(cel_obj obj, const cel_placer *placer, cel_placed_obj *placed) {
    if (cel_obj_is_hidden(obj))
        return false;
    cel_picture_place(obj, cel_obj_picture(obj), placer, placed);
    return true;
}
