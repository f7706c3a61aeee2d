/* One group of a scene's geometry, to and from its bytes. */
#ifndef CEL_FF9_GEOMETRY_H
#define CEL_FF9_GEOMETRY_H

#include "base/writer.h"

#include <celkit/ff9.h>

/* The halfwords of a group's header. */
enum {
    CEL_GROUP_SIZE,
    CEL_GROUP_CORNER_COUNT,
    CEL_GROUP_OBJECT_COUNT,
    CEL_GROUP_OBJECT_OFFSET,
    CEL_GROUP_TEXTURE_COUNT,
    CEL_GROUP_TEXTURE_OFFSET,
    CEL_GROUP_VERTEX_COUNT,
    CEL_GROUP_VERTEX_OFFSET,
    CEL_GROUP_FACE_COUNT,
    CEL_GROUP_FACE_OFFSET,
    CEL_GROUP_INDEX_OFFSET,
    CEL_GROUP_UV_OFFSET,
    CEL_GROUP_FIELDS,
};

/* The halfwords of an object's record. Its offsets count from the record. */
enum {
    CEL_RECORD_LAYER,
    CEL_RECORD_VERTEX_COUNT,
    CEL_RECORD_FIRST_VERTEX,
    CEL_RECORD_FACE_OFFSET,
    CEL_RECORD_INDEX_OFFSET,
    CEL_RECORD_UV_OFFSET,
    CEL_RECORD_QUAD_COUNT,
    CEL_RECORD_TRIANGLE_COUNT,
    CEL_RECORD_FIELDS,
};

enum {
    CEL_GROUP_HEADER_BYTES = CEL_GROUP_FIELDS * 2,
    CEL_RECORD_BYTES = CEL_RECORD_FIELDS * 2,
    /* The game transforms this many vertices at a time. */
    CEL_FF9_VERTEX_BATCH = 6,
};

static inline size_t cel_group_field(const uint8_t *group, size_t field) {
    return cel_load16(group + field * 2);
}

static inline size_t cel_record_at(size_t object) {
    return CEL_GROUP_HEADER_BYTES + object * CEL_RECORD_BYTES;
}

static inline size_t cel_record_field(const uint8_t *group, size_t object, size_t field) {
    return cel_load16(group + cel_record_at(object) + field * 2);
}

/* Reads the group that begins at `start`. */
cel_status cel_ff9_group_read(cel_bytes file, size_t start, cel_arena *arena, cel_ff9_group *group,
                              cel_error *error);

cel_status cel_ff9_group_put(cel_writer *writer, const cel_ff9_group *group, cel_error *error);

/* True when every count is still that of the stored bytes, so that nothing will move. */
bool cel_ff9_group_keeps_layout(const cel_ff9_group *group);

#endif
