#define LANES 8
#include "video/kernel/compose.h"
#include "video/kernel/obj.h"

const cel_kernels cel_kernels_baseline = {draw_obj, spread_mosaic, compose};
