#include "base/table.h"
#include "base/text.h"
#include "image/image.h"
#include "interchange/json_writer.h"

#include <celkit/sheet.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    GAP = 1 /* keeps a filtered texture from bleeding into its neighbours */
};

typedef struct piece {
    cel_image image; /* trimmed */
    cel_rect rect;   /* what it covers, measured from the origin */
    int x, y;        /* on the sheet */
    size_t number;
    int64_t milliseconds;
} piece;

typedef struct sheet {
    piece *pieces;
    size_t count;
    cel_rect bounds; /* of all frames, measured from the origin */
} sheet;

static bool share_palette(const cel_clip *clips, size_t count) {
    const cel_image *first = &clips[0].movie.frames->image;
    for (size_t i = 0; i < count; i++) {
        const cel_image *image = &clips[i].movie.frames->image;
        if (!image->indices || image->color_count != first->color_count || image->palette[0].a ||
            memcmp(image->palette, first->palette, first->color_count * sizeof(cel_rgba)) != 0)
            return false;
    }
    return true;
}

static int64_t milliseconds(int64_t ticks) {
    return (ticks * 1000 + CEL_TICKS_PER_SECOND / 2) / CEL_TICKS_PER_SECOND;
}

static cel_status cut_pieces(const cel_movie *movie, bool indexed, cel_arena *arena, sheet *sheet,
                             cel_error *error) {
    int64_t ticks = 0;
    for (size_t i = 0; i < movie->frame_count; i++) {
        const cel_image *whole = &movie->frames[i].image;
        cel_rect part = cel_rect_or_one_pixel(cel_image_shown(whole, NULL));
        piece *piece = &sheet->pieces[sheet->count];
        piece->number = sheet->count++;
        piece->image = *whole;
        if (part.width < whole->width || part.height < whole->height)
            CEL_TRY(cel_image_crop(whole, part, arena, &piece->image, error));
        if (!indexed)
            CEL_TRY(cel_image_to_rgba(&piece->image, arena, &piece->image, error));
        piece->rect =
            (cel_rect){part.x - movie->origin_x, part.y - movie->origin_y, part.width, part.height};
        piece->milliseconds = milliseconds(ticks + movie->frames[i].ticks) - milliseconds(ticks);
        ticks += movie->frames[i].ticks;
        sheet->bounds = cel_rect_union(sheet->bounds, (cel_rect){-movie->origin_x, -movie->origin_y,
                                                                 whole->width, whole->height});
    }
    return CEL_OK;
}

/* The tallest come first, and equal pictures meet. */
static int by_picture(const void *left, const void *right) {
    const cel_image *a = &((const piece *)left)->image, *b = &((const piece *)right)->image;
    if (a->height != b->height || a->width != b->width)
        return a->height != b->height ? b->height - a->height : b->width - a->width;
    return memcmp(cel_image_at(a, 0, 0), cel_image_at(b, 0, 0), cel_image_size(a));
}

static int by_number(const void *left, const void *right) {
    const piece *a = left, *b = right;
    return CEL_COMPARE(a->number, b->number);
}

static bool repeats(const sheet *sheet, size_t i) {
    return i && by_picture(&sheet->pieces[i - 1], &sheet->pieces[i]) == 0;
}

/* Fills shelves of a width that makes the sheet about square. */
static cel_status arrange(sheet *sheet, cel_arena *arena, cel_image *image, cel_error *error) {
    qsort(sheet->pieces, sheet->count, sizeof *sheet->pieces, by_picture);
    double area = 0;
    for (size_t i = 0; i < sheet->count; i++)
        if (!repeats(sheet, i))
            area +=
                (double)(sheet->pieces[i].rect.width + GAP) * (sheet->pieces[i].rect.height + GAP);
    int shelf_width = (int)(sqrt(area) * 1.1), x = 0, y = 0, width = 0, height = 0;
    for (size_t i = 0; i < sheet->count; i++) {
        piece *piece = &sheet->pieces[i];
        if (repeats(sheet, i)) {
            piece->x = piece[-1].x;
            piece->y = piece[-1].y;
            continue;
        }
        if (x && x + piece->rect.width > shelf_width) {
            x = 0;
            y = height + GAP;
        }
        piece->x = x;
        piece->y = y;
        width = CEL_MAX(width, x + piece->rect.width);
        height = CEL_MAX(height, y + piece->rect.height);
        x += piece->rect.width + GAP;
        CEL_TRY(cel_image_check_size(width, height, error));
    }
    CEL_TRY(cel_image_new_like(&sheet->pieces->image, width, height, arena, image, error));
    for (const piece *piece = sheet->pieces; piece < sheet->pieces + sheet->count; piece++)
        cel_image_copy(&piece->image, cel_image_rect(&piece->image), image, piece->x, piece->y);
    qsort(sheet->pieces, sheet->count, sizeof *sheet->pieces, by_number);
    return CEL_OK;
}

