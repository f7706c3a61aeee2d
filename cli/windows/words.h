/* On Windows a program gets one line of text, and does the shell's work on it itself. */
#ifndef CLI_WINDOWS_WORDS_H
#define CLI_WINDOWS_WORDS_H

#include "os/folder.h"

/* The program's name and its arguments, in UTF-8 and with wildcards expanded, and then NULL. */
cel_status cli_command_words(cel_arena *arena, cel_name_list *words, cel_error *error);

#endif
