#!/usr/bin/env bash
# A program that uses every call of the runtime gets under 24 KB of ARM9 code and constants from it
# and from the sprite layer under it.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"

total() { arm-none-eabi-size --totals "$@" | awk 'END { print $1 + $2 }'; }

objects=$CELKIT_BUILD/examples/celkit-arm9.dir
mapfile -t calls < <(arm-none-eabi-nm -g --defined-only "$objects"/src-runtime-*.o |
    awk 'NF == 3 { print "--undefined=" $3 }')
arm-none-eabi-ld -r --gc-sections "${calls[@]}" "$objects"/src-{runtime,sprite}-*.o -o runtime.o
size=$(total runtime.o)
echo "runtime: $size bytes; with all readers and decoders: $(total "$objects"/*.o) bytes"
((size > 0 && size < 24000)) || fail "the runtime has grown to $size bytes"
