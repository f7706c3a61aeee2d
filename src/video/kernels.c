#include "video/kernels.h"

#include "os/processor.h"

const cel_kernels *cel_kernels_for(cel_vector_path path) {
#ifdef __x86_64__
    if (path == CEL_VECTOR_AVX2 && cel_processor_has_avx2())
        return &cel_kernels_avx2;
#endif
    return path == CEL_VECTOR_BASELINE ? &cel_kernels_baseline : NULL;
}

const cel_kernels *cel_kernels_best(void) {
    const cel_kernels *wide = cel_kernels_for(CEL_VECTOR_AVX2);
    return wide ? wide : &cel_kernels_baseline;
}
