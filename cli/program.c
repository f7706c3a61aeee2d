#include "program.h"

#include "command.h"
#include "drop.h"
#include "help.h"
#include "os/file.h"
#include "os/folder.h"
#include "terminal.h"

#include <getopt.h>
#include <strings.h>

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
    if (cel_path_kind_of(typed) != CEL_PATH_MISSING && !suggestion.best)
        fprintf(stderr, "celkit: error: a command goes first, as in 'celkit extract %s -o DIR'\n",
                typed);
    else if (*cel_path_extension(typed) && !suggestion.best)
        fprintf(stderr, "celkit: error: '%s' is neither a command nor a file\n", typed);
    else if (suggestion.best)
        fprintf(stderr, "celkit: error: unknown command '%s'; did you mean '%s'?\n", typed,
                suggestion.best);
    else
        fprintf(stderr, "celkit: error: unknown command '%s'; 'celkit --help' lists them\n", typed);
    return EXIT_MISUSED;
}

/* argv[0] is the command's name. */
static int run_command(const cli_command *command, int argc, char **argv) {
    cel_arena arena = {};
    cli_terminal terminal = {};
    cli_call call = {
        .command = command, .arena = &arena, .reporter = cli_terminal_reporter(&terminal)};
    cel_error error = {};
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

static int extract_beside(char *input) {
    cel_arena arena = {};
    cel_error error;
    char *folder, text[CEL_ERROR_TEXT_SIZE];
    int status = EXIT_FAILED;
    optind = 0; /* starts getopt afresh */
    if (cli_drop_folder(input, &arena, &folder, &error) == CEL_OK)
        status = run_command(command_named("extract"), 4,
                             (char *[]){"extract", "--output", folder, input, NULL});
    else
        fprintf(stderr, "celkit: error: %s\n", cel_error_text(&error, text));
    cel_arena_free(&arena);
    return status;
}

static bool started_as_nitrogfx(int argc, char **argv) {
    const char *name = argc > 0 ? cel_path_name(argv[0]) : "";
    return strcasecmp(name, "nitrogfx") == 0 || strcasecmp(name, "nitrogfx.exe") == 0;
}

static bool asks_help(const char *word) {
    return strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

bool cli_is_drop(int argc, char **argv) {
    if (started_as_nitrogfx(argc, argv) ||
        (argc > 1 && (command_named(argv[1]) || asks_help(argv[1]))))
        return false;
    for (int i = 1; i < argc; i++) {
        if (argv[i][0] == '-' || cel_path_kind_of(argv[i]) == CEL_PATH_MISSING)
            return false;
    }
    return true;
}

static int run_drop(int argc, char **argv) {
    int status = EXIT_DONE;
    for (int i = 1; i < argc; i++) {
        if (extract_beside(argv[i]) != EXIT_DONE)
            status = EXIT_FAILED;
    }
    return status;
}

int cli_main(int argc, char **argv) {
    if (started_as_nitrogfx(argc, argv))
        return run_command(command_named("nitrogfx"), argc, argv);
    if (argc < 2) {
        cli_print_overview(stderr, cli_commands);
        return EXIT_MISUSED;
    }
    if (cli_is_drop(argc, argv))
        return run_drop(argc, argv);
    if (strcmp(argv[1], "--version") == 0) {
        printf("celkit %s\n", cel_version());
        return EXIT_DONE;
    }
    bool helps = asks_help(argv[1]);
    if (helps && argc == 2) {
        cli_print_overview(stdout, cli_commands);
        return EXIT_DONE;
    }
    const char *name = argv[helps ? 2 : 1];
    const cli_command *command = command_named(name);
    if (!command)
        return unknown_command(name);
    if (!helps)
        return run_command(command, argc - 1, argv + 1);
    cli_print_help(stdout, command);
    return EXIT_DONE;
}
