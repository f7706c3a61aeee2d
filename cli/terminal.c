#include "terminal.h"

#include <stdio.h>
#include <unistd.h>

void cli_terminal_clear(cli_terminal *terminal) {
    if (!terminal->showing)
        return;
    fprintf(stderr, "\r%60s\r", "");
    fflush(stderr);
    terminal->showing = false;
}

static void show_message(void *user, cel_level level, const char *text) {
    static const char *const leads[] = {[CEL_LEVEL_INFO] = "",
                                        [CEL_LEVEL_WARNING] = "celkit: warning: ",
                                        [CEL_LEVEL_ERROR] = "celkit: error: "};
    cli_terminal_clear(user);
    fflush(stdout);
    fprintf(stderr, "%s%s\n", leads[level], text);
    fflush(stderr);
}

static void show_progress(void *user, const char *stage, size_t done, size_t total) {
    cli_terminal *terminal = user;
    if (!terminal->probed)
        *terminal = (cli_terminal){.probed = true, .interactive = isatty(STDERR_FILENO)};
    if (done >= total) {
        cli_terminal_clear(terminal);
        return;
    }
    size_t percent = done * 100 / total;
    if (!terminal->interactive || (terminal->showing && percent == terminal->percent))
        return;
    fprintf(stderr, "\r%-24.24s %3zu%% (%zu of %zu)", stage, percent, done, total);
    fflush(stderr);
    terminal->showing = true;
    terminal->percent = percent;
}

cel_reporter cli_terminal_reporter(cli_terminal *terminal) {
    return (cel_reporter){show_message, show_progress, terminal};
}
