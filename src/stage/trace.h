/* Follows each placement through its slot, the shadow OAM and DMA to its scanlines. */
#ifndef CEL_STAGE_TRACE_H
#define CEL_STAGE_TRACE_H

#include "base/writer.h"

#include <celkit/machine.h>
#include <celkit/script.h>

typedef struct cel_transfer {
    uint32_t destination, size;
} cel_transfer;

cel_engine_id cel_transfer_engine(const cel_transfer *transfer);

typedef struct cel_trace {
    cel_writer text;
    const cel_machine *machine;
    const cel_script *script;
    const char *const *names; /* of the actors */
    uint64_t *hashes;         /* of what was last said about each */
} cel_trace;

/* To be called after the frame's vertical blank. Says only what changed. */
void cel_trace_frame(cel_trace *trace, size_t frame, const cel_transfer *transfers, size_t count);

#endif
