#define LANES 8
#include "video/kernel/obj.h"

const cel_kernels cel_kernels_baseline = {draw_obj};
