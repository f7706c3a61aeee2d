#!/usr/bin/env bash
# The commands compress and decompress. With CUE set to a folder of CUE's compressors, each side
# also reads the other's streams.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"

head -c 30000 "$CELKIT" >plain

while read -r format program flag; do
    backward=()
    [[ $format != blz ]] || backward=(--blz)
    celkit compress plain --format "$format" -o packed
    celkit compress plain --format "$format" --best -o best
    (($(wc -c <best) <= $(wc -c <packed))) || fail "--best made $format larger"
    for stream in packed best; do
        celkit decompress "$stream" "${backward[@]}" -o back
        cmp plain back
        [[ -n ${CUE:-} ]] || continue
        "$CUE/$program" -d "$stream" theirs
        cmp plain theirs
    done
    [[ -n ${CUE:-} ]] || continue
    "$CUE/$program" "$flag" plain theirs
    celkit decompress theirs "${backward[@]}" -o back
    cmp plain back
done <<'END'
lz10 lzss -evo
lz11 lzx -evb
huffman4 huffman -e4
huffman8 huffman -e8
rle rle -e
blz blz -en
END

printf 'abc' >short
celkit compress short -o packed
celkit compress short --no-padding -o unpadded
cmp packed <(printf '\x10\3\0\0\0abc')
printf 'abcd' >short
celkit compress short --no-padding -o unpadded
cmp unpadded <(printf '\x10\4\0\0\0abcd')

# A NARC with one member, which has a wrapper.
{
    printf 'NARC\xfe\xff\0\1\x48\0\0\0\x10\0\3\0BTAF\x14\0\0\0\1\0\0\0\0\0\0\0\x0c\0\0\0'
    printf 'BTNF\x10\0\0\0\4\0\0\0\0\0\1\0GMIF\x14\0\0\0LZ77'
    cat packed
} >archive
celkit decompress 'archive#0' -o back
[[ $(<back) == abc ]] || fail "the member was not unpacked"

cat packed short short >longer
expect 0 "the 8 bytes after it were left out" celkit decompress longer -o back
expect 1 "short: byte 0x0: not compressed" celkit decompress short -o missing
expect 1 "cannot read" celkit compress absent -o missing
expect 2 "--format takes" celkit compress short --format zip -o missing
[[ ! -e missing ]] || fail "a failed command left an output"

# A file that is large enough to be mapped can be its own output.
seq 200000 >large
cp large in-place
celkit compress in-place -o in-place
(($(wc -c <in-place) > 300000)) || fail "the stream is too small to be mapped"
celkit decompress in-place -o in-place
cmp large in-place
truncate -s 257M huge
expect 1 "larger than the limit of 256 MiB" celkit decompress huge -o missing
