#!/usr/bin/env bash
# The commands on the disc of the demo.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
need_program pngcheck
need_program gifsicle
need_program convert

cp "$CELKIT_BUILD"/demo/arena.{bin,cue} .
expect 0 "id 1, attribute 0, sector 21" celkit info arena.cue
expect 0 "6: kind 2, file_count 1, table_sector 1, first_sector 2" celkit info arena.cue
expect 0 '"uv_offset"' celkit info arena.bin#1 --json
expect 0 "kind: flip-book" celkit info arena.bin#1
expect 0 "0 damaged" celkit check arena.cue
head -c -2352 arena.bin >cut.bin
expect 1 "cut short" celkit check cut.bin
cp arena.bin stale.bin
printf x | dd of=stale.bin bs=1 seek=$((100 * 2352 + 99)) conv=notrunc status=none
expect 1 "EDC or ECC of sector 100" celkit check stale.bin
celkit convert arena.bin#1 whole.glb
expect 0 "1 file checked: 0 damaged" celkit check whole.glb
head -c -4 whole.glb >cut.glb
expect 1 "cut.glb: byte 0x" celkit check cut.glb

celkit render arena.bin#1 -o still.png --size 200x100 --camera 0,-900,-4000 --target 0,-300,0 --fov 70 --angle 20 --frame 5
expect 0 200x100 pngcheck still.png
celkit render arena.bin#1 -o turn.gif --turntable --frames 6 --size 64x48
expect 0 "6 images" gifsicle -I turn.gif
expect 2 "--size takes 2" celkit render arena.bin#1 -o x.png --size 64
expect 2 "--camera" celkit render arena.bin#1 -o x.png --target 1,2,3

celkit extract arena.cue -o project
pngcheck -q project/1/*.png
grep -q preview.png project/index.html
grep -q preview_turntable.png project/index.html
celkit build project -o same.cue --reencode
cmp same.bin arena.bin

# A sheet is known under any name, and a new one leads to the tracks that were not rebuilt.
head -c 2352 /dev/zero >"track 2.bin"
printf 'FILE "TRACK 2.BIN" BINARY\nTRACK 02 AUDIO\nFILE lost.wav WAVE\n' | cat arena.cue - >tracks.txt
celkit extract tracks.txt -o tracks
celkit build tracks -o out/new.cue
cmp out/new.bin arena.bin
expect 0 'FILE "../track 2.bin" BINARY' cat out/new.cue
expect 0 'FILE "lost.wav" WAVE' cat out/new.cue

printf 'FILE "C:\\games\\ARENA.BIN" BINARY\nTRACK 01 MODE2/2352\n' >windows.cue
expect 0 "0 damaged" celkit check windows.cue
cp windows.cue out
expect 1 "is not beside this sheet" celkit check out/windows.cue

# The game finds a scene's geometry by the id of its file.
celkit convert arena.bin#1 arena.glb
celkit convert arena.glb arena.db
for sector in 19 20; do
    dd if=arena.bin bs=8 skip=$((sector * 294 + 3)) count=256 status=none
done | cat - arena.db >FF9.IMG
printf '\x09' | dd of=FF9.IMG bs=1 seek=2048 conv=notrunc status=none
expect 0 "sector_size: 2048" celkit info FF9.IMG
expect 1 "scene 9: its geometry has the id 1" celkit check FF9.IMG

# An edit saved under another name is not passed over in silence.
cp arena.glb project/1/mine.glb
expect 0 "mine.glb: passed over" celkit build project -o same.bin
rm project/1/mine.glb

# Many scenes get turntables only on request.
mkdir many
for i in {1..9}; do cp arena.db "many/$i.db"; done
celkit extract many -o stills
[[ -z $(find stills -name preview_turntable.png) ]]
celkit extract many -o stills --turntables
[[ $(find stills -name preview_turntable.png | wc -l) == 9 ]]

# A texture goes in through build and through convert alike.
convert project/1/texture_00.png -fill magenta -draw 'rectangle 100,100 120,120' PNG32:project/1/texture_00.png
celkit build project -o painted.bin
celkit check painted.bin
celkit convert project/1/texture_00.png converted.bin --base arena.bin#1
cmp converted.bin painted.bin
celkit convert painted.bin#1 back.png --texture 0
expect 0 FF00FF convert back.png -format '%[hex:p{110,110}]' info:
expect 1 "never writes over" celkit convert project/1/texture_00.png arena.bin --base arena.bin#1
expect 2 "--texture" celkit convert arena.bin#1 x.png
expect 1 "only 3 textures" celkit convert arena.bin#1 texture_03.png
expect 1 "--base" celkit convert project/1/scene.glb x.db
cmp arena.bin "$CELKIT_BUILD/demo/arena.bin"

# A model that this version exported and Blender 3.4 edited must always give the same scene.
saved=$CELKIT_SOURCE/tests/ff9/format1
celkit convert "$saved/scene.glb" saved.db --base "$saved/original.db"
cmp saved.db "$saved/expected.db"

mkdir pictures
celkit convert back.png pictures/floor.tim
expect 0 "depth: 8-bit" celkit info pictures/floor.tim
celkit render pictures/floor.tim -o floor.png
compare -metric AE floor.png back.png null:
celkit extract pictures -o tims
picture=$(find tims -name picture.png)
convert "$picture" -flop PNG24:"$picture"
celkit build tims -o flopped
celkit convert flopped/floor.tim floor.png
compare -metric AE floor.png "$picture" null:
