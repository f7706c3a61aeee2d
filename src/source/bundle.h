/*
 * A bundle is a file of unknown format in which Nitro files lie, plain or packed: a game's own kind
 * of archive, or code. Its tables are not understood, so a member can change only in its place.
 */
#ifndef CEL_SOURCE_BUNDLE_H
#define CEL_SOURCE_BUNDLE_H

#include "source/container.h"

enum {
    CEL_BUNDLE_LEAST_BYTES = 48
};

extern const cel_container cel_container_bundle;

/* Searches an input of unknown kind, and makes it a bundle if it is one. */
cel_status cel_bundle_recognize(cel_input *input, cel_arena *scratch, cel_error *error);

/* Whether another Nitro file starts at or after `from`. */
bool cel_bundle_continues(cel_bytes file, size_t from);

#endif
