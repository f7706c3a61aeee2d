#include "stored.h"

#include "input.h"
#include "os/folder.h"

#include <celkit/file.h>

cel_status cli_open_stored(cli_call *call, const char *path, cel_bytes *file, cel_error *error) {
    if (!strchr(path, '#') || cel_path_kind_of(path) != CEL_PATH_MISSING)
        return cel_file_read(path, call->arena, file, error);
    cel_input input;
    CEL_TRY(cli_open(call, path, CEL_KIND_UNKNOWN, &input, error));
    const cel_packing *packing = &input.packing;
    *file = (cel_bytes){packing->wrapper.size ? packing->wrapper.data : packing->stream.data,
                        packing->wrapper.size + packing->stream.size + packing->padding.size};
    return CEL_OK;
}
