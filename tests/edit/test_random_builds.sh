#!/usr/bin/env bash
# Paints, erases and enlarges pictures at random, builds, and extracts the result again.
# test_property.c does the same in memory, many more times.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
# shellcheck source=edit/pictures.sh
source "$CELKIT_SOURCE/tests/edit/pictures.sh"

seed=1
# Sets `picked` to a number below $1.
pick() {
    seed=$(((seed * 1103515245 + 12345) % 0x80000000))
    picked=$(((seed >> 8) % $1))
}

# Copies a block of the picture to another place, which may lie outside, and erases a small one.
# Blocks of whole tiles keep each tile of a screen to one palette row.
scribble() {
    local width height from to hole
    read -r width height < <(identify -format '%w %h\n' "$1")
    pick $((width / 8)) && from=+$((picked * 8))
    pick $((height / 8)) && from+=+$((picked * 8))
    pick 3 && width=$((width + picked * 8))
    pick 2 && height=$((height + picked * 8))
    pick 2 && to=+$((width - 8 - picked * 8))+$((height - 8))
    pick "$width" && hole=+$picked
    pick "$height" && hole+=+$picked
    convert "$1" -alpha set -background none -extent "${width}x$height" \
        \( +clone -crop "16x8$from" +repage -flop \) -geometry "$to" -compose Copy -composite \
        \( -size 5x7 xc:black \) -geometry "$hole" -compose DstOut -composite "PNG32:$1"
}

try_rom() {
    local pictures picture other
    rm -rf clean
    celkit extract "$1" -o clean >/dev/null
    mapfile -t pictures < <(cd clean && find . -name 'cell_*.png' -o -name screen.png | LC_ALL=C sort)
    for ((trial = 0; trial < $2 * ${EDIT_TRIALS:-1}; trial++)); do
        pick ${#pictures[@]}
        picture=${pictures[picked]}
        cp -r clean work
        scribble "work/$picture"
        celkit build work -o new.nds --grow-shared >/dev/null
        celkit extract new.nds -o after >/dev/null
        for other in $(diff -rq work after | cut -d' ' -f2 | grep -E '/(cell_.*|screen).png'); do
            same_picture "$other" "after/${other#work/}" || fail "editing $picture spoilt $other"
        done
        rm -rf work after
    done
}

try_rom "$CELKIT_BUILD/demo/demo.nds" 12
real=$CELKIT_DATA/games/homebrew-roms/packed-by-ndspy.nds
[[ ! -f $real ]] || try_rom "$real" 5
