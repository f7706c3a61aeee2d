#!/usr/bin/env bash
# The runtime and the sprite layer under it stay below 24 KB of ARM9 code and constants.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"

total() { arm-none-eabi-size --totals "$@" | awk 'END { print $1 + $2 }'; }

objects=$CELKIT_BUILD/examples/celkit-arm9.dir
size=$(total "$objects"/src-{runtime,sprite}-*.o)
echo "runtime: $size bytes; with all readers and decoders: $(total "$objects"/*.o) bytes"
((size > 0 && size < 24000)) || fail "the runtime has grown to $size bytes"
