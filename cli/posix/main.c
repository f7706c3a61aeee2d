#include "program.h"

#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

int main(int argc, char **argv) {
#ifdef __GLIBC__
    /* Else the memory of each job goes back to the kernel, and the next job faults it in again. */
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    /* Freeing a large JSON tree is slow when its nodes wait in the fast bins. */
    mallopt(M_MXFAST, 0);
#endif
    return cli_main(argc, argv);
}
