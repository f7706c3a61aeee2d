/* Seeded Nitro files with random content, in the test arena. `size` counts records or tiles. */
#ifndef TESTS_SUPPORT_NITRO_SAMPLES_H
#define TESTS_SUPPORT_NITRO_SAMPLES_H

#include "support/test.h"

#include <celkit/nanr.h>
#include <celkit/ncer.h>
#include <celkit/ncgr.h>
#include <celkit/nclr.h>
#include <celkit/nmcr.h>
#include <celkit/nscr.h>
#include <celkit/source.h>

cel_bytes random_bytes(uint64_t *seed, size_t size);

cel_ncer random_ncer(uint64_t *seed, int size);
cel_ncgr random_ncgr(uint64_t *seed, int size);
cel_nclr random_nclr(uint64_t *seed, int size);
cel_nanr random_nanr(uint64_t *seed, int size, bool multicell);
cel_nmcr random_nmcr(uint64_t *seed, int size);
cel_nscr random_nscr(uint64_t *seed, int size);

/* One of the above, written. `kind` is from CEL_KIND_CELLS to CEL_KIND_SCREEN. */
cel_bytes random_nitro_file(uint64_t *seed, int size, cel_kind kind);

/* A copy of `file` with a little-endian value of `size` bytes replaced. */
cel_bytes patched(cel_bytes file, size_t at, size_t size, uint32_t value);

#endif
