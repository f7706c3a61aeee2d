#!/usr/bin/env bash
# Chromium plays the APNGs and GIFs, and Phaser the sheet, and all three must agree.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
need_program chromium
need_package playwright-core
need_package phaser

# export_sprite NAME MEMBER SEQUENCE...
export_sprite() {
    local name=$1 input=$CELKIT_BUILD/demo/demo.nds#$2
    shift 2
    celkit render "$input" --sheet "$name.json" -o "$name.png"
    for sequence; do
        celkit render "$input" --sequence "$sequence" -o "$name-$sequence.png"
        celkit render "$input" --sequence "$sequence" -o "$name-$sequence.gif"
    done
}

export_sprite hero sprites/hero.ncer 0 1 2
export_sprite dragon sprites/monsters.narc#9 0 1
node "$CELKIT_SOURCE/tests/draw/browser.mjs" "$(command -v chromium)" hero dragon
