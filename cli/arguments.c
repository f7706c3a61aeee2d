#include "base/parse.h"
#include "command.h"

#include <getopt.h>
#include <stdio.h>

enum {
    FIRST_LONG_CODE = 256
};

static int option_count(const cli_command *command) {
    int count = 0;
    while (count < CLI_MOST_OPTIONS && command->options[count].name)
        count++;
    return count;
}

static int option_code(const cli_command *command, int index) {
    char letter = command->options[index].letter;
    return letter ? letter : FIRST_LONG_CODE + index;
}

static int option_named(const cli_command *command, const char *name) {
    for (int i = 0; i < option_count(command); i++)
        if (strcmp(command->options[i].name, name) == 0)
            return i;
    return -1;
}

static cel_status unknown_option(cli_call *call, const char *typed, cel_error *error) {
    char name[64];
    const char *start = typed + strspn(typed, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    cel_suggestion suggestion = {.typed = name};
    for (int i = 0; i < option_count(call->command); i++)
        cel_suggestion_offer(&suggestion, call->command->options[i].name);
    cel_suggestion_offer(&suggestion, "help");
    if (suggestion.best)
        return CLI_MISUSE(call, error, "unknown option %s; did you mean --%s?", typed,
                          suggestion.best);
    return CLI_MISUSE(call, error, "unknown option %s", typed);
}

static cel_status check_complete(cli_call *call, cel_error *error) {
    const cli_command *command = call->command;
    if (call->operand_count < command->fewest_operands)
        return CLI_MISUSE(call, error, "%s needs %s%d argument%s, and got %d", command->name,
                          command->most_operands == command->fewest_operands ? "" : "at least ",
                          command->fewest_operands, cel_plural((size_t)command->fewest_operands),
                          call->operand_count);
    if (command->most_operands >= 0 && call->operand_count > command->most_operands)
        return CLI_MISUSE(call, error, "unexpected argument '%s'",
                          call->operands[command->most_operands]);
    for (int i = 0; i < option_count(command); i++)
        if (command->options[i].required && !call->values[i])
            return CLI_MISUSE(call, error, "%s needs --%s %s", command->name,
                              command->options[i].name, command->options[i].value);
    return CEL_OK;
}

static cel_status parse_options(cli_call *call, int argc, char **argv, bool *wants_help,
                                cel_error *error) {
    const cli_command *command = call->command;
    struct option longs[CLI_MOST_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    char shorts[2 * CLI_MOST_OPTIONS + 3] = ":h";
    size_t length = 2;
    for (int i = 0; i < option_count(command); i++) {
        const cli_option *option = &command->options[i];
        longs[i + 1] =
            (struct option){option->name, option->value != NULL, NULL, option_code(command, i)};
        if (option->letter)
            shorts[length++] = option->letter;
        if (option->letter && option->value)
            shorts[length++] = ':';
    }
    for (int code, at = optind; (code = getopt_long(argc, argv, shorts, longs, NULL)) != -1;
         at = optind) {
        if (code == ':')
            return CLI_MISUSE(call, error, "%s needs a value", argv[optind - 1]);
        if (code == '?') {
            /* Inside a group of letters, optind has not moved past the argument yet. */
            bool passed = optind > at && argv[optind - 1][0] == '-';
            return unknown_option(call, argv[passed ? optind - 1 : optind], error);
        }
        *wants_help |= code == 'h';
        for (int i = 0; i < option_count(command); i++)
            if (code == option_code(command, i))
                call->values[i] = optarg ? optarg : "";
    }
    return CEL_OK;
}

cel_status cli_parse(cli_call *call, int argc, char **argv, bool *wants_help, cel_error *error) {
    if (call->command->parses_itself)
        *wants_help = argc == 2 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0);
    else
        CEL_TRY(parse_options(call, argc, argv, wants_help, error));
    call->operands = argv + optind;
    call->operand_count = argc - optind;
    return *wants_help ? CEL_OK : check_complete(call, error);
}

const char *cli_value(const cli_call *call, const char *name) {
    int index = option_named(call->command, name);
    return index < 0 ? NULL : call->values[index];
}

cel_status cli_integer(cli_call *call, const char *name, int low, int high, int *result,
                       cel_error *error) {
    const char *text = cli_value(call, name);
    if (text && !cel_parse_number(text, low, high, result))
        return CLI_MISUSE(call, error, "--%s takes a whole number from %d to %d, not '%s'", name,
                          low, high, text);
    return CEL_OK;
}

cel_status cli_threads(cli_call *call, unsigned *result, cel_error *error) {
    int threads = (int)*result;
    CEL_TRY(cli_integer(call, "jobs", 1, 1024, &threads, error));
    *result = (unsigned)threads;
    return CEL_OK;
}

cel_status cli_choice(cli_call *call, const char *name, int *result, cel_error *error) {
    const char *text = cli_value(call, name);
    if (!text)
        return CEL_OK;
    const char *choices = call->command->options[option_named(call->command, name)].value;
    int position = cel_parse_choice(text, choices);
    if (position < 0)
        return CLI_MISUSE(call, error, "--%s takes %s, not '%s'", name, choices, text);
    *result = position;
    return CEL_OK;
}

cel_status cli_check_options(cli_call *call, const char *allowed, const char *subject,
                             cel_error *error) {
    for (size_t i = 0; i < CLI_MOST_OPTIONS; i++) {
        const cli_option *option = &call->command->options[i];
        if (!call->values[i] || option->required || strcmp(option->name, "type") == 0)
            continue;
        const char *word = cel_format(call->arena, " %s ", option->name);
        CEL_NEED(word, error);
        if (!strstr(allowed, word))
            return CLI_MISUSE(call, error, "--%s does not apply to %s", option->name, subject);
    }
    return CEL_OK;
}
