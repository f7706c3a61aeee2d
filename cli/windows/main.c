#include "os/windows/native.h"
#include "program.h"
#include "windows/words.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

/* The console outlives the program, so it gets its code page back, after Ctrl+C too. */
static UINT shell_code_page;

static BOOL WINAPI restore_console(DWORD) {
    SetConsoleOutputCP(shell_code_page);
    return FALSE;
}

static bool is_console(DWORD stream) {
    DWORD mode;
    return GetConsoleMode(GetStdHandle(stream), &mode);
}

/* Explorer makes a console for the program alone, and it closes when the program ends. */
static bool window_would_vanish(void) {
    DWORD processes[2];
    return GetConsoleProcessList(processes, 2) == 1 && is_console(STD_INPUT_HANDLE) &&
           is_console(STD_ERROR_HANDLE);
}

static int run(int argc, char **argv) {
    /* A build tool may give a command a hidden console of its own, where no one could answer. */
    bool waits = cli_is_drop(argc, argv) && window_would_vanish();
    int status = cli_main(argc, argv);
    fflush(stdout);
    if (waits) {
        if (argc < 2)
            fputs("\nTo extract a game, drop its file on this program's icon.\n", stderr);
        fputs("\nPress Enter to close this window.", stderr);
        fflush(stderr);
        char key;
        DWORD count;
        ReadConsoleA(GetStdHandle(STD_INPUT_HANDLE), &key, 1, &count, NULL);
    }
    return status;
}

int main(void) {
    for (int stream = 0; stream < 3; stream++)
        _setmode(stream, _O_BINARY);
    /* MinGW prints byte by byte, and a console garbles a character that arrives in pieces. */
    setvbuf(stdout, NULL, _IOFBF, 16 << 10);
    setvbuf(stderr, NULL, _IOFBF, 16 << 10);
    if (is_console(STD_OUTPUT_HANDLE) || is_console(STD_ERROR_HANDLE)) {
        shell_code_page = GetConsoleOutputCP();
        SetConsoleCtrlHandler(restore_console, TRUE);
        SetConsoleOutputCP(CP_UTF8);
    }
    cel_arena arena = {};
    cel_name_list words;
    cel_error error;
    char text[CEL_ERROR_TEXT_SIZE];
    int status = EXIT_FAILURE;
    if (cli_command_words(&arena, &words, &error) == CEL_OK)
        status = run((int)words.count - 1, (char **)words.items);
    else
        fprintf(stderr, "celkit: error: %s\n", cel_error_text(&error, text));
    fflush(stderr);
    if (shell_code_page)
        restore_console(0);
    cel_arena_free(&arena);
    return status;
}
