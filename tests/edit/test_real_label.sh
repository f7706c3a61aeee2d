#!/usr/bin/env bash
# Redraws a label of a ROM that ndspy packed, wider than before. With NDSPY set to a checkout of
# ndspy, or NDSTOOL to that program, these read the result too.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
need_data
# shellcheck source=edit/pictures.sh
source "$CELKIT_SOURCE/tests/edit/pictures.sh"

rom=$CELKIT_DATA/games/homebrew-roms/packed-by-ndspy.nds
label=kart/CharacterKartSelect_ja/select_character_gp_name_m
celkit extract "$rom" -o before >/dev/null
cp -r before work
convert before/$label/cell_000.png \( before/$label/cell_001.png -trim \) -background none +append \
    +repage PNG32:work/$label/cell_000.png
expect 0 'changed 2 members' celkit build work -o new.nds
celkit extract new.nds -o after >/dev/null

same_picture work/$label/cell_000.png after/$label/cell_000.png
changed=$(diff -rq before after | grep -vE 'preview|celkit|index.html' | cut -d' ' -f2) || true
[[ $changed == "before/$label/cell_000.png"$'\n'"before/$label/cells.json" ]] || fail "$changed"

if [[ -n ${NDSPY:-} ]]; then
    PYTHONPATH=$NDSPY python3 -c "
import sys, ndspy.lz10, ndspy.narc, ndspy.rom
old, new = (ndspy.rom.NintendoDSRom.fromFile(path) for path in sys.argv[1:])
(pair,) = [pair for pair in zip(old.files, new.files) if pair[0] != pair[1]]
a, b = (ndspy.narc.NARC(ndspy.lz10.decompress(data)).files for data in pair)
assert sorted(bytes(y[:4]) for x, y in zip(a, b) if x != y) == [b'RECN', b'RGCN']
assert len(old.files) == len(new.files) and old.arm9 == new.arm9" "$rom" new.nds
fi
if [[ -n ${NDSTOOL:-} ]]; then
    "$NDSTOOL" -x new.nds -d files >/dev/null
    celkit extract files -o unpacked >/dev/null
    cmp after/$label/cell_000.png unpacked/$label/cell_000.png
fi
