/* Finds out what each file of art is, and which files belong together. */
#include "base/parse.h"
#include "base/table.h"
#include "base/text.h"
#include "image/image.h"
#include "image/png_chunk.h"
#include "interchange/art.h"
#include "os/folder.h"

#include <celkit/file.h>

#include <stdlib.h>

enum {
    DEFAULT_TICKS = 6
};

typedef struct art_file {
    const char *path, *real_path;
    const char *stem, *family; /* the name without its extension, and without its number too */
    const char *number;        /* the digits that end the stem */
    cel_bytes content;
    const cel_json *sheet;
    const char *sheet_image;
} art_file;

typedef struct loader {
    cel_artwork_builder art;
    cel_arena *arena;
    cel_error *error;
    CEL_LIST(art_file) files;
    cel_table sheet_images;
    const char *open_family; /* of the sequence that the next still picture may join */
    bool warned_of_backdrop, warned_of_translucence;
} loader;

static cel_status name_file(art_file *file, cel_arena *arena, cel_error *error) {
    const char *name = cel_path_name(file->path);
    size_t length = cel_path_stem_length(name);
    CEL_NEED(file->stem = cel_copy_text(arena, name, length), error);
    /* Windows numbers files as "walk (1)". */
    if (length > 1 && name[length - 1] == ')' && cel_is_digit(name[length - 2]))
        length--;
    while (length && cel_is_digit(name[length - 1]))
        length--;
    file->number = file->stem + length;
    while (*file->number && length && strchr("_-. (", name[length - 1]))
        length--;
    /* Files that are only numbered take their folder's name. */
    const char *folder = cel_path_folder(arena, file->real_path);
    CEL_NEED(folder, error);
    CEL_NEED(file->family = length ? cel_copy_text(arena, name, length) : cel_path_name(folder),
             error);
    return CEL_OK;
}

/* Aseprite may write the picture's whole path on the artist's machine. */
static cel_status open_sheet(loader *l, art_file *file) {
    cel_bytes text = cel_skip_bom(file->content);
    size_t start = 0;
    while (start < text.size && text.data[start] && strchr(" \t\r\n", text.data[start]))
        start++;
    if (start + 1 >= text.size || text.data[start] != '{' || !text.data[start + 1])
        return CEL_CORRUPT(l->error, 0,
                           "expected a PNG, an APNG, or the JSON of an Aseprite sheet in UTF-8; "
                           "export the art as one of these");
    const char *name, *folder = cel_path_folder(l->arena, file->path);
    CEL_NEED(folder, l->error);
    CEL_TRY(cel_json_load(file->content, l->arena, &file->sheet, l->error));
    CEL_TRY(cel_aseprite_image_name(file->sheet, &name));
    const char *path = cel_path_from(l->arena, folder, name);
    if (path && cel_path_kind_of(path) != CEL_PATH_FILE)
        path = cel_path_join(l->arena, folder, cel_path_foreign_name(name));
    CEL_NEED(file->sheet_image = path, l->error);
    if (cel_path_kind_of(path) != CEL_PATH_FILE)
        return CEL_FAIL(l->error, CEL_ERROR_NOT_FOUND, "meta.image: there is no file %s", path);
    CEL_TRY(cel_path_real(path, l->arena, &path, l->error));
    return cel_table_set(&l->sheet_images, path, 0, l->arena, l->error);
}

static cel_status open_file(loader *l, const char *path) {
    art_file file = {.path = path};
    CEL_TRY(cel_movie_check_size(l->files.count + 1, 1, l->error));
    CEL_TRY(cel_file_read(path, l->arena, &file.content, l->error));
    CEL_TRY(cel_path_real(path, l->arena, &file.real_path, l->error));
    CEL_TRY(name_file(&file, l->arena, l->error));
    if (!cel_png_matches(file.content))
        CEL_TRY(cel_error_in(l->error, path, open_sheet(l, &file)));
    CEL_PUSH(l->arena, l->files, file, l->error);
    return CEL_OK;
}

static cel_status open_path(loader *l, const char *path) {
    if (cel_path_kind_of(path) != CEL_PATH_FOLDER)
        return open_file(l, path);
    cel_name_list names = {};
    CEL_TRY(cel_folder_list(path, l->arena, &names, l->error));
    size_t before = l->files.count;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i], *inner = cel_path_join(l->arena, path, name);
        CEL_NEED(inner, l->error);
        if (*name != '.' && cel_path_has_extension(name, "png"))
            CEL_TRY(open_file(l, inner));
    }
    if (l->files.count > before)
        return CEL_OK;
    return cel_error_in(l->error, path,
                        CEL_FAIL(l->error, CEL_ERROR_NOT_FOUND, "the folder has no PNG files"));
}

static int by_number(const void *left, const void *right) {
    const art_file *a = left, *b = right;
    size_t a_digits = strlen(a->number), b_digits = strlen(b->number);
    return a_digits != b_digits ? (a_digits < b_digits ? -1 : 1) : strcmp(a->path, b->path);
}

/* Shells and folders list 1, 10, 11, 2. Any other order was meant. */
static void undo_alphabetical_order(art_file *files, size_t count) {
    for (size_t first = 0, end; first < count; first = end) {
        bool alphabetical = true, uneven = false;
        for (end = first + 1; end < count && strcmp(files[end].family, files[first].family) == 0;
             end++) {
            const art_file *a = &files[end - 1], *b = &files[end];
            alphabetical &= *a->number <= *b->number && strcmp(a->stem, b->stem) != 0;
            uneven |= strlen(a->number) != strlen(b->number);
        }
        if (alphabetical && uneven)
            qsort(files + first, end - first, sizeof *files, by_number);
    }
}

