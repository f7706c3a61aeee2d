/* The battle scenes of Final Fantasy IX for the PlayStation. */
#ifndef CELKIT_FF9_H
#define CELKIT_FF9_H

#include <celkit/psx.h>

CEL_BEGIN_DECLS

/* What the game can take. */
enum {
    CEL_FF9_MOST_VERTICES = 126, /* in an object, and always a multiple of 6 */
    CEL_FF9_MOST_TEXTURES = 32,  /* in a group */
    CEL_FF9_MOST_GROUP_BYTES = 65532,
    CEL_FF9_MOST_RESIDENT_BYTES = 0x6000, /* everything before the first TIM */
    CEL_FF9_MOST_FILE_BYTES = 0x3B800,
};

typedef struct cel_ff9_file {
    uint16_t id, attribute;
    uint32_t sector, sector_count; /* counted from the start of the image */
} cel_ff9_file;

/* The battle scenes in FF9.IMG. */
typedef struct cel_ff9_archive {
    cel_disc disc;
    uint32_t root_sector;
    cel_bytes root;            /* that sector, which lists the directories */
    uint32_t declared_sectors; /* as many as the image has unless it was cut short */
    cel_ff9_file *files;       /* in the order of their sectors */
    size_t file_count;
} cel_ff9_archive;

/* True for FF9.IMG by itself. */
CEL_API bool cel_ff9_archive_matches(cel_bytes image);

/* `image` is a raw or cooked disc, or FF9.IMG. Read a file with cel_disc_read. */
CEL_API cel_status cel_ff9_archive_read(cel_bytes image, cel_arena *arena, cel_ff9_archive *archive,
                                        cel_error *error);

/*
 * The patch that puts `scene` in the place of `file`. The game keeps copies of that place all over
 * the disc, so a scene that needs more sectors gives CEL_ERROR_REFUSED.
 */
CEL_API cel_status cel_ff9_archive_patch(const cel_ff9_archive *archive, const cel_ff9_file *file,
                                         cel_bytes scene, cel_arena *arena, cel_patch *patch,
                                         cel_error *error);

/* X is right, Y is down and Z is away. */
typedef struct cel_ff9_vertex {
    int16_t x, y, z;
} cel_ff9_vertex;

typedef struct cel_ff9_corner {
    uint16_t vertex; /* within the object */
    uint8_t u, v;
} cel_ff9_corner;

typedef struct cel_ff9_face {
    cel_ff9_corner corners[4]; /* clockwise from the front; a quad's outline is 0, 1, 3, 2 */
    uint8_t corner_count;      /* 3 or 4 */
    uint8_t tint[3];           /* 128 leaves the texture unchanged */
    uint8_t texture;           /* within the group */
    bool translucent;
    uint8_t blend; /* 0 average, 1 add, 2 subtract, 3 add a quarter; ORed with the texture's */
} cel_ff9_face;

/* Drawn from the highest to the lowest. The game skips objects with any other value. */
enum {
    CEL_FF9_LAYER_PROPS = 0,
    CEL_FF9_LAYER_GROUND = 2,
    CEL_FF9_LAYER_FAR = 4,
    CEL_FF9_LAYER_SKY = 8,
};

typedef struct cel_ff9_object {
    uint16_t layer;
    cel_ff9_vertex *vertices;
    size_t vertex_count;
    cel_ff9_face *faces; /* quads first */
    size_t face_count;
} cel_ff9_object;

/* The two GPU words that choose a 256 x 256 page of video memory and its palette. */
typedef struct cel_ff9_texture {
    uint16_t tpage, clut;
} cel_ff9_texture;

typedef struct cel_ff9_group {
    cel_ff9_object *objects;
    size_t object_count;
    cel_ff9_texture *textures;
    size_t texture_count;
    cel_bytes stored; /* as read; while no count changes, its layout and padding are kept */
} cel_ff9_group;

typedef struct cel_ff9_info {
    int16_t scene_id;  /* selects the motion of the groups after the first */
    int16_t sky_speed; /* 1/32768 of a turn for each game frame */
    int16_t sky_fixed; /* non-zero: the sky is a distant dome */
    int16_t uv_scroll_count;
    uint8_t light[3], shadow; /* for the combatants */
} cel_ff9_info;

typedef struct cel_ff9_point {
    int16_t x, y;
} cel_ff9_point;

typedef struct cel_ff9_window {
    cel_vram_rect rect;           /* what changes */
    const cel_ff9_point *sources; /* one for each picture */
} cel_ff9_window;

enum {
    CEL_FF9_PLAY_ONCE = 2,
    CEL_FF9_SCROLL = 4,
};

/* A flip-book or a scroll in video memory. */
typedef struct cel_ff9_animation {
    uint8_t flags, picture_count;
    int16_t speed; /* 1/4096 of a picture or row for each game frame */
    uint16_t shortest_pause, random_pause;
    const cel_ff9_window *windows;
    size_t window_count;
} cel_ff9_animation;

typedef struct cel_ff9_scene {
    bool bare; /* only geometry: no info, animations or TIMs */
    uint16_t file_id;
    cel_ff9_info info;
    cel_ff9_group *groups; /* the arena, then its moving props */
    size_t group_count;
    const cel_ff9_animation *animations; /* written only into a scene with nothing stored */
    size_t animation_count;
    cel_tim *tims;
    size_t tim_count;
    cel_bytes stored; /* as read; the source of all that the fields above leave out */
} cel_ff9_scene;

/* True for a scene file, and for bare geometry. */
CEL_API bool cel_ff9_scene_matches(cel_bytes file);
CEL_API bool cel_ff9_geometry_matches(cel_bytes file);

/* Reads either kind. Every index in the result is in range. */
CEL_API cel_status cel_ff9_scene_read(cel_bytes file, cel_arena *arena, cel_ff9_scene *scene,
                                      cel_error *error);

/* A scene file keeps the size that it was read with, or grows by whole sectors. */
CEL_API cel_status cel_ff9_scene_write(const cel_ff9_scene *scene, cel_arena *arena,
                                       cel_bytes *file, cel_error *error);

/* Gives CEL_ERROR_REFUSED, with the limit and the excess, for a file that the game cannot take. */
CEL_API cel_status cel_ff9_scene_check(cel_bytes file, cel_arena *arena, cel_error *error);

enum {
    CEL_FF9_MOST_VIEW_SIDE = 4096
};

typedef struct cel_ff9_view {
    int width, height; /* up to CEL_FF9_MOST_VIEW_SIDE; 0 means 320 and 240 */
    /* In the game's units. When the two are equal, the camera frames the ground. */
    cel_ff9_vertex eye, target;
    int field_of_view; /* vertical, 10 to 150 degrees; 0 means 50 */
    double turn;       /* the eye's way around the target, in whole turns */
    double spin;       /* what a film adds to that on each frame */
    int frame;         /* 0 or more, at 15 a second */
    unsigned threads;  /* that make a film; 0 means one for each core */
} cel_ff9_view;

/* Draws an RGBA picture as the console would. `view` may be NULL. */
CEL_API cel_status cel_ff9_draw(const cel_ff9_scene *scene, const cel_ff9_view *view,
                                cel_arena *arena, cel_image *image, cel_error *error);

/* An APNG or GIF file of the scene as it plays. */
CEL_API cel_status cel_ff9_film(const cel_ff9_scene *scene, const cel_ff9_view *view,
                                size_t frame_count, cel_movie_format format, cel_arena *arena,
                                cel_bytes *file, cel_error *error);

CEL_END_DECLS

#endif