static void put_rect(cel_json_writer *json, const char *key, cel_rect rect, bool with_corner) {
    cel_json_begin_object(json, key, CEL_JSON_LINE);
    if (with_corner) {
        cel_json_put_int(json, "x", rect.x);
        cel_json_put_int(json, "y", rect.y);
    }
    cel_json_put_int(json, "w", rect.width);
    cel_json_put_int(json, "h", rect.height);
    cel_json_end(json);
}

static void put_pivot(cel_json_writer *json, double x, double y) {
    cel_json_begin_object(json, "pivot", CEL_JSON_LINE);
    cel_json_put_real(json, "x", x);
    cel_json_put_real(json, "y", y);
    cel_json_end(json);
}

static void put_frame(cel_json_writer *json, const piece *piece, cel_rect bounds) {
    char key[24];
    snprintf(key, sizeof key, "%zu", piece->number);
    cel_rect rect = piece->rect;
    cel_json_begin_object(json, key, CEL_JSON_BLOCK);
    put_rect(json, "frame", (cel_rect){piece->x, piece->y, rect.width, rect.height}, true);
    cel_json_put_bool(json, "rotated", false);
    cel_json_put_bool(json, "trimmed", true);
    rect.x -= bounds.x;
    rect.y -= bounds.y;
    put_rect(json, "spriteSourceSize", rect, true);
    put_rect(json, "sourceSize", bounds, false);
    put_pivot(json, (double)-bounds.x / bounds.width, (double)-bounds.y / bounds.height);
    cel_json_put_int(json, "duration", piece->milliseconds);
    cel_json_end(json);
}

static cel_status put_tags(cel_json_writer *json, const cel_clip *clips, size_t count,
                           cel_arena *arena, cel_error *error) {
    cel_table taken = {};
    cel_json_begin_array(json, "frameTags", CEL_JSON_BLOCK);
    for (size_t i = 0, from = 0; i < count; from += clips[i++].movie.frame_count) {
        const char *name = clips[i].name;
        while (cel_table_has(&taken, name))
            CEL_NEED(name = cel_format(arena, "%s_%zu", name, i), error);
        CEL_TRY(cel_table_set(&taken, name, 0, arena, error));
        cel_json_begin_object(json, NULL, CEL_JSON_LINE);
        cel_json_put_text(json, "name", name);
        cel_json_put_int(json, "from", (int64_t)from);
        cel_json_put_int(json, "to", (int64_t)(from + clips[i].movie.frame_count - 1));
        cel_json_put_text(json, "direction", "forward");
        if (clips[i].movie.once)
            cel_json_put_text(json, "repeat", "1");
        cel_json_end(json);
    }
    cel_json_end(json);
    return CEL_OK;
}

/* Aseprite keeps a pivot, in pixels, in a slice. */
static void put_origin(cel_json_writer *json, cel_rect bounds) {
    cel_json_begin_array(json, "slices", CEL_JSON_BLOCK);
    cel_json_begin_object(json, NULL, CEL_JSON_LINE);
    cel_json_put_text(json, "name", "origin");
    cel_json_begin_array(json, "keys", CEL_JSON_LINE);
    cel_json_begin_object(json, NULL, CEL_JSON_LINE);
    cel_json_put_int(json, "frame", 0);
    put_rect(json, "bounds", (cel_rect){0, 0, bounds.width, bounds.height}, true);
    put_pivot(json, -bounds.x, -bounds.y);
}

cel_status cel_sheet_pack(const cel_clip *clips, size_t clip_count, const char *image_name,
                          cel_arena *arena, cel_image *image, cel_bytes *json, cel_error *error) {
    size_t frame_count = 0;
    bool empty = clip_count == 0;
    for (size_t i = 0; i < clip_count; i++) {
        frame_count += clips[i].movie.frame_count;
        empty |= clips[i].movie.frame_count == 0;
    }
    if (empty)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "there are no frames to put on a sheet");
    sheet sheet = {};
    CEL_NEW(arena, sheet.pieces, frame_count, error);
    bool indexed = share_palette(clips, clip_count);
    for (size_t i = 0; i < clip_count; i++)
        CEL_TRY(cut_pieces(&clips[i].movie, indexed, arena, &sheet, error));
    CEL_TRY(arrange(&sheet, arena, image, error));

    cel_json_writer out = cel_json_writer_in(arena, CEL_JSON_INDENTED);
    cel_json_begin_object(&out, NULL, CEL_JSON_BLOCK);
    cel_json_begin_object(&out, "frames", CEL_JSON_BLOCK);
    for (size_t i = 0; i < sheet.count; i++)
        put_frame(&out, &sheet.pieces[i], sheet.bounds);
    cel_json_end(&out);
    cel_json_begin_object(&out, "meta", CEL_JSON_BLOCK);
    cel_json_put_text(&out, "app", "celkit");
    cel_json_put_text(&out, "version", CEL_VERSION);
    cel_json_put_text(&out, "image", image_name);
    cel_json_put_text(&out, "format", indexed ? "I8" : "RGBA8888");
    put_rect(&out, "size", cel_image_rect(image), false);
    cel_json_put_text(&out, "scale", "1");
    CEL_TRY(put_tags(&out, clips, clip_count, arena, error));
    put_origin(&out, sheet.bounds);
    return cel_json_finish(&out, json, error);
}
