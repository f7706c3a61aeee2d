/* Reads the JSON of an Aseprite sheet, as a hash or an array. Keys that we have no use for may be
 * there. */
#include "base/parse.h"
#include "base/text.h"
#include "image/image.h"
#include "interchange/art.h"

#include <celkit/limits.h>

#include <math.h>

enum {
    FARTHEST = 32767, /* pivot, in pixels */
    LONGEST_MILLISECONDS = 1000000,
    REVERSE = 1, /* bits of a direction's position in DIRECTIONS */
    PING_PONG = 2,
};

#define DIRECTIONS "forward|reverse|pingpong|pingpong_reverse"

static int number(const cel_json *object, const char *key, int low, int high) {
    return (int)cel_json_int(cel_json_need(object, key), low, high, low);
}

static const cel_json *object_at(const cel_json *object, const char *key) {
    return cel_json_object(cel_json_find(object, key), NULL);
}

cel_status cel_aseprite_image_name(const cel_json *root, const char **name) {
    const cel_json *meta =
        cel_json_object(cel_json_need(cel_json_object(root, NULL), "meta"), NULL);
    *name = cel_json_text(cel_json_need(meta, "image"), "");
    return cel_json_status(root);
}

/* The keys of the slice called "origin", or else of the first that has a pivot; NULL if none has.
 */
static const cel_json *find_pivot_keys(const cel_json *slices) {
    const cel_json *found = NULL;
    for (size_t i = 0, count = cel_json_array(slices, 0, UINT16_MAX); i < count; i++) {
        const cel_json *slice = cel_json_object(&slices->items[i], NULL),
                       *keys = cel_json_need(slice, "keys");
        if (!cel_json_array(keys, 0, UINT16_MAX) ||
            !object_at(cel_json_object(keys->items, NULL), "pivot"))
            continue;
        if (!found || strcmp(cel_json_text(cel_json_find(slice, "name"), ""), "origin") == 0)
            found = keys;
    }
    return found;
}

static int pivot_on(const cel_json *frame, const cel_json *key, const char *axis, int size) {
    if (key)
        return number(cel_json_object(cel_json_need(key, "pivot"), NULL), axis, -FARTHEST,
                      FARTHEST) +
               number(cel_json_object(cel_json_need(key, "bounds"), NULL), axis, -FARTHEST,
                      FARTHEST);
    double reach = (double)FARTHEST / size;
    return (int)lround(
        cel_json_real(cel_json_need(object_at(frame, "pivot"), axis), -reach, reach, 0) * size);
}

static cel_status add_picture(cel_artwork_builder *art, const cel_json *frame,
                              const cel_json *pivot_key, const cel_image *sheet, const char *name) {
    const cel_json *place =
        cel_json_object(cel_json_need(cel_json_object(frame, NULL), "frame"), NULL);
    cel_rect part = {.x = number(place, "x", 0, sheet->width - 1),
                     .y = number(place, "y", 0, sheet->height - 1)};
    part.width = number(place, "w", 1, sheet->width - part.x);
    part.height = number(place, "h", 1, sheet->height - part.y);
    if (cel_json_bool_at(frame, "rotated"))
        cel_json_fail(frame, "the frame is rotated; export the sheet without rotation");
    cel_rect whole = {0, 0, part.width, part.height};
    const cel_json *trimmed = object_at(frame, "spriteSourceSize"),
                   *size = object_at(frame, "sourceSize");
    if (trimmed && size) {
        whole.width = number(size, "w", 1, CEL_LIMIT_PICTURE_SIDE);
        whole.height = number(size, "h", 1, CEL_LIMIT_PICTURE_SIDE);
        whole.x = number(trimmed, "x", 0, whole.width - 1);
        whole.y = number(trimmed, "y", 0, whole.height - 1);
        /* Inner padding makes the frame larger than its pixels, by the same on each side. */
        whole.x -= (part.width - number(trimmed, "w", 1, part.width)) / 2;
        whole.y -= (part.height - number(trimmed, "h", 1, part.height)) / 2;
    }
    cel_artwork_picture picture = {.image = {.width = whole.width, .height = whole.height},
                                   .name = name};
    bool has_pivot = pivot_key || object_at(frame, "pivot");
    picture.origin_x = pivot_on(frame, pivot_key, "x", whole.width);
    picture.origin_y = pivot_on(frame, pivot_key, "y", whole.height);
    CEL_TRY(cel_json_status(frame));
    /* The origin is found on the whole frame, of which only the trimmed part is kept. */
    CEL_TRY(cel_artwork_add_picture(art, picture, has_pivot));
    cel_artwork_picture *added = &art->pictures.items[art->pictures.count - 1];
    added->origin_x -= whole.x;
    added->origin_y -= whole.y;
    return cel_image_crop(sheet, part, art->arena, &added->image, art->error);
}

