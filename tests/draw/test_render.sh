#!/usr/bin/env bash
# The render command on the demo ROM, read back by programs that we did not write.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
need_program pngcheck
need_program gifsicle
need_program convert
need_program node

rom=$CELKIT_BUILD/demo/demo.nds
files=$CELKIT_BUILD/demo/files
art=$CELKIT_SOURCE/demo/art

pixels() { convert "$@" +repage -background '#ff00ff' -alpha remove -trim +repage -depth 8 ppm:-; }
same() { cmp <(pixels "$1") <(pixels "$2"); }
frame() { echo "$art/$1.png[$2x$3+$(($2 * $4))+0]"; }

# Stills equal the art that they were cut from, with partners found or named.
celkit render "$rom#sprites/hero.ncer" --cell 2 -o hero.png
same hero.png "$(frame hero 32 32 2)"
expect 0 '4-bit palette+trns' pngcheck hero.png
celkit render "$files/hero.ncer" -t "$files/hero.ncgr" -p "$files/hero.nclr" -c 2 -o named.PNG 2>said
cmp hero.png named.PNG
[[ ! -s said ]]
celkit render "$rom#sprites/party.narc#0" --tiles "$rom#sprites/party.narc#4" --cell 4 -o fox.png
same fox.png "$(frame fox 32 32 4)"
celkit render "$files/knight.ncer" -o knight.png
same knight.png "$(frame knight 32 32 0)"
celkit render "$rom#ui/menu.ncer.lz" --cell 1 -o menu.gif
same menu.gif "$(frame menu 64 16 1)"
celkit render "$rom#screens/title.narc#0" -o title.png
same title.png "$art/title.png"
celkit render "$rom#screens/meadow.nscr" -o meadow.gif
same meadow.gif "$art/meadow.png"
celkit render "$files/items.ncgr" --width 2 --palette none -o grey.png
expect 0 '16x128' pngcheck grey.png
celkit render "$files/items.ncgr" --palette-row 1 -o second.png
celkit render "$files/items.ncgr" --palette-row 0 -o first.png
expect 1 differ cmp first.png second.png

# Animations.
celkit render "$rom#sprites/hero.ncer" --sequence 1 -o walk.gif
gifsicle --info walk.gif >walk.txt
grep -q 'loop forever' walk.txt
[[ $(grep -o 'delay .*' walk.txt | tr -d '\n') == 'delay 0.13sdelay 0.14sdelay 0.13sdelay 0.13s' ]]
convert walk.gif -coalesce step-%d.png
for step in 0 1 2 3; do same step-$step.png "$(frame hero 32 32 $((step + 2)))"; done
celkit render "$rom#sprites/hero.nanr" --sequence 1 -o walk.png
[[ $(pngcheck -v walk.png | grep -c fcTL) == 4 ]]
same walk.png step-0.png
celkit render "$rom#sprites/monsters.narc#0" --sequence 2 -o squash.gif
[[ $(gifsicle --info squash.gif) != *loop* ]]
celkit render "$rom#sprites/monsters.narc#9" --sequence 1 -o roar.png
pngcheck -q roar.png
celkit render "$files/dragon.ncer" --multicell-animation "$files/dragon.nmar" -s 1 -o named.png
cmp roar.png named.png
celkit render "$files/dragon.ncer" --multicell 1 -o figure.gif
expect 0 '11 images' gifsicle --info figure.gif

# A sheet's frames, found through its JSON.
sheet() { node -p "const s = require('./sheet.json'), f = s.frames; $1"; }
celkit render "$rom#sprites/hero.ncer" --sheet sheet.json -o sheet.png
[[ $(sheet 's.meta.frameTags.map(t => t.name + " " + t.from + "-" + t.to).join()') == \
    'idle 0-1,walk 2-5,jump 6-12' ]]
[[ $(sheet '[2, 3, 4, 5].map(n => f[n].duration).join()') == 133,134,133,133 ]]
[[ $(sheet 'new Set(Object.values(f).map(n => JSON.stringify(n.frame))).size') == 6 ]]
for n in 0 1 2 3 4 5; do
    same "sheet.png[$(sheet "const r = f[$n].frame; r.w + 'x' + r.h + '+' + r.x + '+' + r.y")]" \
        "$(frame hero 32 32 $n)"
done
celkit render "$files/items.ncer" --sheet sheet.json -o sheet.png
expect 0 'RGB+alpha' pngcheck sheet.png
[[ $(sheet 's.meta.frameTags[4].repeat') == 1 ]]

# A snapshot: a red backdrop, with all 128 OBJs 64 pixels wide on the same lines.
mkdir snapshot
printf '\x00\x10\x01\x00' >snapshot/io.bin
printf '\x1f\x00' >snapshot/pal.bin
printf '\x00\x00\x00\xc0\x00\x00\x00\x00%.0s' {1..128} >snapshot/oam.bin
: >snapshot/obj.bin
expect 0 'would drop OBJs on 64 lines' celkit render snapshot -o frame.png
[[ $(convert frame.png -format '%wx%h %[hex:p{9,9}]' info:) == '256x192 FB0000FF' ]]

# Files without partners.
mkdir alone
cp "$files/hero.ncer" alone
expect 1 'name one with --tiles' celkit render alone/hero.ncer -o x.png
cp "$files/hero.ncgr" alone
expect 0 'picture is grey' celkit render alone/hero.ncer --sheet sheet.json -o sheet.png
[[ $(sheet 's.meta.frameTags[5].name') == cell_005 ]]
expect 1 'name one with --animation' celkit render alone/hero.ncer --sequence 0 -o x.png
expect 0 'check --tiles' celkit render "$files/dragon.ncer" -c 9 -t "$files/items.ncgr" -o y.png
{ head -c 48 "$files/hero.ncgr" && head -c 2304 /dev/zero; } >blank.ncgr
expect 0 'picture is blank' celkit render alone/hero.ncer -t blank.ncgr -p none -o y.png
head -c 200 "$files/hero.ncgr" >cut.ncgr
expect 0 'cut.ncgr: byte' celkit render cut.ncgr -p none -o y.png
head -c $(($(wc -c <"$files/hero.nanr") - 2)) "$files/hero.nanr" >cut.nanr
expect 0 'cut.nanr: byte' celkit render "$files/hero.ncer" -a cut.nanr -o y.png

# Mistakes.
hero=$files/hero.ncer
expect 1 'no cell 6; the file has 6 cells' celkit render "$hero" --cell 6 -o x.png
expect 1 'no sequence 3' celkit render "$hero" --sequence 3 -o x.png
expect 1 'no row 5' celkit render "$hero" --palette-row 5 -o x.png
expect 1 'expected the kind ncgr' celkit render "$hero" --tiles "$files/hero.nclr" -o x.png
expect 1 'no picture of its own' celkit render "$rom" -o x.png
expect 1 'no file that celkit knows' celkit render walk.txt -o x.png
expect 1 'celkit extract' celkit render alone -o x.png
expect 2 'only one of' celkit render "$hero" --cell 0 --sequence 0 -o x.png
expect 2 'leave out --cells' celkit render "$hero" --cells "$hero" -o x.png
expect 2 '--cell does not apply to a screen' celkit render "$files/title.nscr" --cell 1 -o x.png
expect 2 'must end in .png' celkit render "$hero" -o x.jpg
expect 2 'must end in .json' celkit render "$hero" --sheet x.txt -o x.png
[[ ! -e x.png ]]
