#include "input.h"

#include "interchange/palette_text.h"
#include "os/file.h"
#include "os/folder.h"

#include <celkit/limits.h>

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

cel_status cli_open_stored(cli_call *call, const char *path, cel_bytes *file, cel_bytes *mapping,
                           cel_error *error) {
    if (!strchr(path, '#') || cel_path_kind_of(path) != CEL_PATH_MISSING)
        return cel_file_view_limited(path, CEL_LIMIT_FILE_BYTES, call->arena, file, mapping, error);
    cel_input input;
    CEL_TRY(cli_open(call, path, CEL_KIND_UNKNOWN, &input, error));
    *mapping = input.mapping;
    const cel_packing *packing = &input.packing;
    *file = (cel_bytes){packing->wrapper.size ? packing->wrapper.data : packing->stream.data,
                        packing->wrapper.size + packing->stream.size + packing->padding.size};
    return CEL_OK;
}

cel_status cli_open_palette(cli_call *call, cel_nclr **palette, cel_error *error) {
    const char *path = cli_value(call, "palette");
    *palette = NULL;
    if (!path)
        return CEL_OK;
    cel_bytes content;
    CEL_NEW(call->arena, *palette, 1, error);
    CEL_TRY(cli_open_kind(call, path, CEL_KIND_PALETTE, &content, error));
    CEL_TRY(cel_error_in(error, path,
                         cel_palette_text_matches(content)
                             ? cel_nclr_apply_text(content, call->arena, *palette, error)
                             : cel_nclr_read(content, call->arena, *palette, error)));
    return cel_error_in(error, path, cel_notes_require_whole((*palette)->notes, error));
}
