#include "palette.h"

#include "input.h"
#include "interchange/palette_text.h"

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
