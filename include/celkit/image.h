/* Pictures and movies in memory, PNG, APNG and GIF files, and colour reduction. */
#ifndef CELKIT_IMAGE_H
#define CELKIT_IMAGE_H

#include <celkit/color.h>

CEL_BEGIN_DECLS

/* Either `indices` or `pixels` is set. Rows follow each other from the top, without padding. */
typedef struct cel_image {
    int width, height;
    uint8_t *indices; /* one byte for each pixel, below color_count */
    cel_rgba *pixels;
    cel_rgba *palette;  /* with `indices`; alpha is the PNG's tRNS */
    size_t color_count; /* 1 to 256 */
    /*
     * Read: the file's bits per sample, 1 to 16. Written: the bits per index, 1, 2, 4 or 8, where 0
     * means 4 if the palette allows it and 8 otherwise.
     */
    unsigned depth;
    /* The indices are the samples of a greyscale PNG. Writing then needs no palette. */
    bool grey;
    bool lacks_alpha; /* read: the file had neither an alpha channel nor tRNS */
    bool
        color_keyed; /* read: tRNS made one RGB or grey value transparent; pixels keep that value */
} cel_image;

static inline size_t cel_image_area(const cel_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

/* Pixel number `at`, which is y * width + x. */
static inline cel_rgba cel_image_color(const cel_image *image, size_t at) {
    return image->indices ? image->palette[image->indices[at]] : image->pixels[at];
}

/* Where only "shown" and "transparent" exist, this tells them apart. */
static inline bool cel_color_is_shown(cel_rgba color) {
    return color.a >= 128;
}

/* A transparent RGBA picture; CEL_ERROR_LIMIT past the limits. */
CEL_API cel_status cel_image_new(int width, int height, cel_arena *arena, cel_image *image,
                                 cel_error *error);

/* The picture as RGBA; the same pixels when it is RGBA already. `rgba` may be `image`. */
CEL_API cel_status cel_image_to_rgba(const cel_image *image, cel_arena *arena, cel_image *rgba,
                                     cel_error *error);

CEL_API bool cel_png_matches(cel_bytes file);

/*
 * Indexed PNGs, and greyscale ones of up to 8 bits, come out indexed, with the file's own indices;
 * all others as RGBA. Gamma and colour profiles are ignored, so that pixels keep their values.
 */
CEL_API cel_status cel_png_read(cel_bytes file, cel_arena *arena, cel_image *image,
                                cel_error *error);

/*
 * Keeps a compressor from one PNG to the next. Start with a zeroed one for each thread and end with
 * cel_png_encoder_free. Calls also take NULL, and then make a compressor of their own.
 */
typedef struct cel_png_encoder {
    bool fast;        /* larger files in less time; set it before the first use */
    void *compressor; /* private */
} cel_png_encoder;

CEL_API void cel_png_encoder_free(cel_png_encoder *encoder);

CEL_API cel_status cel_png_write(const cel_image *image, cel_png_encoder *encoder, cel_arena *arena,
                                 cel_bytes *file, cel_error *error);

#define CEL_TICKS_PER_SECOND 60

typedef struct cel_movie_frame {
    cel_image image;
    uint32_t ticks; /* at least 1 */
} cel_movie_frame;

/* Frames have one size. If the first is indexed, all are, with the same palette. */
typedef struct cel_movie {
    cel_movie_frame *frames;
    size_t frame_count;
    bool once;              /* holds its last frame instead of looping */
    int origin_x, origin_y; /* the pixel at a sprite's origin; files do not store it */
} cel_movie;

/* Whole RGBA frames, with delays rounded to ticks without drift. A plain PNG gives one frame. */
CEL_API cel_status cel_apng_read(cel_bytes file, cel_arena *arena, cel_movie *movie,
                                 cel_error *error);

typedef enum cel_movie_format {
    CEL_MOVIE_APNG, /* a plain PNG when all frames are equal */
    /*
     * Frames with more than 255 colours are reduced. Browsers slow down delays below 1/50 s, so one
     * in six frames is dropped where each lasts one tick.
     */
    CEL_MOVIE_GIF,
} cel_movie_format;

/* Equal frames in a row are merged, and each stores only the rectangle that changed. */
CEL_API cel_status cel_movie_write(const cel_movie *movie, cel_movie_format format,
                                   cel_png_encoder *encoder, cel_arena *arena, cel_bytes *file,
                                   cel_error *error);

/* A movie that is made while it is written, so that only a few frames are in memory. */
typedef struct cel_movie_source {
    /*
     * Called for frame 0, 1, 2 and so on. The picture need only last until the next call, but its
     * palette must last to the end. It must not allocate in the arena of cel_movie_stream.
     */
    cel_status (*frame)(void *user, size_t number, cel_movie_frame *frame, cel_error *error);
    void *user;
    size_t frame_count;
    bool once;
} cel_movie_source;

CEL_API cel_status cel_movie_stream(const cel_movie_source *source, cel_movie_format format,
                                    cel_png_encoder *encoder, cel_arena *arena, cel_bytes *file,
                                    cel_error *error);

typedef struct cel_reduce_options {
    size_t most_colors; /* 1 to 256; 0 means 256 */
    bool five_bits;     /* choose among the consoles' 15-bit colours, in their widened form */
} cel_reduce_options;

/*
 * Chooses opaque colours that stand for the shown pixels. When those have few enough colours, these
 * are the result, in the order of their first use.
 */
CEL_API cel_status cel_colors_reduce(const cel_rgba *pixels, size_t pixel_count,
                                     cel_reduce_options options, cel_arena *arena,
                                     cel_rgba palette[256], size_t *color_count, cel_error *error);

/*
 * An indexed picture, without dithering. Index 0 is transparent, comes on top of `most_colors`, and
 * leaves room for 255 others at most.
 */
CEL_API cel_status cel_image_reduce(const cel_image *image, cel_reduce_options options,
                                    cel_arena *arena, cel_image *indexed, cel_error *error);

/* Squared and weighted for the eye; 0 only for equal colours. Alpha is ignored. */
static inline uint32_t cel_color_distance(cel_rgba a, cel_rgba b) {
    int red = a.r - b.r, green = a.g - b.g, blue = a.b - b.b;
    return (uint32_t)(3 * red * red + 4 * green * green + 2 * blue * blue);
}

/* The first of the nearest among `count` colours, at least one. */
CEL_API size_t cel_color_nearest(const cel_rgba *palette, size_t count, cel_rgba color);

CEL_END_DECLS

#endif
