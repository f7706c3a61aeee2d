#!/usr/bin/env bash
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
need_program pngcheck
need_program gifsicle

mkdir stage
cp "$CELKIT_SOURCE/examples/meadow.json" "$CELKIT_BUILD/demo/demo.nds" stage/
celkit play stage/meadow.json -o meadow.png --trace trace.txt 2>warnings.txt
[[ ! -s warnings.txt ]] || fail "the example would go wrong on a console: $(cat warnings.txt)"
expect 0 256x384 pngcheck meadow.png
expect 0 "party[1]: slot 1, main engine, at (22, 162)" cat trace.txt
celkit play stage/meadow.json -o meadow.GIF
expect 0 "logical screen 256x384" gifsicle --info meadow.GIF

# As an editor on Windows saves it, and with absolute paths.
{ printf '\xEF\xBB\xBF' && sed "s|\"demo.nds|\"$PWD/stage/demo.nds|; s/$/\r/" stage/meadow.json; } >saved.json
celkit play saved.json -o saved.png
cmp meadow.png saved.png

expect 2 ".png, .apng or .gif" celkit play stage/meadow.json -o out.bmp
expect 2 "over the stage" celkit play saved.json -o out.png --trace ./saved.json
expect 1 "none.json" celkit play none.json -o out.png
sed 's/hero.ncer/hera.ncer/' stage/meadow.json >stage/wrong.json
expect 1 "hera.ncer" celkit play stage/wrong.json -o out.png
sed 's/"roar"/"purr"/' stage/meadow.json >stage/wrong.json
expect 1 'wrong.json: commands[6]: "dragon" in frame 130' celkit play stage/wrong.json -o out.png --trace out.txt
[[ ! -e out.png && ! -e out.txt ]] || fail "a failed run left output"
