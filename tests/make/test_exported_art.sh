#!/usr/bin/env bash
# make, on art as editors and file managers leave it.
# shellcheck source=tests/support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
# shellcheck source=tests/edit/pictures.sh
source "$CELKIT_SOURCE/tests/edit/pictures.sh"

# Fails unless cell $2 of the files $1.* looks like the picture $3.
shows() {
    celkit render "$1.ncer" --tiles "$1.ncgr" --palette "$1.nclr" --cell "$2" -o cell.png >/dev/null
    same_picture cell.png "$3"
}

for i in 1 2 10; do
    convert -size 24x32 xc:none +antialias -fill '#FF0000' -draw "circle 12,16 12,$((13 - i))" \
        -fill '#0000FF' -draw 'point 12,16' "PNG32:Walk ($i).PNG"
done
expect 0 '3 cells, 1 sequence' celkit make Walk* -o numbered.NCER
shows numbered 2 'Walk (10).PNG'

# A grid with a short row and a blank one; the same on a background colour; and strips.
convert \( 'Walk (1).PNG' 'Walk (2).PNG' +append \) -size 24x32 xc:none 'Walk (10).PNG' \
    -background none -append PNG32:grid.png
expect 0 '3 cells, 2 sequences' celkit make grid.png --frame 24x32 -o grid
shows grid 1 'Walk (2).PNG'
celkit convert grid.nanr grid.json
grep -q '"name": "grid_2"' grid.json
for type in PNG24 PNG8; do
    convert grid.png +repage -background '#FF00FF' -flatten -alpha off $type:flat.png
    expect 0 'use --transparent FF00FF' celkit make flat.png -o flat
    expect 0 '3 cells' celkit make flat.png --frame 24x32 --transparent ff00ff -o flat
    shows flat 2 'Walk (10).PNG'
done
for direction in +append -append; do
    convert Walk* $direction PNG32:strip.png
    expect 0 '3 cells, 1 sequence' celkit make strip.png --frame 24x32 -o strip
done
expect 1 '48 x 96 pixels do not divide into frames of 32 x 32' celkit make grid.png --frame 32x32 -o no
expect 2 '--frame takes' celkit make grid.png --frame 0x32 -o no
convert -size 24x32 xc:none PNG32:blank.png
expect 1 'all its frames are blank' celkit make blank.png --frame 8x8 -o no

convert grid.png -resize 150% PNG64:soft.png
expect 0 'soft.png: partly transparent pixels' celkit make soft.png -o soft
convert hald:4 -resize 32x32! -depth 8 PNG24:photo.png
expect 0 'extended palettes' celkit make photo.png -o photo
convert Walk* walk.gif
expect 1 'walk.gif: byte 0x0: expected a PNG' celkit make walk.gif -o no
