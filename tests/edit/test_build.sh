#!/usr/bin/env bash
# Edits the demo ROM as a user would: pictures through ImageMagick, and texts with sed.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
# shellcheck source=tests/edit/demo.sh
source "$CELKIT_SOURCE/tests/edit/demo.sh"

# Saving again, as any type of PNG, changes no byte.
for way in PNG8: PNG24: PNG32: PNG48: PNG64: '-interlace PNG ' '-alpha off -type TrueColor '; do
    fresh
    for picture in $menu/cell_000.png $hero/cell_001.png $title/screen.png; do
        # shellcheck disable=SC2086
        convert "clean/$picture" ${way}work/$picture
    done
    celkit build work -o new.nds >/dev/null
    cmp game.nds new.nds
done

# A wider label, a screen, a palette, cells and an animation, all at once.
fresh
ink=$(color_at clean/$menu/cell_000.png 10,8)
convert clean/$menu/cell_000.png -background none -extent 96x16 PNG32:work/$menu/cell_000.png
draw work/$menu/cell_000.png "$ink" 'rectangle 40,2 95,13'
draw work/$title/screen.png "$(color_at clean/$title/screen.png 0,0)" 'point 1,1 point 3,0'
sed -i '5s/.*/255 0 255/' work/$hero/palette.pal
sed -i 's/"duration": 30/"duration": 31/' work/$hero/animation.json
sed -i 's/"x": 16, \(.*"tile": 44\)/"x": 20, \1/' work/$menu/cells.json
expect 0 'the OBJ count went from 4 to 5' celkit build work -o new.nds
rebuild
for picture in $menu/cell_000.png $menu/cell_001.png $title/screen.png; do
    same_picture "work/$picture" "after/$picture"
done
cmp work/$hero/animation.json after/$hero/animation.json
grep -q '^255 0 255' after/$hero/palette.pal
grep -q '"x": 20, .*"tile": 44' after/$menu/cells.json

# Paint moves along with an OBJ that the JSON moves, but new OBJs from both sides conflict.
draw work/$menu/cell_002.png "$ink" 'rectangle 48,0 63,15'
rebuild
[[ $(color_at after/$menu/cell_002.png 67,15) == "$(color_at after/$menu/cell_000.png 90,8)" ]]
cp work/$menu/cell_000.png work/$menu/cell_002.png
expect 1 "cell_002.png: this conflicts with work/$menu/cells.json" celkit build work -o new.nds

# A wider label that the JSON moves, to centre it again.
cp clean/$menu/cells.json work/$menu
cp clean/$menu/cell_002.png work/$menu
sed -i '1,/"tile": 12/{s/"x": -32/"x": -48/;t;s/"x": -16/"x": -32/;t;s/"x": 0/"x": -16/;t;s/"x": 16/"x": 0/}' work/$menu/cells.json
rebuild
same_picture work/$menu/cell_000.png after/$menu/cell_000.png
grep -q '"x": -48, "y": -16, .*"tile": 0' after/$menu/cells.json

# A blank OBJ and a whole cell from the JSON can be drawn on.
fresh
sed -i 's/{"x": -32, .*"tile": 0},/&{"x": -48, "y": -16, "width": 16, "height": 16, "tile": 48},/
        s/^    }$/}, {"objs": []}/' work/$menu/cells.json
draw work/$menu/cell_000.png "$ink" 'point 0,0'
cp clean/$menu/cell_001.png work/$menu/cell_003.png
rebuild
same_picture work/$menu/cell_000.png after/$menu/cell_000.png
same_picture clean/$menu/cell_001.png after/$menu/cell_003.png

# The origin moves in celkit.json.
fresh
sed -i 's|"dir": "ui/menu",|& "origins": {"cell_000.png": [40, 16]},|' work/celkit.json
rebuild
grep -q '"x": -40, "y": -16, .*"tile": 0' after/$menu/cells.json

# A colour that the palette lacks.
fresh
draw work/$menu/cell_001.png '#08F808' 'rectangle 5,6 9,9'
expect 1 'cell_001.png: pixel (5, 6): the colour #08F808' celkit build work -o new.nds
expect 0 '20 pixels took the nearest colour' celkit build work -o new.nds --colors nearest
rebuild --colors fit
[[ $(color_at after/$menu/cell_001.png 5,6) == *'(8,255,8'* ]]

# A cell bank that two characters share.
fresh
knight=sprites/party/001/cell_000.png
convert clean/$knight \( +clone -flop \) +append PNG32:work/$knight
expect 1 'would lack them: sprites/party/004' celkit build work -o new.nds
rebuild --grow-shared
same_picture work/$knight after/$knight
same_picture clean/sprites/party/004/cell_000.png after/sprites/party/004/cell_000.png

# An editor flattened the picture.
fresh
convert clean/$hero/cell_000.png -background white -flatten PNG24:work/$hero/cell_000.png
expect 0 'clear pixels became opaque' celkit build work -o new.nds
convert clean/$hero/cell_000.png -background '#08F808' -flatten PNG24:work/$hero/cell_000.png
expect 1 'was the transparency lost' celkit build work -o new.nds
