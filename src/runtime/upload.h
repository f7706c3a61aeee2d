/* What showing a frame costs, in bytes of the budget. */
#ifndef CEL_RUNTIME_UPLOAD_H
#define CEL_RUNTIME_UPLOAD_H

#include "runtime/runtime.h"

/* For the blank in which a frame appears: OAM, the changed palettes, and `units` of tiles. */
uint32_t cel_swap_cost(const cel_runtime *runtime, unsigned units);

/* Whether that blank can do with `budget` once all tiles that are not on screen have been sent. */
bool cel_swap_fits(const cel_runtime *runtime, uint32_t budget);

#endif
