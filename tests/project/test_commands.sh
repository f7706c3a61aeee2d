#!/bin/bash
# extract and build from the command line, on a project folder of format 1 that must never change.
source "$CELKIT_SOURCE/tests/support/test.sh"
cp -r "$CELKIT_SOURCE/tests/project/format1/." .

for round in 1 2; do
    expect 0 "changed 5 members" celkit build project -o new.nds -j "$round"
    cmp new.nds expected.nds
    expect 0 "Kept 5 edited files" celkit extract game.nds -o project
done

celkit extract game.nds -o one -j 1
celkit extract game.nds -o many -j 4
diff -r one many

expect 1 "not the source" celkit build project -o other.nds --base new.nds
expect 2 "nearest" celkit build project -o other.nds --colors neerest
expect 1 "cannot read" celkit extract absent.nds -o absent
[[ ! -e other.nds && ! -e absent ]]

mkdir empty
expect 0 "no graphics" celkit extract empty -o nothing
printf 'RECN\xFF\xFE\x00\x01\x40\x00\x00\x00\x10\x00\x01\x00KBEC' >empty/cut.ncer
expect 0 "cut.ncer: byte" celkit extract empty -o nothing
expect 1 "1 damaged member" celkit extract empty -o nothing --strict

# A real write error: files may not grow past 1 KiB.
(
    trap '' XFSZ
    ulimit -f 1
    expect 1 "cannot write" celkit build project -o small.nds
)
[[ -z $(find . -name 'small.nds*') ]]
