#!/usr/bin/env bash
# Models that Blender imported, edited and saved with its default settings.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
need_program blender
need_program convert

disc=$CELKIT_BUILD/demo/arena.bin
celkit convert "$disc#1" arena.glb
celkit convert arena.glb arena.db
celkit extract "$disc" -o project
jobs=(lift project/1/scene.glb project/1/scene.glb)
for edit in none merge cube paint replace frame; do jobs+=("$edit" arena.glb "$edit.glb"); done
scenes=()
if [[ -d $CELKIT_DATA ]]; then scenes=(s2_layers s3_large s4_groups); fi
for name in "${scenes[@]}"; do
    celkit convert "$CELKIT_DATA/ff9/$name.db" "$name.glb"
    jobs+=(none "$name.glb" "$name.glb")
done
blender -b --factory-startup --python-exit-code 1 -P "$CELKIT_SOURCE/tests/gltf/blender.py" -- "${jobs[@]}" >log 2>&1 ||
    fail "$(tail log)"

for name in "${scenes[@]}"; do
    celkit convert "$name.glb" back.db
    cmp back.db "$CELKIT_DATA/ff9/$name.db"
done
for edit in none merge frame; do
    celkit convert "$edit.glb" back.db
    cmp back.db arena.db
done

# A painted pixel is one index and one palette entry.
celkit convert paint.glb back.db --base arena.db
[[ $(cmp -l back.db arena.db | wc -l) == [23] ]]

# The walls turn magenta, and the flip-book of the flames stays.
celkit convert replace.glb back.db --base arena.db
celkit convert back.db new.png --texture 0
celkit convert arena.db old.png --texture 0
expect 0 FF00FF convert new.png -format '%[hex:p{10,10}]' info:
compare -metric AE 'new.png[160x48+0+160]' 'old.png[160x48+0+160]' null:

celkit convert cube.glb cube.cue --base "$disc#1"
celkit check cube.cue
expect 0 "quad_count 6, triangle_count 0, tinted_faces 6" celkit info cube.cue#1

# A vertex that rose by 256 units is one byte, and the rest is that sector's checksums.
celkit build project -o lifted.bin
celkit check lifted.bin
cmp -l "$disc" lifted.bin >changes || true
[[ $(awk '{ print int(($1 - 1) / 2352) }' changes | uniq | wc -l) == 1 ]]
[[ $(awk '($1 - 1) % 2352 < 2072' changes | wc -l) == 1 ]]
