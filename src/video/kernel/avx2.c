#include "base/util.h"
#include "video/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC target("avx2")
#endif

#define LANES 16
#include "video/kernel/compose.h"
#include "video/kernel/obj.h"

const cel_kernels cel_kernels_avx2 = {draw_obj, spread_mosaic, compose};

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