typedef struct timeline {
    cel_artwork_builder *art;
    const cel_json *frames;
    size_t first_picture;
    int64_t milliseconds, ticks; /* so far in the sequence, so that rounding does not drift */
} timeline;

static cel_status add_frame(timeline *line, int frame) {
    const cel_json *duration = cel_json_find(&line->frames->items[frame], "duration");
    int64_t ticks = line->art->options.ticks;
    if (duration) {
        line->milliseconds += cel_json_int(duration, 1, LONGEST_MILLISECONDS, 1);
        ticks = CEL_MAX((line->milliseconds * CEL_TICKS_PER_SECOND + 500) / 1000 - line->ticks, 1);
        line->ticks += ticks;
    }
    return cel_artwork_add_frame(line->art, line->first_picture + (size_t)frame, (uint32_t)ticks);
}

/* Aseprite writes the count as text, and leaves it out for a loop. */
static int repeat_count(const cel_json *tag) {
    const cel_json *repeat = cel_json_find(tag, "repeat");
    if (!repeat || repeat->type != CEL_JSON_TEXT)
        return (int)cel_json_int(repeat, 0, UINT16_MAX, 0);
    int count = 0;
    if (*repeat->text && !cel_parse_number(repeat->text, 0, UINT16_MAX, &count))
        cel_json_fail(repeat, "expected a count from 0 to %d", UINT16_MAX);
    return count;
}

static cel_status add_tag(timeline line, const cel_json *tag) {
    int last = (int)line.frames->count - 1;
    const char *name = cel_json_text(cel_json_need(cel_json_object(tag, NULL), "name"), "");
    int from = number(tag, "from", 0, last), to = number(tag, "to", from, last);
    int direction = cel_json_choice(cel_json_find(tag, "direction"), DIRECTIONS, 0);
    int passes = repeat_count(tag);
    CEL_TRY(cel_json_status(tag));
    bool turns = direction & PING_PONG, backward = direction & REVERSE;
    CEL_TRY(cel_artwork_add_sequence(line.art, name,
                                     passes  ? CEL_NANR_ONCE
                                     : turns ? CEL_NANR_PING_PONG_LOOP
                                             : CEL_NANR_LOOP));
    for (int pass = 0; pass < CEL_MAX(passes, 1); pass++, backward ^= turns)
        for (int i = pass && turns; i <= to - from; i++)
            CEL_TRY(add_frame(&line, backward ? to - i : from + i));
    return CEL_OK;
}

cel_status cel_aseprite_add(cel_artwork_builder *art, const cel_json *root, const cel_image *sheet,
                            const char *path, const char *untagged) {
    const cel_json *frames = cel_json_need(root, "frames"), *meta = cel_json_find(root, "meta");
    if (!frames)
        return cel_json_status(root);
    if (frames->type != CEL_JSON_OBJECT || !frames->count)
        cel_json_array(frames, 1, CEL_LIMIT_ANIMATION_FRAMES);
    CEL_TRY(cel_json_status(root));
    timeline line = {.art = art, .frames = frames, .first_picture = art->pictures.count};
    const cel_json *keys = find_pivot_keys(cel_json_find(meta, "slices")),
                   *key = keys ? keys->items : NULL;
    for (size_t i = 0; i < frames->count; i++) {
        while (keys && key + 1 < keys->items + keys->count &&
               (size_t)number(cel_json_object(key + 1, NULL), "frame", 0, INT32_MAX) <= i)
            key++;
        const char *name = cel_format(art->arena, "%s, frame %zu", path, i);
        CEL_NEED(name, art->error);
        CEL_TRY(add_picture(art, &frames->items[i], cel_json_object(key, NULL), sheet, name));
    }
    const cel_json *tags = cel_json_find(meta, "frameTags");
    size_t tag_count = cel_json_array(tags, 0, UINT16_MAX);
    for (size_t i = 0; i < tag_count; i++)
        CEL_TRY(add_tag(line, &tags->items[i]));
    if (!tag_count)
        CEL_TRY(cel_artwork_add_sequence(art, untagged, CEL_NANR_LOOP));
    for (size_t i = line.first_picture; !tag_count && i < art->pictures.count; i++)
        CEL_TRY(add_frame(&line, (int)(i - line.first_picture)));
    return cel_json_status(root);
}
