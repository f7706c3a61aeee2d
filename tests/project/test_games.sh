#!/bin/bash
# Every real game goes through extract and build --reencode unchanged.
source "$CELKIT_SOURCE/tests/support/test.sh"
need_data

for game in "$CELKIT_DATA"/games/* "$CELKIT_DATA"/games/homebrew-roms/*.nds; do
    celkit extract "$game" -o project --strict
    expect 0 "changed 0 members" celkit build project -o built --reencode
    diff -r "$game" built
    rm -r project built
done
