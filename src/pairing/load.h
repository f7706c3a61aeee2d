/* What the rest of celkit asks of roles and their files, beyond <celkit/set.h>. */
#ifndef CEL_PAIRING_LOAD_H
#define CEL_PAIRING_LOAD_H

#include <celkit/set.h>

/* The role that a kind of file plays, or CEL_ROLE_COUNT. */
cel_role cel_kind_role(cel_kind kind);

/* These two take the file that `graphics` has in this role. */
const cel_note *cel_graphics_notes(cel_role role, const cel_graphics *graphics);
cel_status cel_graphics_write(cel_role role, const cel_graphics *graphics, cel_arena *arena,
                              cel_bytes *file, cel_error *error);

/* One past the highest cell or multi-cell that a frame names. */
uint32_t cel_nanr_needs(const cel_nanr *nanr);
/* One past the highest sequence that a node names. */
uint32_t cel_nmcr_needs(const cel_nmcr *nmcr);

#endif