static bool is_animated(cel_bytes png) {
    cel_cursor cursor = cel_cursor_at(png, CEL_PNG_SIGNATURE_SIZE);
    for (cel_png_chunk chunk;
         cel_png_take_chunk(&cursor, &chunk, NULL) == CEL_OK && !cel_png_chunk_is(&chunk, "IDAT");)
        if (cel_png_chunk_is(&chunk, "acTL"))
            return true;
    return false;
}

static bool has_backdrop(const cel_image *image) {
    size_t width = (size_t)image->width, area = cel_image_area(image);
    cel_rgba corner = cel_image_color(image, 0);
    return image->lacks_alpha && cel_same_rgb(corner, cel_image_color(image, width - 1)) &&
           cel_same_rgb(corner, cel_image_color(image, area - width)) &&
           cel_same_rgb(corner, cel_image_color(image, area - 1));
}

static bool has_translucence(const cel_image *image) {
    for (size_t at = 0; at < cel_image_area(image); at++) {
        uint8_t alpha = cel_image_color(image, at).a;
        if (alpha != 0 && alpha != 255)
            return true;
    }
    return false;
}

/* Leaves out the transparent colour, and warns of the first picture with each kind of doubt. */
static void settle_transparency(loader *l, cel_image *image, const char *path) {
    const cel_artwork_options *options = &l->art.options;
    cel_rgba *colors = image->indices ? image->palette : image->pixels;
    size_t count = image->indices ? image->color_count : cel_image_area(image);
    for (size_t i = 0; options->has_transparent && i < count; i++)
        if (cel_same_rgb(colors[i], options->transparent))
            colors[i].a = 0;
    if (!l->warned_of_backdrop && !options->has_transparent && has_backdrop(image)) {
        cel_rgba corner = cel_image_color(image, 0);
        l->warned_of_backdrop = true;
        cel_report(options->reporter, CEL_LEVEL_WARNING,
                   "%s: the picture has no transparency; if the colour of its corners is a "
                   "background, use --transparent %02X%02X%02X",
                   path, corner.r, corner.g, corner.b);
    }
    if (!l->warned_of_translucence && has_translucence(image)) {
        l->warned_of_translucence = true;
        cel_report(options->reporter, CEL_LEVEL_WARNING,
                   "%s: partly transparent pixels become either opaque or clear", path);
    }
}

static cel_status add_movie(loader *l, const art_file *file) {
    cel_movie movie;
    CEL_TRY(cel_apng_read(file->content, l->arena, &movie, l->error));
    CEL_TRY(
        cel_artwork_add_sequence(&l->art, file->stem, movie.once ? CEL_NANR_ONCE : CEL_NANR_LOOP));
    for (size_t i = 0; i < movie.frame_count; i++) {
        settle_transparency(l, &movie.frames[i].image, file->path);
        CEL_TRY(cel_artwork_add_shown(&l->art, movie.frames[i].image,
                                      cel_format(l->arena, "%s, frame %zu", file->path, i),
                                      movie.frames[i].ticks));
    }
    return CEL_OK;
}

static cel_status add_file(loader *l, const art_file *file) {
    const char *open_family = l->open_family;
    l->open_family = NULL;
    cel_image image;
    if (file->sheet) {
        cel_bytes png;
        CEL_TRY(cel_file_read(file->sheet_image, l->arena, &png, l->error));
        CEL_TRY(cel_error_in(l->error, file->sheet_image,
                             cel_png_read(png, l->arena, &image, l->error)));
        settle_transparency(l, &image, file->sheet_image);
        return cel_aseprite_add(&l->art, file->sheet, &image, file->path, file->stem);
    }
    if (cel_table_has(&l->sheet_images, file->real_path))
        return CEL_OK;
    if (is_animated(file->content))
        return add_movie(l, file);
    CEL_TRY(cel_png_read(file->content, l->arena, &image, l->error));
    settle_transparency(l, &image, file->path);
    if (l->art.options.frame_width || l->art.options.frame_height)
        return cel_artwork_add_grid(&l->art, &image, file->path, file->stem);
    if (!open_family || strcmp(open_family, file->family) != 0)
        CEL_TRY(cel_artwork_add_sequence(&l->art, file->family, CEL_NANR_LOOP));
    l->open_family = file->family;
    return cel_artwork_add_shown(&l->art, image, file->path, l->art.options.ticks);
}

cel_status cel_artwork_load(const char *const *paths, size_t path_count,
                            const cel_artwork_options *options, cel_arena *arena, cel_artwork *art,
                            cel_error *error) {
    loader l = {.art = {.arena = arena, .error = error}, .arena = arena, .error = error};
    if (options)
        l.art.options = *options;
    if (!l.art.options.ticks)
        l.art.options.ticks = DEFAULT_TICKS;
    for (size_t i = 0; i < path_count; i++)
        CEL_TRY(open_path(&l, paths[i]));
    undo_alphabetical_order(l.files.items, l.files.count);
    for (size_t i = 0; i < l.files.count; i++)
        CEL_TRY(cel_error_in(error, l.files.items[i].path, add_file(&l, &l.files.items[i])));
    *art = cel_artwork_finish(&l.art);
    return CEL_OK;
}
