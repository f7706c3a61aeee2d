#!/usr/bin/env bash
# Where celkit departs from nitrogfx: defects left out, more inputs taken, and errors.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
need_program convert
# shellcheck source=nitrogfx/fixtures.sh
source "$CELKIT_SOURCE/tests/nitrogfx/fixtures.sh"

gfx() { celkit nitrogfx "$@"; }
gfx --batch jobs.txt >/dev/null 2>&1

# same EXPECTED INPUT OUTPUT FLAGS...
same() {
    gfx "${@:2}"
    cmp "$1" "$3"
}

# The user extension, many cells, and bit 15 survive.
sed 's/"labelCount"/"userExtension": 1, &/' cells.json >a.json
gfx a.json a.NCER
cmp -s a.NCER cells.NCER && fail "the user extension was dropped"
gfx a.NCER b.json
same a.NCER b.json b.NCER
echo "{\"cells\": [$(printf '{},%.0s' {1..299}){}]}" >a.json
gfx a.json a.NCER
printf 'junk' >>a.NCER
gfx a.NCER b.json
expect 0 $'"cellCount":\t300' cat b.json
noise 64 255 >high.gbapal
gfx high.gbapal high.pal
gfx high.pal high.NCLR
gfx high.NCLR a.pal
same high.gbapal a.pal a.gbapal -num_colors 32
gfx colors.NCLR a.pal
[[ ! -e a.pal.bit15 ]] || fail "a stale list of bit 15 stayed"

# Streams unpack to their input: a match of 272 bytes, and Huffman's last word.
head -c 274 /dev/zero >zeros.bin
for job in 'zeros.bin a.lz -extfmt' 'noise.4bpp a.huff' 'noise.4bpp a.huff -depth 8'; do
    read -ra words <<<"$job"
    gfx "${words[@]}"
    same "${words[0]}" "${words[1]}" a.bin
done

# A palette comes from a PNG's header alone, whose checksums still count.
head -c -20 four.png >cut.png
gfx four.png a.NCLR
same a.NCLR cut.png b.NCLR
{ head -c 44 four.png && printf X && tail -c +46 four.png; } >damaged.png
expect 1 'PLTE: CRC error' gfx damaged.png no.NCLR

# Files as people save them.
tr -d '\r' <colors.pal >unix.PAL
same colors.NCLR unix.PAL unix.nclr
convert eight.png PNG32:rgba.png
gfx rgba.png a.8bpp -palette colors.pal
gfx a.8bpp a.png -width 4 -palette colors.gbapal
cmp <(convert a.png rgb:-) <(convert eight.png rgb:-)
convert four.png PNG32:rgba.png
convert four.png PNG8:reordered.png
for palette in four.NCLR four.png row.gbapal; do
    same plain.NCGR rgba.png a.ncgr -palette "$palette"
done
same plain.NCGR reordered.png a.NCGR -palette four.png
same plain.NCGR four.png a.NCGR -palette four.png
convert grey.png -define png:bit-depth=8 -define png:color-type=0 deep.png
same noise.4bpp deep.png a.4bpp
same blank.png missing.png a.NCGR.lz -handleempty

# 8-bit cells come back, and a turn of linear data is a turn of the picture.
gfx noise.8bpp a.png -width 1
gfx a.png a.NCGR -bitdepth 8 -num_tiles 10 -width 1
sed 's/"hFlip": true/"hFlip": false/; s/"CharName": 2/"CharName": 4/; s/"offset": 192/"offset": 384/;
     s/"CharName": 1,/"CharName": 2,/' cells.json >deep.json
gfx a.NCGR a.png -cell deep.json
same a.NCGR a.png b.NCGR -cell deep.json -bitdepth 8
gfx grey.png a.NCGR -scan -rotate 90
gfx a_90deg.NCGR a.png
cmp <(convert a.png rgb:-) <(convert grey.png -rotate 90 rgb:-)
expect 0 "no effect on 8-bit" gfx eight.png deep.NCGR -bitdepth 8 -rotate 90
[[ ! -e deep_90deg.NCGR ]] || fail "8-bit data was turned"

sed 's/\[0, 12/[2147483649, 1073741836/' map.json >a.json
gfx a.json a.NSCR
cmp <(tail -c 12 a.NSCR | head -c 4) <(printf '\0\4\1\x18')

