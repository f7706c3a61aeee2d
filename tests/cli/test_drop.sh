#!/usr/bin/env bash
# A file without a command, as when it is dropped on the program, is extracted beside itself.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"

mkdir 'my games'
cp "$CELKIT_BUILD/demo/demo.nds" 'my games/game v1.2.nds'
expect 0 'my games/game v1.2/index.html' celkit 'my games/game v1.2.nds'
celkit build 'my games/game v1.2' -o same.nds
cmp same.nds "$CELKIT_BUILD/demo/demo.nds"
expect 1 'this is a project already' celkit 'my games/game v1.2'

# A second drop finds the same project, and keeps its edits.
echo >>'my games/game v1.2/sprites/hero/cell_000.png'
expect 0 'Kept 1 edited file' celkit "$PWD/my games/game v1.2.nds"

# Neither another source's project nor a folder of the user's is taken over.
cp same.nds 'my games/game v1.2.srl'
mkdir 'my games/game v1.2-celkit'
expect 0 'game v1.2-celkit-2/index.html' celkit 'my games/game v1.2.srl'
rmdir 'my games/game v1.2-celkit'

cp -r "$CELKIT_BUILD/demo/files" loose.files
cp same.nds bare
cp same.nds .nds
cp same.nds 'wait... .nds'
echo text >notes.txt
expect 1 notes.txt celkit notes.txt loose.files/ bare .nds 'wait... .nds'
ls {loose.files-celkit,bare-celkit,./-celkit,wait}/index.html
[[ ! -e notes ]]

echo '{' >wait/celkit.json
expect 1 'wait/celkit.json' celkit 'wait... .nds'

expect 2 "'celkit extract same.nds -o DIR'" celkit same.nds -o folder
expect 2 'neither a command nor a file' celkit absent.nds
touch extract help
expect 2 'extract needs' celkit extract
expect 0 'usage: celkit COMMAND' celkit help
