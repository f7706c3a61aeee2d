#!/usr/bin/env bash
# Compares with the real nitrogfx on games' files. NITROGFX is its path, and EVERY=1 takes all sets.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
need_data
need_program identify
[[ -n ${NITROGFX:-} ]] || skip "NITROGFX is not set"

compared=0 differences=0

fetch() {
    celkit compress "$CELKIT_DATA/games/$1" --format rle -o member
    celkit decompress member -o "$2"
    [[ $(head -c 1 "$2") == R ]] || celkit decompress "$2" -o "$2"
}

# What must be equal. Only celkit keeps the user extension.
essence() {
    case $1 in
    *.png) identify -format '%wx%h %[png:IHDR.bit_depth] %[png:IHDR.color_type] %#' "$1" ;;
    *.json) sed -z 's/,\n\t"userExtension":\t[0-9]*//' "$1" ;;
    *) cat "$1" ;;
    esac
}

# agree INPUT OUTPUT FLAGS...: leaves the peer's output, and passes over what it refuses.
agree() {
    local input=$1 output=$2
    shift 2
    rm -f "$output" "our_$output"
    [[ -e $input ]] || return 0
    if ! (timeout 2 "$NITROGFX" "$input" "$output" "$@" >theirs.txt; exit) 2>/dev/null; then
        rm -f "$output"
        return 0
    fi
    compared=$((compared + 1))
    celkit nitrogfx "$input" "our_$output" "$@" >ours.txt 2>messages &&
        cmp -s <(essence "$output") <(essence "our_$output") && cmp -s theirs.txt ours.txt && return
    echo "differs for $current: $input $output $* $(<messages)"
    differences=$((differences + 1))
}

compare_tiles() {
    local depth=$1
    agree a.NCGR grey.png -encodebacktofront
    agree grey.png b.NCGR -bitdepth "$depth" -nobyteorder -wrongsize -sopc -encodefronttoback
    agree a.NCGR b.png -palette a.NCLR -object -width 4
    agree b.png b.NCGR.lz -bitdepth "$depth" -mappingtype 256 -reverse -search 3
    agree b.png b.NCGR -bitdepth "$depth" -mwidth 2 -scan
    agree b.png "b.${depth}bpp" -cpc 2 -num_tiles 4
    agree b.png b.NCLR -ncpr -ir
    agree b.png b.gbapal
    agree "b.${depth}bpp" raw.png -palette b.gbapal -width 2 -mheight 2
    agree a.NCGR b.png -palette a.NCLR -convertTo8Bpp -width 1
}

compare_sheets() {
    agree a.NCGR sheet.png -palette a.NCLR -width 1 -cell a.NCER -noskip
    agree sheet.png b.NCGR -cell a.NCER -noskip -clobbersize
    agree a.NCGR sheet.png -palette a.NCLR -width 1 -convertTo8Bpp -cell a.NCER
    agree sheet.png b.NCGR -cell a.NCER -convertTo4Bpp
}

compare_others() {
    agree a.NCLR b.pal -verbose
    agree b.pal b.NCLR -nopad -num_colors 16 -bitdepth 4 -pcmp -start 2
    agree b.pal b.gbapal
    for kind in NCER NANR; do
        agree "a.$kind" b.json
        agree b.json "b.$kind.lz" -overflow 5
    done
    agree b.json b.NMAR
    agree a.NCGR b.rl
    agree b.rl b.bin
}

while IFS=$'\t' read -r current tiles palette animation; do
    rm -f a.*
    fetch "$current" a.NCER
    fetch "$tiles" a.NCGR
    fetch "$palette" a.NCLR
    [[ $animation == - || -z $animation ]] || fetch "$animation" a.NANR
    depth=$(($(od -An -j 28 -N 1 -tu1 a.NCGR) == 3 ? 4 : 8))
    compare_tiles "$depth"
    [[ $depth == 8 ]] || compare_sheets
    compare_others
done < <(awk -F '\t' -v OFS='\t' -v every="${EVERY:-20}" \
    'NR > 1 && NR % every == 0 { print $1, $2, $3, $4 }' "$CELKIT_DATA/true-sets.tsv")

echo "$compared conversions compared"
((compared > 0 && differences == 0)) || fail "$differences differ"
