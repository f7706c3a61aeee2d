/* Messages and the progress line, on standard error. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include <celkit/base.h>

typedef struct cli_terminal {
    bool probed, interactive;
    bool showing;
    size_t percent;
} cli_terminal;

cel_reporter cli_terminal_reporter(cli_terminal *terminal);

/* Takes the progress line off the screen. */
void cli_terminal_clear(cli_terminal *terminal);

#endif
