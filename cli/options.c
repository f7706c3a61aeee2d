#include "options.h"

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
