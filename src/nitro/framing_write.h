/* Writing the header and the sections that all Nitro formats share. */
#ifndef CEL_NITRO_FRAMING_WRITE_H
#define CEL_NITRO_FRAMING_WRITE_H

#include "base/writer.h"
#include "nitro/framing.h"

typedef struct cel_nitro_writer {
    cel_writer out;
    const cel_nitro_framing *framing;
    size_t section;       /* where the open one starts */
    int32_t length_error; /* of the open one */
    int sections;
} cel_nitro_writer;

/* Fails when a count does not fit its 16-bit field. `what` is plural: "cells". */
cel_status cel_nitro_check_count(size_t count, const char *what, cel_error *error);

/* Writes the header and opens the first section. */
cel_nitro_writer cel_nitro_begin(const cel_nitro_format *format, const cel_nitro_framing *framing,
                                 cel_arena *arena);

/* Ends the open section and opens another. */
void cel_nitro_next_section(cel_nitro_writer *writer, const char *tag);

/* Makes the offset at `field` of the first section's body point to what is written next. */
void cel_nitro_point_here(cel_nitro_writer *writer, size_t field);

/* Starts a UCAT or UAAT block, in which `size` bytes of records follow. */
void cel_nitro_put_user_header(cel_nitro_writer *writer, const char *tag, size_t count,
                               size_t size);

void cel_nitro_put_labels(cel_nitro_writer *writer, cel_uext usual, const cel_labels *labels,
                          const cel_label_quirks *quirks);

cel_status cel_nitro_finish(cel_nitro_writer *writer, cel_bytes *file, cel_error *error);

#endif
