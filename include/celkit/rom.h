/* A DS cartridge image (.nds): its file system and overlays. */
#ifndef CELKIT_ROM_H
#define CELKIT_ROM_H

#include <celkit/base.h>

CEL_BEGIN_DECLS

typedef struct cel_rom_file {
    cel_bytes data;
    /* As a NARC member's path. NULL for overlays and other files without a name. */
    const char *path;
} cel_rom_file;

typedef struct cel_rom_overlay {
    uint32_t id;
    uint32_t file; /* below file_count */
    uint32_t address, size, bss_size;
    bool arm7;
    bool compressed; /* with the backward LZ that code uses */
} cel_rom_overlay;

typedef struct cel_rom {
    cel_bytes image; /* what was read */
    char title[13], game_code[5], maker_code[3];
    bool dsi; /* has DSi regions */
    /*
     * For cel_rom_rebuild: change files although the signed DSi digests cover them. The game then
     * runs on a DS and in DS mode, but fails its checks in DSi mode.
     */
    bool ignore_digests;
    uint32_t used_size;
    cel_bytes arm9, arm7, banner;
    cel_rom_file *files; /* by file id */
    size_t file_count;
    cel_rom_overlay *overlays;
    size_t overlay_count;
    const cel_note *notes;
} cel_rom;

/* Goes by the header's checksums and length field. Reads 512 bytes at most. */
CEL_API bool cel_rom_matches(cel_bytes image);

/* Touches only the header and the tables. Files that a cut image lacks are short, with a note. */
CEL_API cel_status cel_rom_read(cel_bytes image, cel_arena *arena, cel_rom *rom, cel_error *error);

typedef struct cel_rom_piece {
    cel_bytes bytes;
    int64_t original_offset; /* where the same bytes lie in `image`, or CEL_NO_OFFSET */
} cel_rom_piece;

/* A ROM is its pieces, one after another. */
typedef struct cel_rom_pieces {
    cel_rom_piece *items;
    size_t count;
    size_t size;
} cel_rom_pieces;

/*
 * Rebuilds a ROM that was read, after the caller has set the `data` of some files. A file keeps
 * its place where it fits and otherwise moves to the end; nothing else moves. The signature
 * and any DSi regions stay behind the files. CEL_ERROR_REFUSED when DSi digests would break.
 */
CEL_API cel_status cel_rom_rebuild(const cel_rom *rom, cel_arena *arena, cel_rom_pieces *pieces,
                                   cel_error *error);

/*
 * Makes a new ROM from `files`, each with a path and in any order, and from `title`, `game_code`,
 * `maker_code`, `arm9`, `arm7` and `banner`, which may all be empty. The programs are loaded and
 * entered at 0x02000000 and 0x037F8000. It has no boot logo, so only emulators start it.
 */
CEL_API cel_status cel_rom_write(const cel_rom *rom, cel_arena *arena, cel_bytes *image,
                                 cel_error *error);

CEL_END_DECLS

#endif
