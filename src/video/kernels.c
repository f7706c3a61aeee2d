#include "video/kernels.h"

#if defined __x86_64__ && __has_include(<sys/platform/x86.h>)
#include <sys/platform/x86.h>
#endif

/* The builtin asks the processor again at every start, which is slow in a virtual machine. */
#ifdef CPU_FEATURE_ACTIVE
#define HAS_AVX2 CPU_FEATURE_ACTIVE(AVX2)
#else
#define HAS_AVX2 __builtin_cpu_supports("avx2")
#endif

const cel_kernels *cel_kernels_for(cel_vector_path path) {
#ifdef __x86_64__
    if (path == CEL_VECTOR_AVX2 && HAS_AVX2)
        return &cel_kernels_avx2;
#endif
    return path == CEL_VECTOR_BASELINE ? &cel_kernels_baseline : NULL;
}

const cel_kernels *cel_kernels_best(void) {
    const cel_kernels *wide = cel_kernels_for(CEL_VECTOR_AVX2);
    return wide ? wide : &cel_kernels_baseline;
}
