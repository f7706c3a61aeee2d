#!/usr/bin/env bash
# What only Windows has: drives, backslashes, long paths, letter case, wildcards and its console.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
need_program convert

demo=${CELKIT_NATIVE:?}/demo
celkit() { wine "$CELKIT" "$@"; }

if x86_64-w64-mingw32-objdump -p "$CELKIT" | grep 'DLL Name' | grep -viE 'kernel32|msvcrt'; then
    fail "celkit.exe needs more than Windows itself has"
fi

mkdir p q
ln -sfn "$PWD/p" "${WINEPREFIX:?}/dosdevices/p:"
ln -sfn "$PWD/q" "$WINEPREFIX/dosdevices/q:"
cp "$demo/demo.nds" p/Game.nds

# extract_and_build SOURCE PROJECT OUTPUT RESULT: three Windows paths, and the output's own.
extract_and_build() {
    celkit extract "$1" -o "$2" >/dev/null
    celkit build "$2" -o "$3" --reencode >/dev/null
    cmp "$4" "$demo/demo.nds"
}

# A project on its source's drive moves with it, to Linux too.
extract_and_build 'P:\Game.nds' "p:\\work\\game\\" 'P:\out\..\new.nds' p/new.nds
grep -q '"../../Game.nds"' p/work/game/celkit.json
"$CELKIT_NATIVE/celkit" build p/work/game -o linux.nds
extract_and_build 'P:\Game.nds' 'Q:\game' 'Q:\new.nds' q/new.nds
grep -q '"P:/Game.nds"' q/game/celkit.json

mkdir -p "$WINEPREFIX/dosdevices/unc/server" share
ln -sfn "$PWD/share" "$WINEPREFIX/dosdevices/unc/server/share"
extract_and_build '\\?\P:\Game.nds' '\\server\share\a\b' '\\server\share\new.nds' share/new.nds

name=$(printf '長い名前%.0s' {1..16})
deep=$name/$name/$name/$name/$name
extract_and_build 'P:\Game.nds' "Q:\\${deep//\//\\}" "Q:/$deep.nds" "q/$deep.nds"

for spelling in 'p:\GAME.NDS' 'P:\Game.nds.' 'P:\work\..\game.nds' "Z:$PWD/p/Game.nds"; do
    expect 1 "never writes over" celkit build 'Q:\game' -o "$spelling"
done
expect 1 "write over the project" celkit build 'Q:\game' -o 'q:\GAME\Celkit.JSON'
cp -r "$demo/files" p/files
expect 1 "folder of its own" celkit extract 'P:\files' -o 'p:\FILES'
expect 1 "not allowed" celkit build 'Q:\game' -o 'Q:\what?.nds'
expect 1 "No such file" celkit info 'Y:\none\game.nds'
celkit compress 'P:\files\hero.ncgr' --format lz10 -o NUL

# A project inside its source is no part of it.
celkit extract 'P:\files' -o 'P:\files\project' >first.txt
celkit extract 'P:\files' -o 'P:\files\project' | cmp - first.txt
celkit build 'P:\files\project' -o 'Q:\files'
diff -r "$demo/files" q/files

# A file that is large enough to be mapped can still be its own output.
head -c 400000 "$demo/arena.bin" | tee large >large.expected
celkit compress large --format lz11 -o large
celkit decompress large -o large
cmp large large.expected
mkdir lone
convert -size 1024x1024 pattern:hexagons PNG8:large.png
for round in 1 2; do celkit convert large.png lone/large.ncgr; done
(($(stat -c %s lone/large.ncgr) > 400000))
celkit extract lone/large.ncgr -o lone-project
for round in 1 2; do celkit build lone-project -o lone/copy.ncgr -j $round; done
cmp lone/copy.ncgr lone/large.ncgr

# The second line waits for the first, although it spells the file in another way.
printf '%s\r\n' 'large.expected Packed.lz' '.\PACKED.lz unpacked.bin' >jobs.txt
celkit nitrogfx --batch jobs.txt -j 2
cmp unpacked.bin large.expected
cp "$CELKIT" NitroGFX.exe
wine NitroGFX.exe 'P:\files\hero.nclr' hero.pal
grep -q JASC-PAL hero.pal

expect 0 "$("$CELKIT_NATIVE/celkit" check p/files/s*.nc?r)" celkit check 'P:\files\S*.NC?R'
expect 1 "P:/files/*.none" celkit check 'P:\files\*.none'

# The console program starts a command line as Explorer does, and prints what the window shows.
in_console() { wine "$CELKIT_BUILD/tests/ports.console.exe" "Z:$CELKIT $1"; }
cp "$demo/demo.nds" 'q/jeu préféré.nds'
in_console '"Q:\jeu préféré.nds"' >window.txt
grep -q 'Q:/jeu préféré/index.html' window.txt
grep -q 'Press Enter' window.txt
grep -q '^waited, then exited with 0' window.txt
expect 0 'waited, then exited with 2' in_console ''
# PowerShell ends a folder's name with a backslash, inside the quotes.
in_console 'build "Q:\jeu préféré\" -o Q:\quoted.nds' | grep '^exited with 0'
cmp q/quoted.nds "$demo/demo.nds"
