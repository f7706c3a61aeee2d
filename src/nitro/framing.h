/* Reading the header and the sections that all Nitro formats share. */
#ifndef CEL_NITRO_FRAMING_H
#define CEL_NITRO_FRAMING_H

#include "base/arena.h"
#include "base/cursor.h"

#include <celkit/nitro.h>

enum {
    CEL_NITRO_SECTION = 0x10, /* where the first section starts */
    CEL_NITRO_BODY = 0x18,    /* where its body starts, from which its offsets count */
    CEL_NITRO_FILLER = 0xBEEF,
};

/* Tags are spelled as stored, which is backwards. */
typedef struct cel_nitro_format {
    const char *name;
    const char *tag, *section_tag;
    const char *second_tag; /* NULL when there is no second section */
    uint16_t version, byte_order;
    bool loose_lengths; /* retail files overstate their lengths, so those prove no loss */
} cel_nitro_format;

extern const cel_nitro_format cel_ncer_format, cel_ncgr_format, cel_nclr_format, cel_ncpr_format,
    cel_nanr_format, cel_nmar_format, cel_nmcr_format, cel_nscr_format, cel_narc_format;

typedef struct cel_nitro_reader {
    cel_bytes file;
    cel_arena *arena;
    cel_error *error;
    cel_nitro_framing *framing;
    const cel_note **notes;
    /* cel_nitro_open sets the rest. */
    const cel_nitro_format *format;
    uint64_t stored_end; /* of the first section */
    size_t at;           /* the end of what has been understood */
    int sections;
    bool cut;
} cel_nitro_reader;

/* A "stored minus true" quirk. It wraps, as the writer's sum does. */
static inline int32_t cel_nitro_excess(uint64_t stored, uint64_t true_value) {
    return (int32_t)(uint32_t)(stored - true_value);
}

/* Records may be shared, so a file may use more than it stores, but in proportion to its size. */
static inline size_t cel_nitro_most_records(cel_bytes file, size_t record_size) {
    return file.size / record_size + CEL_MIN(2 * file.size, UINT16_MAX);
}

bool cel_nitro_has_tag(cel_bytes file, uint64_t at, const char *tag);
bool cel_nitro_matches(cel_bytes file, const cel_nitro_format *format);

cel_status cel_nitro_open(cel_nitro_reader *reader, const cel_nitro_format *format);

/* A cursor at an offset in the first section's body. It is bounded by the file alone. */
static inline cel_cursor cel_nitro_body(const cel_nitro_reader *reader, uint64_t offset) {
    return cel_cursor_at(reader->file, CEL_NITRO_BODY + offset);
}

/* Checks a cursor, and counts all up to its position as content of the first section. */
cel_status cel_nitro_cover(cel_nitro_reader *reader, const cel_cursor *cursor, const char *what);

/* Covers and gives `size` bytes at an offset in the body. */
cel_status cel_nitro_take(cel_nitro_reader *reader, uint64_t offset, size_t size, const char *what,
                          const uint8_t **bytes);

/* Takes the two bytes that pad the content to a multiple of 4, if they are there. */
bool cel_nitro_take_padding(cel_nitro_reader *reader, uint16_t filler);

/* Notes a harmless oddity if `applies`, or once that the file has lost its end. */
cel_status cel_nitro_note(cel_nitro_reader *reader, bool applies, size_t offset, const char *text);
cel_status cel_nitro_note_cut(cel_nitro_reader *reader, const char *text);

/* Whether the body holds a UCAT or UAAT block at `offset`, with one value for each of `count`. */
bool cel_nitro_has_user_block(const cel_nitro_reader *reader, uint32_t offset, const char *tag,
                              size_t count);

/* Follows the offset at `pointers`, which counts from `base`, to a user value. */
cel_status cel_nitro_user_value(cel_nitro_reader *reader, uint64_t base, cel_cursor *pointers,
                                uint32_t *value);

/* `unread_extension` is the body's extension offset if nothing was read there, and otherwise 0. */
cel_status cel_nitro_end_first_section(cel_nitro_reader *reader, uint32_t unread_extension);

/* The body of the next section, if it has this tag and is whole; otherwise `data` is NULL. */
cel_status cel_nitro_peek(cel_nitro_reader *reader, const char *tag, cel_bytes *body);
void cel_nitro_accept(cel_nitro_reader *reader, cel_bytes body);

/* What follows the labels in a clean file. */
typedef enum cel_uext {
    CEL_UEXT_ZERO,
    CEL_UEXT_ONE,
    CEL_UEXT_ABSENT,
} cel_uext;

cel_status cel_nitro_read_labels(cel_nitro_reader *reader, cel_uext usual, cel_labels *labels,
                                 cel_label_quirks *quirks);

cel_status cel_nitro_close(cel_nitro_reader *reader);

#endif
