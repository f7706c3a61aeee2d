/* Which row of its palette a set is meant for, where the files do not say. */
#ifndef CEL_PAIRING_ROWS_H
#define CEL_PAIRING_ROWS_H

#include "os/parallel.h"
#include "pairing/layout.h"
#include "pairing/sets.h"

/* `sets` are sorted and have their palettes. */
cel_status cel_find_palette_rows(const cel_layout *layout, const cel_set_list *sets,
                                 const cel_parallel *how, cel_error *error);

#endif
