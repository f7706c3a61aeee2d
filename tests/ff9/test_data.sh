#!/usr/bin/env bash
# The reference discs and TIMs.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
need_data
need_program convert

gunzip -c "$CELKIT_DATA/ff9/disc.bin.gz" >disc.bin
gunzip -c "$CELKIT_DATA/ff9/disc.iso.gz" >disc.iso
for disc in disc.bin disc.iso "$CELKIT_DATA/ff9/FF9.IMG"; do
    celkit check "$disc"
    expect 0 "6 scenes" celkit extract "$disc" -o project
    celkit build project -o same --reencode
    cmp same "$disc"
    celkit convert "$disc#4" 4.glb
    celkit convert 4.glb 4.db
    cmp 4.db "$CELKIT_DATA/ff9/s4_groups.db"
    rm -r project same
done

celkit extract disc.iso -o cooked
celkit build cooked -o cooked.cue
expect 0 MODE1/2048 cat cooked.cue
celkit check cooked.cue

# --reencode leaves even an invalid scene as it is.
celkit extract "$CELKIT_DATA/ff9/hw_written" -o project
celkit build project -o same --reencode
diff -r same "$CELKIT_DATA/ff9/hw_written"

expect 0 "invalid: object 0" celkit info "$CELKIT_DATA/ff9/hw_written/too_many_vertices.0c"
expect 0 "0 damaged, 3 notes" celkit check "$CELKIT_DATA"/tim/*.tim
count=0
for tim in "$CELKIT_DATA"/tim/*.tim; do
    celkit convert "$tim" picture.png
    celkit convert picture.png back.tim
    cmp back.tim "$tim"
    convert picture.png PNG32:resaved.png
    celkit convert resaved.png back.tim --base "$tim"
    cmp back.tim "$tim"
    count=$((count + 1))
done
[[ $count == 22 ]]
