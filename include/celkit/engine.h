/* One 2D engine of the DS: its registers and memories, and the picture that they make. */
#ifndef CELKIT_ENGINE_H
#define CELKIT_ENGINE_H

#include <celkit/color.h>

CEL_BEGIN_DECLS

enum {
    CEL_DISPLAY_WIDTH = 256,
    CEL_DISPLAY_HEIGHT = 192,
    CEL_DISPLAY_PIXELS = CEL_DISPLAY_WIDTH * CEL_DISPLAY_HEIGHT,
    CEL_DISPLAY_LINES = 263, /* those of the vertical blank included */
};

/*
 * Plain little-endian data that the caller may change between any two lines. Zeroed, it is the main
 * engine with its display off. Of the backgrounds, only text layers are drawn. It takes 810 KiB, so
 * keep it off the stack.
 */
typedef struct cel_engine {
    uint8_t io[0x70];       /* the registers, from DISPCNT */
    uint8_t oam[0x400];     /* 128 entries */
    uint8_t palette[0x400]; /* 256 BG colours, then 256 OBJ colours */
    uint8_t obj_extended[0x2000];
    uint8_t bg_extended[0x8000];
    uint8_t obj_vram[0x40000]; /* the sub engine sees the first 128 KiB */
    uint8_t bg_vram[0x80000];  /* likewise */
    bool sub;
    bool window_open[2]; /* the vertical state of the windows, which lasts from line to line */
} cel_engine;

/*
 * Runs line `y`, 0 to 262. Lines 0 to 191 are drawn; the others only move the windows' state, and
 * nothing is drawn when `pixels` is NULL. A 6-bit channel c comes out as c << 2 | c >> 4, so white
 * is 251.
 */
CEL_API void cel_engine_draw_line(cel_engine *engine, unsigned y,
                                  cel_rgba pixels[CEL_DISPLAY_WIDTH]);

/* The frame that the engine shows once its state has been constant for a frame. */
CEL_API void cel_engine_draw_frame(const cel_engine *engine, cel_rgba pixels[CEL_DISPLAY_PIXELS]);

/*
 * Fills `cycles` with the time that each line's OBJs need, and returns the time that a line has. A
 * console drops the last OBJs of a line that needs more; this model, like emulators, draws them.
 */
CEL_API unsigned cel_engine_obj_cycles(const cel_engine *engine,
                                       unsigned cycles[CEL_DISPLAY_HEIGHT]);

/* Whether `path` is a folder that holds io.bin and oam.bin. */
CEL_API bool cel_is_snapshot(const char *path);

/*
 * Reads a snapshot folder: io.bin, oam.bin, pal.bin, obj.bin, and optionally objext.bin, bg.bin and
 * bgext.bin. Short files are extended with zeros. A state that needs a part which is not modelled,
 * such as 3D or an affine background, gives CEL_ERROR_UNSUPPORTED.
 */
CEL_API cel_status cel_snapshot_read(const char *folder, cel_arena *arena, cel_engine **engine,
                                     cel_error *error);

CEL_END_DECLS

#endif
