#!/usr/bin/env bash
# make, on the demo's art.
# shellcheck source=tests/support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
art=$CELKIT_SOURCE/demo/art

# A sheet that render wrote comes back as the same animation, with the same origin.
celkit make "$art/hero.png" "$art/slime.png" --origin bottom --ticks 9 -o first >summary
grep -q '^2 cells, 2 sequences' summary
celkit check first.ncer first.ncgr first.nclr first.nanr
sheet_of() {
    celkit render "$1.ncer" --tiles "$1.ncgr" --palette "$1.nclr" --animation "$1.nanr" \
        --sheet "$2.json" -o "$2.png"
}
sheet_of first sheet
for options in "--depth 8" "--mapping 2d" "--transfer --mapping 1d_128" "--palette first.nclr"; do
    # shellcheck disable=SC2086
    celkit make sheet.json $options -o second
    cmp first.nanr second.nanr
    mkdir -p again
    sheet_of second again/sheet
    celkit make again/sheet.json --palette first.nclr -o third
    celkit make sheet.json --palette first.nclr -o fourth
    cmp third.ncer fourth.ncer
done
cmp first.nclr second.nclr
sed "s|\"sheet.png\"|\"$PWD/sheet.png\"|" sheet.json >again/far.json
rm again/sheet.png
expect 0 '2 cells' celkit make again/far.json -o far

celkit convert first.nclr first.pal
expect 1 "which the palette lacks" celkit make "$art/dragon.png" --palette first.pal -o no
expect 0 "1 cell" celkit make "$art/dragon.png" --palette first.pal --colors nearest -o near
expect 0 "1 palette row" celkit make "$art/title.png" --reduce 15 --transparent '#ff00ff' --origin 128,96 -o few

expect 2 "--origin takes" celkit make sheet.json --origin 3, -o no
expect 2 "--transparent takes" celkit make sheet.json --transparent pink -o no
expect 2 "needs a --palette" celkit make sheet.json --colors nearest -o no
expect 2 "1D mapping" celkit make sheet.json --transfer --mapping 2d -o no
expect 2 "such as again/hero" celkit make sheet.json -o again/
expect 1 "missing/no.ncer" celkit make sheet.json -o missing/no
[[ -z $(find . -name '*no.*') ]] || fail "a failed run left files"

need_program cc
celkit make sheet.json -o 2-up
celkit make sheet.json --format c -o 2-up
cat >dump.c <<'END'
#include "2-up.h"
#include <stdio.h>
int main(void) { return !fwrite(art_2_up_ncgr, sizeof art_2_up_ncgr, 1, stdout); }
END
cc -Wall -Werror dump.c -o dump
./dump | cmp - 2-up.ncgr
