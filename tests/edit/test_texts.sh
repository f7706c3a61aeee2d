#!/usr/bin/env bash
# Edits of palettes and JSON, alone and together with pictures.
# shellcheck disable=SC2119
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
# shellcheck source=tests/edit/demo.sh
source "$CELKIT_SOURCE/tests/edit/demo.sh"

# Texts that contradict each other or their file.
fresh
sed -i 's/"cell": 5/"cell": 6/' work/$hero/animation.json
expect 1 'uses cell 6, but sprites/hero.ncer has only 6' celkit build work -o new.nds
cp work/$hero/cells.json work/$hero/animation.json
expect 1 'describes an ncer file' celkit build work -o new.nds
fresh
sed -i 's/"sequence": 0/"sequence": 99/' work/sprites/monsters/004/multicells.json
expect 1 'uses sequence 99' celkit build work -o new.nds

# OBJs that the JSON sends astray, and a picture without a cell.
fresh
sed -i 's/"tile": 44/"tile": 900/' work/$menu/cells.json
expect 0 'cells.json: cells[2].objs[3] uses tiles that ui/menu' celkit build work -o new.nds
sed -i 's/"tile": 900/"tile": 44, "palette": 9/' work/$menu/cells.json
expect 0 'cells[2].objs[3] uses a palette row that' celkit build work -o new.nds
cp work/$menu/cell_000.png work/$menu/cell_003.png
expect 1 'cell_003.png: there is no cell 3' celkit build work -o new.nds

# Every faulty file is named in one run.
fresh
echo '{' | tee work/$menu/cells.json >work/$hero/cells.json
for folder in $menu $hero; do
    expect 1 "error: work/$folder/cells.json" celkit build work -o new.nds
done

# The picture may keep the old colours or use the new ones.
fresh
old=$(convert clean/$menu/cell_000.png -format '%[fx:round(255*p{10,8}.r)] %[fx:round(255*p{10,8}.g)] %[fx:round(255*p{10,8}.b)]' info:)
sed -i "s/^$old/8 255 66/" work/$menu/palette.pal
draw work/$menu/cell_000.png "rgb(${old// /,})" 'point 0,0'
draw work/$menu/cell_001.png '#08FF42' 'point 0,0'
rebuild
for pixel in 000:0,0 000:10,8 001:0,0; do
    [[ $(color_at "after/$menu/cell_${pixel%:*}.png" "${pixel#*:}") == *'(8,255,66'* ]]
done
sed -i 's/"1d_32"/"1d_64"/' work/$menu/cells.json
expect 1 "conflicts with work/$menu/cells.json" celkit build work -o new.nds

# A team's folder, with only celkit.json and one edit, builds the same each time.
rm -rf work && mkdir -p work/$menu
cp clean/celkit.json work
convert clean/$menu/cell_000.png -flop work/$menu/cell_000.png
rebuild
same_picture work/$menu/cell_000.png after/$menu/cell_000.png
celkit build work -o again.nds -j 1 >/dev/null
cmp new.nds again.nds

# Two copies of a text have to agree.
fresh
party=sprites/party
sed 's/"y": -32/"y": -31/' clean/$party/001/cells.json | tee work/$party/001/cells.json >work/$party/004/cells.json
expect 0 'changed 1 member' celkit build work -o new.nds
sed -i 's/"y": -31/"y": -30/' work/$party/004/cells.json
expect 1 'which stands for the same file' celkit build work -o new.nds

# What another file needs cannot be removed.
fresh
echo '{"format": 1, "type": "ncer", "mapping": "1d_32", "cells": []}' >work/$hero/cells.json
expect 1 "but work/$hero/cells.json has only 0" celkit build work -o new.nds
fresh
sed -i 's/"multicell": 0/"multicell": 40/' work/sprites/monsters/004/multicell_animation.json
expect 1 'uses multi-cell 40' celkit build work -o new.nds

# Another spelling of the same content changes nothing, and a file of another name is not read.
fresh
{ printf '\xEF\xBB\xBF' && sed 's/$/\r/' clean/$menu/cells.json; } >work/$menu/cells.json
cp work/$menu/cell_001.png "work/$menu/cell_000 copy.png"
expect 0 'copy.png: passed over' celkit build work -o new.nds
cmp game.nds new.nds
