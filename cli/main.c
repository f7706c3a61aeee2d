#include "command.h"
#include "help.h"
#include "os/file.h"
#include "os/folder.h"
#include "terminal.h"

enum {
    EXIT_DONE,
    EXIT_FAILED,
    EXIT_MISUSED
};

static const cli_command *command_named(const char *name) {
    for (size_t i = 0; cli_commands[i]; i++)
        if (strcmp(cli_commands[i]->name, name) == 0)
            return cli_commands[i];
    return NULL;
}

static int unknown_command(const char *typed) {
    cel_suggestion suggestion = {.typed = typed};
    for (size_t i = 0; cli_commands[i]; i++)
        cel_suggestion_offer(&suggestion, cli_commands[i]->name);
    if (suggestion.best)
        fprintf(stderr, "celkit: error: unknown command '%s'; did you mean '%s'?\n", typed,
                suggestion.best);
    else
        fprintf(stderr, "celkit: error: unknown command '%s'; 'celkit --help' lists them\n", typed);
    return EXIT_MISUSED;
}

/* argv[0] is the command's name. */
static int run_command(const cli_command *command, int argc, char **argv) {
    cel_arena arena = {0};
    cli_terminal terminal = {0};
    cli_call call = {
        .command = command, .arena = &arena, .reporter = cli_terminal_reporter(&terminal)};
    cel_error error = {0};
    bool wants_help = false;
    cel_status status = cli_parse(&call, argc, argv, &wants_help, &error);
    if (status == CEL_OK && wants_help)
        cli_print_help(stdout, command);
    else if (status == CEL_OK)
        status = command->run(&call, &error);
    if (status == CEL_OK && (fflush(stdout) != 0 || ferror(stdout)))
        status = cel_os_failure("write", "standard output", &error);
    cli_terminal_clear(&terminal);
    if (status != CEL_OK && error.message[0])
        cel_report_error(&call.reporter, CEL_LEVEL_ERROR, &error);
    if (call.misused)
        cli_print_usage(stderr, command);
    cel_arena_free(&arena);
    if (status == CEL_OK)
        return EXIT_DONE;
    return call.misused ? EXIT_MISUSED : EXIT_FAILED;
}

static bool started_as(const char *program, const char *name) {
    const char *base = cel_path_name(program);
    size_t length = strlen(name);
    return strncmp(base, name, length) == 0 && (base[length] == '\0' || base[length] == '.');
}

int main(int argc, char **argv) {
    if (argc > 0 && started_as(argv[0], "nitrogfx"))
        return run_command(command_named("nitrogfx"), argc, argv);
    if (argc < 2) {
        cli_print_overview(stderr, cli_commands);
        return EXIT_MISUSED;
    }
    const char *first = argv[1];
    if (strcmp(first, "--version") == 0) {
        printf("celkit %s\n", cel_version());
        return EXIT_DONE;
    }
    bool asks_help =
        strcmp(first, "help") == 0 || strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0;
    if (asks_help && argc == 2) {
        cli_print_overview(stdout, cli_commands);
        return EXIT_DONE;
    }
    const char *name = asks_help ? argv[2] : first;
    const cli_command *command = command_named(name);
    if (!command)
        return unknown_command(name);
    if (!asks_help)
        return run_command(command, argc - 1, argv + 1);
    cli_print_help(stdout, command);
    return EXIT_DONE;
}
