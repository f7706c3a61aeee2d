/* What `info` and `check` learn about each Nitro format. */
#ifndef CEL_INTERCHANGE_NITRO_INSPECT_H
#define CEL_INTERCHANGE_NITRO_INSPECT_H

#include "interchange/json_writer.h"

/* Reads `content` and puts every field into the open object or, when `json` is NULL, checks it. */
typedef cel_status cel_inspector(cel_bytes content, cel_json_writer *json, cel_arena *arena,
                                 const cel_note **notes, cel_error *error);

/* The text of the note that checking adds when writing the file again would change it. */
extern const char cel_rewrite_note[];

cel_inspector cel_ncer_inspect, cel_ncgr_inspect, cel_nclr_inspect, cel_nanr_inspect,
    cel_nmcr_inspect, cel_nscr_inspect, cel_narc_inspect, cel_rom_inspect;

#endif
