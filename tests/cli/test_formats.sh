#!/usr/bin/env bash
# info, check and convert, on the fuzzers' seeds.
# shellcheck source=tests/support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"

mkdir game
cp "$CELKIT_SOURCE"/tests/fuzz/corpus/{nitro,containers}/sample.* game
chmod u+w game/*

for type in ncer nanr nmar nmcr; do
    celkit convert "game/sample.$type" "$type.JSON"
    celkit convert "$type.JSON" "back.$type"
    cmp "game/sample.$type" "back.$type"
done
sed $'1s/^/\xEF\xBB\xBF/; s/$/\r/' ncer.JSON >saved.txt
celkit convert saved.txt packed.ncer.lz
expect 0 'compression: lz10' celkit info packed.ncer.lz
celkit convert ncer.JSON again.bin --base packed.ncer.lz
cmp packed.ncer.lz again.bin
expect 1 'describes an ncer file' celkit convert ncer.JSON wrong.nanr
expect 1 'is of the kind nclr' celkit convert ncer.JSON wrong.ncer --base game/sample.nclr
expect 2 'no conversion from ncer' celkit convert game/sample.ncer wrong.png
expect 2 'no conversion' celkit convert ncer.JSON wrong.pal
expect 2 '--width does not apply' celkit convert game/sample.ncer wrong.json --width 2
sed 's/"mapping"/"maping"/' ncer.JSON >typo.json
expect 1 'typo.json: unknown key "maping"; did you mean "mapping"?' celkit convert typo.json wrong.ncer
expect 1 'did you mean' celkit check typo.json

for form in pal gpl; do
    celkit convert game/sample.nclr "colors.$form"
    celkit convert "colors.$form" back.nclr --base game/sample.nclr
    cmp game/sample.nclr back.nclr
done
celkit convert colors.gpl alone.nclr
cmp game/sample.nclr alone.nclr
# What JASC does not hold comes from the file that is replaced, and so does the compression.
printf 'GIMP Palette\n# celkit: {"depth": 4, "slots": [5]}\n8 0 0\n' >slots.gpl
celkit convert slots.gpl slots.nclr.lz
mv slots.nclr.lz slots.bin
expect 0 'JASC cannot tell which slots' celkit convert slots.bin slots.pal
sed 's/^8 0 0/0 8 0/' slots.pal >edited.pal
celkit convert edited.pal slots.bin
for words in 'slots: 5' '#000800' 'compression: lz10'; do expect 0 "$words" celkit info slots.bin; done
celkit convert colors.gpl new.nclr --depth 8
expect 0 '"depth": 8' celkit info --json new.nclr

celkit convert game/sample.ncgr sheet.png --palette colors.pal --width 3
celkit convert sheet.png back.ncgr
cmp game/sample.ncgr back.ncgr
celkit convert sheet.png back.bin --base game/sample.ncgr --palette game/sample.nclr
cmp game/sample.ncgr back.bin
# An editor drops the sheet's header, which the file that is replaced still has.
chunk=$(grep -abo ncGr sheet.png | cut -d: -f1)
cat <(head -c $((chunk - 4)) sheet.png) <(tail -c 12 sheet.png) >resaved.png
celkit convert resaved.png back.bin
cmp game/sample.ncgr back.bin
celkit convert sheet.png sheet.nclr
celkit convert sheet.nclr sheet.pal
cmp <(tail -n 15 sheet.pal) <(tail -n 15 colors.pal)
celkit convert game/sample.ncgr noise.png --palette colors.pal --width 3 --scramble none
! cmp -s sheet.png noise.png || fail "--scramble changed nothing"
expect 0 '4 files checked: 0 damaged' celkit check sheet.png colors.gpl nanr.JSON again.bin

expect 0 'name b/c' celkit info game/sample.narc
expect 0 'title: SAMPLE' celkit info game/sample.nds
expect 0 'name sample.nscr, type nscr' celkit info game
expect 0 'game/sample.ncer: byte 0x' celkit check game
[[ -z $(celkit check --quiet game) ]] || fail "--quiet printed notes"

cat <(echo "a game's own archive, with a table") game/sample.{nmcr,nscr} >game.pak
expect 0 '1: type nscr' celkit info game.pak
expect 0 '3 files checked: 0 damaged' celkit check game.pak
celkit convert 'game.pak#0' inner.json
cmp inner.json nmcr.JSON

cat <(printf WRAP) game/sample.nmcr >wrapped.bin
expect 0 'wrapper: "57524150"' celkit info wrapped.bin
celkit compress ncer.JSON --format lz10 -o text.lz
expect 0 'type: unknown' celkit info text.lz
expect 0 '0 damaged' celkit check 'game/sample.narc' game/ 'game.pak#1'
for names in ncgr:png:ncbr nclr:gpl:ncpr; do
    IFS=: read -r type form other <<<"$names"
    celkit convert "game/sample.$type" "open.$form"
    celkit convert "open.$form" "other.$other"
    expect 0 "type: $type" celkit info "other.$other"
done
expect 0 'linear: true' celkit info other.ncbr

head -c 100 game/sample.ncgr >game/cut.ncgr
expect 1 'game/cut.ncgr: byte 0x64: the file ends inside its pixels' celkit check game
expect 1 'lost_data true' celkit info game/cut.ncgr
expect 1 'cut short' celkit convert game/cut.ncgr wrong.png
celkit convert game/cut.ncgr salvaged.png --salvage
for file in game/sample.narc game/sample.nds packed.ncer.lz; do
    head -c -9 "$file" >cut.bin
    expect 1 'cut.bin: byte 0x' celkit check cut.bin
done
mkdir stumps
head -c 100 /dev/zero >stumps/own.ncgr
expect 0 'own.ncgr: byte 0x0: note: the name is that of a Nitro file' celkit check stumps
head -c 3 game/sample.ncer >stumps/stump.NCER
expect 1 'stump.NCER: byte 0x3: the file ends inside its header' celkit check stumps
echo text >notes.txt
expect 1 'no file that celkit knows' celkit convert notes.txt wrong.json
expect 1 'expected the tag RECN' celkit info notes.txt --type ncer
expect 1 '2 files checked: 1 damaged' celkit check missing.ncer game/sample.nmcr
! compgen -G 'wrong.*' || fail "a failed conversion left a file"
