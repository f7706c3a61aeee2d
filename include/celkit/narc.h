/* NARC: an archive of numbered members. See <celkit/nitro.h> for the conventions. */
#ifndef CELKIT_NARC_H
#define CELKIT_NARC_H

#include <celkit/nitro.h>

CEL_BEGIN_DECLS

typedef struct cel_narc_member {
    cel_bytes data;
    /*
     * "folder/name" in the game's own bytes, or NULL. Not safe as a file name: it may repeat or
     * hold "..". For writing new names, the members of one folder must follow each other.
     */
    const char *path;
    cel_bytes padding; /* a quirk: what followed the member; kept while it still aligns the next */
} cel_narc_member;

typedef struct cel_narc {
    cel_narc_member *members; /* to replace one, set its `data` */
    size_t member_count;      /* at most 65535 */
    struct {
        cel_nitro_framing framing;
        cel_bytes name_table;      /* as stored; kept while it agrees with the members' paths */
        int32_t data_length_error; /* of the data section: stored minus true */
        bool zero_filler;          /* gaps hold 0, not 0xFF */
        uint16_t alignment;        /* of the members, when it is more than the usual 4 */
        bool unaligned;            /* members follow each other without gaps */
        bool unpadded_end;         /* no gap follows the last member */
        /*
         * The data area, when members overlap or lie out of order. It is written as it is, and
         * members whose `data` lies elsewhere follow it.
         */
        cel_bytes shared_data;
    } quirks;
    const cel_note *notes;
} cel_narc;

CEL_API bool cel_narc_matches(cel_bytes file);
CEL_API cel_status cel_narc_read(cel_bytes file, cel_arena *arena, cel_narc *narc,
                                 cel_error *error);
CEL_API cel_status cel_narc_write(const cel_narc *narc, cel_arena *arena, cel_bytes *file,
                                  cel_error *error);

CEL_END_DECLS

#endif
