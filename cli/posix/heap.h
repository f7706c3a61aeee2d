#ifndef CLI_POSIX_HEAP_H
#define CLI_POSIX_HEAP_H

/* Sets malloc up for few page faults. Gives a block, or NULL, to free when the program ends. */
void *cli_heap_prepare(void);

#endif
