/* Bytes that travel inside a PNG, in a private chunk that other programs pass over. */
#ifndef CEL_IMAGE_PNG_ATTACHMENT_H
#define CEL_IMAGE_PNG_ATTACHMENT_H

#include "base/writer.h"

/* Adds to the PNG that `out` ends with. */
cel_status cel_png_attach(cel_bytes attachment, cel_writer *out, cel_error *error);

/* `attachment` comes out empty when the file has none. */
cel_status cel_png_attachment(cel_bytes png, cel_arena *arena, cel_bytes *attachment,
                              cel_error *error);

#endif
