#include "describe.h"

#include <stdio.h>

void describe_escaped(const char *text, const char *special, const char *const *replacements) {
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        if (found)
            fputs(replacements[found - special], stdout);
        else
            putchar(*text);
    }
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*print)(void);
    } formats[] = {{"man", describe_man},
                   {"markdown", describe_markdown},
                   {"bash", describe_bash},
                   {"zsh", describe_zsh},
                   {"fish", describe_fish}};
    for (size_t i = 0; argc == 2 && i < CEL_COUNT_OF(formats); i++) {
        if (strcmp(argv[1], formats[i].name) == 0) {
            formats[i].print();
            return fflush(stdout) != 0;
        }
    }
    fputs("usage: describe man|markdown|bash|zsh|fish\n", stderr);
    return 2;
}
