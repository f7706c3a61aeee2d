#!/usr/bin/env bash
# Every command gives the same files and messages in the emulator (the arguments) as natively.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
need_program convert

emulator=("$@")
demo=${CELKIT_NATIVE:?}/demo
ported() { "${emulator[@]}" "$CELKIT" "$@"; }

paint() { convert "$1" -fill "$2" -draw "rectangle $3" -strip "PNG32:$1"; }

ds_game() {
    mkdir 'ゲーム' 'jeux préférés'
    cp "$demo/demo.nds" 'ゲーム/ドラゴン 🐉.nds'
    "$@" extract 'ゲーム/ドラゴン 🐉.nds' -o 'jeux préférés/déjà'
    "$@" build 'jeux préférés/déjà' -o 'そのまま.nds' --reencode
    cmp 'そのまま.nds' "$demo/demo.nds"
    local picture='jeux préférés/déjà/sprites/hero/cell_000.png'
    convert "$picture" -flop -strip "PNG32:$picture"
    "$@" build 'jeux préférés/déjà' -o 'modifié/編集.nds'
    if cmp -s 'modifié/編集.nds' "$demo/demo.nds"; then fail "the edit is not in the ROM"; fi
    "$@" extract 'ゲーム/ドラゴン 🐉.nds' -o 'jeux préférés/déjà'
    "$@" check 'modifié/編集.nds'
    "$@" info 'modifié/編集.nds' --json
    "$@" 'modifié/編集.nds'
    cp "$CELKIT_SOURCE/examples/meadow.json" "$demo/demo.nds" 'ゲーム/'
    "$@" play 'ゲーム/meadow.json' -o meadow.png --trace trace.txt
}

battle_scenes() {
    mkdir 'ディスク'
    cp "$demo"/arena.{bin,cue} 'ディスク/'
    "$@" extract 'ディスク/arena.cue' -o 'arène' --obj
    paint 'arène/1/texture_00.png' magenta '100,100 120,120'
    "$@" build 'arène' -o '闘技場.cue'
    if cmp -s '闘技場.bin' "$demo/arena.bin"; then fail "the edit is not on the disc"; fi
    "$@" check '闘技場.cue'
    "$@" convert 'arène/1/scene.glb' imported.bin --base '闘技場.bin#1'
    "$@" render '闘技場.bin#1' -o turn.gif --turntable --frames 4 --size 96x64
}

loose_files() {
    cp -r "$demo/files" 'ばらばら'
    mv 'ばらばら/hero.ncer' 'ばらばら/héros.ncer'
    "$@" extract 'ばらばら' -o project
    "$@" build project -o 'copié/' --reencode
    diff -r 'ばらばら' 'copié'
    "$@" render 'ばらばら/slime.ncer' --sequence 0 --animation 'ばらばら/slime.nanr' -o slime.gif
    "$@" convert 'ばらばら/slime.nanr' slime.json
    "$@" convert slime.json slime.nanr
    "$@" make "$CELKIT_SOURCE/demo/art/title.png" -o '題名'
    for format in lz10 lz11 huffman4 huffman8 rle; do
        "$@" compress 'ばらばら/title.ncgr' --format $format -o $format
        "$@" decompress $format -o $format
        cmp $format 'ばらばら/title.ncgr'
    done
    "$@" compress 'ばらばら/title.ncgr' --format lz11 --best -o best
}

nitrogfx() {
    # shellcheck source=nitrogfx/fixtures.sh
    source "$CELKIT_SOURCE/tests/nitrogfx/fixtures.sh"
    "$@" nitrogfx --batch - <jobs.txt
    "$@" nitrogfx noise.4bpp 'étoile 星.png' -palette colors.gbapal
    "$@" nitrogfx 'étoile 星.png' '星.NCGR' -version101
}

real_games() {
    local game
    for game in homebrew-roms/packed-by-ndspy.nds mario-kart cod-waw; do
        "$@" extract "$CELKIT_DATA/games/$game" -o "${game#*/}"
    done
    "$@" build packed-by-ndspy.nds -o rebuilt.nds --reencode
    tar xf "$CELKIT_DATA/nitrogfx/pokeplatinum.tar.xz"
    cd build
    "$@" nitrogfx --batch jobs.txt
    sha1sum --quiet -c expected.sha1
}

# compare JOB: runs it both ways.
compare() {
    mkdir -p {native,ported}/"$1"
    (cd "native/$1" && "$1" "$CELKIT_NATIVE/celkit") >"native/$1.txt"
    (cd "ported/$1" && "$1" ported) >"ported/$1.txt"
    diff -r native ported
    rm -r native ported
}

compare ds_game
compare battle_scenes
compare loose_files
compare nitrogfx
[[ ! -d $CELKIT_DATA ]] || compare real_games
