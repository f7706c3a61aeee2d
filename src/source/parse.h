/* Reads a file of any of the seven graphics formats. */
#ifndef CEL_SOURCE_PARSE_H
#define CEL_SOURCE_PARSE_H

#include <celkit/nanr.h>
#include <celkit/ncer.h>
#include <celkit/ncgr.h>
#include <celkit/nclr.h>
#include <celkit/nmcr.h>
#include <celkit/nscr.h>
#include <celkit/source.h>

typedef union cel_parsed {
    cel_ncer ncer;
    cel_nscr nscr;
    cel_ncgr ncgr;
    cel_nclr nclr;
    cel_nanr nanr;
    cel_nmcr nmcr;
} cel_parsed;

/* `notes` is also given what the reader noted. */
cel_status cel_parse_kind(cel_kind kind, cel_bytes file, cel_arena *arena, cel_parsed *parsed,
                          const cel_note **notes, cel_error *error);

#endif
