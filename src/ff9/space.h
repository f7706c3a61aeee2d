/* Points and transforms in three dimensions. */
#ifndef CEL_FF9_SPACE_H
#define CEL_FF9_SPACE_H

#include <celkit/ff9.h>

constexpr double CEL_TURN = 6.283185307179586;

/* The same bits on every system, which sin does not give, and exactly 0 at each half turn. */
double cel_sine(double turns);

typedef struct cel_vector {
    double x, y, z;
} cel_vector;

typedef struct cel_quaternion {
    double x, y, z, w;
} cel_quaternion;

/* A rotation and then a translation. */
typedef struct cel_stance {
    cel_quaternion rotation;
    cel_vector position;
} cel_stance;

/* Where the three axes and the origin go. */
typedef struct cel_frame3 {
    cel_vector x, y, z, origin;
} cel_frame3;

#define CEL_FRAME3_IDENTITY ((cel_frame3){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline cel_vector cel_vector_of(cel_ff9_vertex vertex) {
    return (cel_vector){vertex.x, vertex.y, vertex.z};
}

/* a + b * scale */
static inline cel_vector cel_vector_add(cel_vector a, cel_vector b, double scale) {
    return (cel_vector){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static inline cel_vector cel_vector_scale(cel_vector a, double scale) {
    return (cel_vector){a.x * scale, a.y * scale, a.z * scale};
}

static inline double cel_vector_dot(cel_vector a, cel_vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline cel_vector cel_vector_cross(cel_vector a, cel_vector b) {
    return (cel_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Positive when the three, as axes, are right-handed. */
static inline double cel_vector_volume(cel_vector a, cel_vector b, cel_vector c) {
    return cel_vector_dot(a, cel_vector_cross(b, c));
}

/* The zero vector stays as it is. */
cel_vector cel_vector_unit(cel_vector a);

static inline cel_vector cel_frame3_apply(const cel_frame3 *frame, cel_vector point) {
    cel_vector sum = cel_vector_add(frame->origin, frame->x, point.x);
    return cel_vector_add(cel_vector_add(sum, frame->y, point.y), frame->z, point.z);
}

/* `inner` first. */
cel_frame3 cel_frame3_chain(cel_frame3 outer, cel_frame3 inner);

/* Undoes a frame that only rotates and moves. */
cel_frame3 cel_frame3_undo(cel_frame3 frame);

cel_frame3 cel_frame3_of(cel_stance stance);

/* `axis` has length 1. */
cel_quaternion cel_quaternion_about(cel_vector axis, double turns);
cel_quaternion cel_quaternion_chain(cel_quaternion outer, cel_quaternion inner);

#endif
