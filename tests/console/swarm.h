/* What the swarm measures, and how it reports. */
#ifndef TESTS_CONSOLE_SWARM_H
#define TESTS_CONSOLE_SWARM_H

enum {
    SWARM_PLAIN,    /* 128 animated sprites, each moved in every frame */
    SWARM_IN_STEP,  /* all changing their cell in the same frame */
    SWARM_SORTED,   /* and each given its y as z */
    SWARM_STREAMED, /* with the tiles streamed */
    SWARM_TURNING,  /* with each one turned, among 32 angles */
    SWARM_CASES,
    SWARM_FRAMES = 64,
    /* In the end, the top line of the lower screen shows each case's worst frame in bus cycles. */
    SWARM_DONE = 0x03E0,
};

#endif
