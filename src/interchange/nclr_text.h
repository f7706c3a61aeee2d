#ifndef CEL_INTERCHANGE_NCLR_TEXT_H
#define CEL_INTERCHANGE_NCLR_TEXT_H

#include "interchange/quirks_json.h"

#include <celkit/color.h>
#include <celkit/text.h>

extern const cel_quirk cel_nclr_quirks[];

/* Whether the text describes a whole NCLR, and not only its colours. */
bool cel_nclr_text_has_header(cel_bytes text);

/* Moves the colours of `from` into `nclr`, which must have as many and keeps its own bit 15. */
cel_status cel_nclr_take_colors(cel_nclr *nclr, const cel_nclr *from, cel_error *error);

#endif
