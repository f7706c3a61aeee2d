/*
 * What the Nitro graphics formats share. Each format has a plain struct and three calls:
 *
 *   cel_X_matches   looks at the first bytes only
 *   cel_X_read      checks the file and fills the struct, which may point into the file's bytes
 *   cel_X_write     works out every count, offset and length from the struct's content
 *
 * A zeroed struct with only its content filled in writes a clean file. The members under `quirks`
 * record how a file departs from that, so that it is written back byte for byte; they stay valid
 * when the content changes. Readers are freestanding.
 */
#ifndef CELKIT_NITRO_H
#define CELKIT_NITRO_H

#include <celkit/base.h>

CEL_BEGIN_DECLS

/* Quirks of the header and the section framing. An "error" is the stored minus the true value. */
typedef struct cel_nitro_framing {
    uint16_t version; /* 0 means the usual one: 0x0101 for NCGR, 0x0100 for the others */
    bool zero_byte_order, swapped_byte_order; /* the mark only; numbers stay little-endian */
    int32_t file_length_error;
    int32_t section_length_error; /* of the first section */
    int32_t section_count_error;
    cel_bytes section_tail; /* spare bytes that end the first section */
    bool extension_at_tail; /* the extension offset points there, not at a UCAT or UAAT block */
    cel_bytes second_tail;  /* spare bytes that end LABL or PCMP */
    cel_bytes file_tail;    /* all that follows the sections that celkit knows */
} cel_nitro_framing;

/* The names of animation sequences. A cell bank repeats the list of its animation. */
typedef struct cel_labels {
    const char **names; /* bytes as stored, not always UTF-8 */
    size_t count;
} cel_labels;

/* Quirks of the LABL and UEXT sections, which are written when there are labels. */
typedef struct cel_label_quirks {
    bool empty_section; /* LABL is written without labels too */
    bool toggle_uext;   /* an NCER or NANR lacks UEXT, or an NMAR has it */
    bool own_uext;      /* UEXT holds `uext`; otherwise 1 in a 2D-mapped NCER and 0 elsewhere */
    uint32_t uext;
} cel_label_quirks;

/*
 * Readers give what is left of a file that was cut short, with a note. This turns the first such
 * note into CEL_ERROR_CORRUPT, for callers that need the whole.
 */
CEL_API cel_status cel_notes_require_whole(const cel_note *notes, cel_error *error);

CEL_END_DECLS

#endif
