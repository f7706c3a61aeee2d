/* The program, behind the entry that posix/ or windows/ gives it. */
#ifndef CLI_PROGRAM_H
#define CLI_PROGRAM_H

/* The arguments are UTF-8. Gives the exit status. */
int cli_main(int argc, char **argv);

/* Whether a file manager could have made this call: no command, and at most a list of files. */
bool cli_is_drop(int argc, char **argv);

#endif
