#include "os/system.h"
#include "os/windows/native.h"

unsigned cel_system_cores(void) {
    DWORD_PTR allowed, present;
    /* The masks are empty for a process that spans several groups of 64 cores. */
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed)
        return (unsigned)__builtin_popcountll(allowed);
    return GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}
