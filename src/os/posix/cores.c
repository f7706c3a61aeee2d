#include "os/system.h"

#include <sched.h>
#include <unistd.h>

unsigned cel_system_cores(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (unsigned)CPU_COUNT(&allowed);
#endif
    return (unsigned)CEL_MAX(sysconf(_SC_NPROCESSORS_ONLN), 1);
}