expect 0 "-other has no effect" gfx cells.json a.NCER -other
sed 's/"mappingType": 1/"mappingType": 4/' cells.json >flat.json
expect 0 "2D-mapped" gfx plain.NCGR a.png -cell flat.json
sed 's/"offset": 192/"offset": 256/' cells.json >gaps.json
expect 0 "cut off" gfx five.png a.NCGR -cell gaps.json
echo '{"extended": true, "cells": [{"cellAttrs": {"boundingRect": true}, "maxX": 8, "maxY": 8,
    "OAM": [{"Attr0": {"Colours": 16, "YCoordinate": -8}}]}]}' >outside.json
expect 0 "leaves the sheet" gfx five.png a.NCGR -cell outside.json

head -c 600 plain.NCGR >cut.NCGR
head -c 150 animation.NANR >cut.NANR
head -c 600 font.NFGR >cut.NFGR
printf 'a' | tee odd.gbapal grey.png.key >colors.pal.bit15
cp few.pal bank_1.pal
edit() { sed "$2" "$1.json" >"$3.json"; }
edit cells 's/"cellCount": 4/"cellCount": 5/' count
edit cells 's/"Shape"/"shape"/' typo
edit cells 's/"CharName": 2/"CharName": 1024/' range
edit cells 's/"Colours": 16/"Colours": 32/' colours
edit cells 's/"offset": 192/"offset": 9000/' far
edit animation 's/"frameCount": 5/"frameCount": 6/' total
edit animation 's/"resultId": 3/"resultId": 1/' mixed
edit map 's/\[0, 12/[536870913, 12/' rotated
edit map 's/"data"/"chunks"/g' endless
edit map 's/27/999/' row
echo '{"cells": [{}]}' >hollow.json

while IFS='|' read -r words job; do
    read -ra arguments <<<"$job"
    expect 1 "$words" gfx "${arguments[@]}"
done <<'END'
expected INPUT OUTPUT|four.png
no conversion from|four.png no.txt
latfont is a Game Boy Advance font|four.png no.latfont
fwjpnfont is a Game Boy Advance font|a.fwjpnfont no.png
did you mean -clobbersize?|four.png no.NCGR -clobersize
-pcmp is no flag of the conversion from .png to .NCGR|four.png no.NCGR -pcmp
-width needs a value|four.png no.NCGR -width
from 1 to 65534, not '2x'|four.png no.NCGR -width 2x
a multiple of 90|four.png no.NCGR -rotate 100
takes 0, 32, 64|four.png no.NCGR -mappingtype 96
another scrambling flag|four.png no.NCGR -scanned -encodefronttoback
needs -metadata|font.png no.NFGR
absent.png: cannot read|absent.png no.NCGR
no/no.NCGR: cannot write|four.png no/no.NCGR
no/font.json: cannot write|font.NFGR no.png -metadata no/font.json
four.png.key: cannot read|four.png no.NCGR -scanned
a key of 4 bytes|grey.png no.NCGR -scanned
-palette FILE|rgba.png no.NCGR
has no palette|rgba.png no.NCLR
not among the 16 of colors.NCLR|rgba.png no.NCGR -palette colors.NCLR -palindex 2
there is no row 3|plain.NCGR no.png -palette few.NCLR -palindex 3
add -bitdepth 8|eight.png no.NCGR
multiples of 8|snapped.png no.NCGR
blocks of 3 x 1|four.png no.NCGR -mwidth 3
has only 32|four.png no.NCGR -num_tiles 33
do not fill rows|four.png no.NCGR -width 5
also needs -width|four.png no.NCGR -num_tiles 5 -rotate 90
need 40 x 41|four.png no.NCGR -cell cells.NCER
cell 3 of far.json needs more|plain.NCGR no.png -cell far.json
hollow.json: no cell has|plain.NCGR no.png -cell hollow.json
cut.NCGR: byte|cut.NCGR no.png
cut.NANR: byte|cut.NANR no.json
cut short|cut.NFGR no.png -metadata no.json
need 256 x 16|one.png no.NFGR -metadata font.json
2 bytes each|odd.gbapal no.pal
colors.pal.bit15: byte 0x0|colors.pal no.NCLR
bank_1.pal has 32|bank_0.pal no.NCLR -extended 2
-pcmp needs 256 colours|few.pal no.NCLR -nopad -pcmp
cellCount: it is 5, but "cells" has 4|count.json no.NCER
did you mean "Shape"?|typo.json no.NCER
cells[0].OAM[1].Attr2.CharName|range.json no.NCER
expected 16 or 256|colours.json no.NCER
5 frames in all|total.json no.NANR
another "resultType"|mixed.json no.NANR
the tile is rotated|rotated.json no.NSCR
no layer has|endless.json no.NSCR
more than a screen can address|row.json no.NSCR
END
[[ -z $(find . -name 'no.*' -o -name 'no_*') ]] || fail "a failed run left a file"
