#include "ff9/space.h"

#include "base/util.h"

#include <math.h>

cel_vector cel_vector_unit(cel_vector a) {
    double length = sqrt(cel_vector_dot(a, a));
    return length > 0 ? cel_vector_scale(a, 1 / length) : a;
}

cel_frame3 cel_frame3_chain(cel_frame3 outer, cel_frame3 inner) {
    cel_vector origin = cel_frame3_apply(&outer, inner.origin);
    outer.origin = (cel_vector){};
    return (cel_frame3){cel_frame3_apply(&outer, inner.x), cel_frame3_apply(&outer, inner.y),
                        cel_frame3_apply(&outer, inner.z), origin};
}

cel_frame3 cel_frame3_undo(cel_frame3 frame) {
    cel_frame3 back = {.x = {frame.x.x, frame.y.x, frame.z.x},
                       .y = {frame.x.y, frame.y.y, frame.z.y},
                       .z = {frame.x.z, frame.y.z, frame.z.z}};
    back.origin = cel_vector_scale(cel_frame3_apply(&back, frame.origin), -1);
    return back;
}

static cel_vector rotate(cel_quaternion q, cel_vector point) {
    cel_vector axis = {q.x, q.y, q.z};
    cel_vector swing = cel_vector_add(cel_vector_cross(axis, point), point, q.w);
    return cel_vector_add(point, cel_vector_cross(axis, swing), 2);
}

cel_frame3 cel_frame3_of(cel_stance stance) {
    cel_frame3 axes = CEL_FRAME3_IDENTITY;
    return (cel_frame3){rotate(stance.rotation, axes.x), rotate(stance.rotation, axes.y),
                        rotate(stance.rotation, axes.z), stance.position};
}

double cel_sine(double turns) {
    turns -= floor(turns + 0.25);
    double angle = CEL_MIN(turns, 0.5 - turns) * CEL_TURN, series = 1;
    for (int power = 21; power > 1; power -= 2)
        series = 1 - series * angle * angle / (power * (power - 1));
    return angle * series;
}

cel_quaternion cel_quaternion_about(cel_vector axis, double turns) {
    axis = cel_vector_scale(axis, cel_sine(turns / 2));
    return (cel_quaternion){axis.x, axis.y, axis.z, cel_sine(turns / 2 + 0.25)};
}

cel_quaternion cel_quaternion_chain(cel_quaternion outer, cel_quaternion inner) {
    cel_vector a = {outer.x, outer.y, outer.z}, b = {inner.x, inner.y, inner.z};
    cel_vector axis =
        cel_vector_add(cel_vector_add(cel_vector_cross(a, b), b, outer.w), a, inner.w);
    return (cel_quaternion){axis.x, axis.y, axis.z, outer.w * inner.w - cel_vector_dot(a, b)};
}
