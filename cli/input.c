#include "input.h"

cel_status cli_type(cli_call *call, cel_kind *type, cel_error *error) {
    int choice = -1;
    CEL_TRY(cli_choice(call, "type", &choice, error));
    *type = (cel_kind)(CEL_KIND_CELLS + choice);
    return CEL_OK;
}

cel_status cli_open(cli_call *call, const char *path, cel_kind type, cel_input *input,
                    cel_error *error) {
    return cel_input_open(path, type, call->arena, input, error);
}

cel_status cli_open_kind(cli_call *call, const char *path, cel_kind kind, cel_bytes *content,
                         cel_error *error) {
    cel_input input;
    CEL_TRY(cli_open(call, path, CEL_KIND_UNKNOWN, &input, error));
    *content = input.content;
    /* The reader says best what is wrong with an unrecognised file. */
    if (input.kind == kind || input.kind == CEL_KIND_UNKNOWN)
        return CEL_OK;
    return cel_error_in(
        error, path,
        CEL_FAIL(error, CEL_ERROR_CORRUPT,
                 "expected the kind %s, but found %s; check the order of the inputs",
                 cel_kind_name(kind), cel_kind_name(input.kind)));
}
