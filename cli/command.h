/* What a command declares, and how it reads its arguments. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "base/text.h"

enum {
    CLI_MOST_OPTIONS = 32
};

typedef struct cli_option {
    const char *name;
    char letter;       /* 0 when there is no short form */
    const char *value; /* "DIR", or the choices as "a|b|c"; NULL for a switch */
    const char *help;
    bool required;
} cli_option;

#define CLI_OPTION_JOBS {"jobs", 'j', "N", "threads to use (default: one for each core)", false}

typedef struct cli_call cli_call;

typedef struct cli_command {
    const char *name;
    const char *summary;
    const char *usage;   /* one form on each line, without "celkit NAME" */
    const char *details; /* may be NULL */
    const char *example; /* whole command lines */
    cli_option options[CLI_MOST_OPTIONS];
    int fewest_operands, most_operands; /* most_operands < 0: any number */
    bool parses_itself;                 /* all arguments arrive as operands */
    cel_status (*run)(cli_call *call, cel_error *error);
} cli_command;

/* Ends with NULL. */
extern const cli_command *const cli_commands[];

struct cli_call {
    const cli_command *command;
    char **operands;
    int operand_count;
    const char *values[CLI_MOST_OPTIONS];
    cel_arena *arena;      /* freed when the command ends */
    cel_reporter reporter; /* messages and progress, on standard error */
    bool misused;          /* the failure is wrong usage: exit status 2 */
};

/* Fails with exit status 2. */
#define CLI_MISUSE(call, error, ...)                                                               \
    ((call)->misused = true, CEL_FAIL(error, CEL_ERROR_ARGUMENT, __VA_ARGS__))

/* Fails with exit status 1 and no further message, after the command has printed its own. */
#define CLI_ALREADY_REPORTED(error) CEL_FAIL(error, CEL_ERROR_CORRUPT, "%s", "")

cel_status cli_parse(cli_call *call, int argc, char **argv, bool *wants_help, cel_error *error);

/* The option's value; "" for a switch that is on; NULL when it was not given. */
const char *cli_value(const cli_call *call, const char *name);

/* These leave `*result` alone when the option was not given. */
cel_status cli_integer(cli_call *call, const char *name, int low, int high, int *result,
                       cel_error *error);
cel_status cli_threads(cli_call *call, unsigned *result, cel_error *error);
/* The position of the value among the option's "a|b|c". */
cel_status cli_choice(cli_call *call, const char *name, int *result, cel_error *error);

/*
 * For a command with several jobs: refuses the options that this one would ignore. `allowed` has
 * each between spaces; --type and the required options always apply.
 */
cel_status cli_check_options(cli_call *call, const char *allowed, const char *subject,
                             cel_error *error);

#endif
