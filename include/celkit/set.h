/* Reads the files of a set, ready for drawing. */
#ifndef CELKIT_SET_H
#define CELKIT_SET_H

#include <celkit/draw.h>
#include <celkit/pairing.h>
#include <celkit/source.h>

CEL_BEGIN_DECLS

/* The kind of file that plays a role. */
CEL_API cel_kind cel_role_kind(cel_role role);

/* Reads one unpacked file into its place in `graphics`, and leaves the other places alone. */
CEL_API cel_status cel_graphics_read(cel_role role, cel_bytes file, cel_arena *arena,
                                     cel_graphics *graphics, cel_error *error);

/* The same for a member of a source. An error names the member. */
CEL_API cel_status cel_graphics_load(const cel_source *source, cel_role role, uint32_t member,
                                     cel_arena *arena, cel_graphics *graphics, cel_error *error);

/*
 * The width in tiles at which the file's picture holds together. That is cel_sheet_width if the
 * file gives a shape, or if its pixels favour no other.
 */
CEL_API unsigned cel_sheet_width_guess(const cel_ncgr *tiles);

CEL_END_DECLS

#endif
