#include "os/processor.h"

#if defined __x86_64__ && __has_include(<sys/platform/x86.h>)
#include <sys/platform/x86.h>
#endif

/* With the builtin, every start asks the processor again, which is slow in a virtual machine. */
bool cel_processor_has_avx2(void) {
#ifdef CPU_FEATURE_ACTIVE
    return CPU_FEATURE_ACTIVE(AVX2);
#elif defined __x86_64__
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}
