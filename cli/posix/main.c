#include "heap.h"
#include "program.h"

#include <stdlib.h>

int main(int argc, char **argv) {
    void *filler = cli_heap_prepare();
    int status = cli_main(argc, argv);
    free(filler);
    return status;
}
