#!/usr/bin/env bash
# Order, failures and syntax of --batch.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"

batch() { celkit nitrogfx --batch - -j 4; }

mkdir 'a folder'
ln -s 'a folder' link
head -c 200000 "$CELKIT" >slow.bin
echo quick >quick.bin

# Each line would overtake the slow one before it, were it not held back.
printf '\xef\xbb\xbf# A comment\r\n\r\n' >jobs.txt
cat >>jobs.txt <<END
slow.bin "a folder/x.lz"
./link/x.lz first.bin   # reads it under another name
quick.bin '$PWD/a folder'/x.lz
link/../link/x.lz second.bin
first.bin y.lz
quick.bin y.lz
y.lz third.bin
END
batch <jobs.txt
cmp first.bin slow.bin
cmp second.bin quick.bin
cmp third.bin quick.bin

# An unchanged output still counts as rebuilt.
touch -d 2001-01-01 third.bin
echo 'y.lz third.bin' | batch
[[ ! third.bin -ot quick.bin ]] || fail "the output kept its old time"

cp y.lz stale.lz
cp y.lz stale.rl
cat >jobs.txt <<'END'
absent.bin stale.lz
stale.lz skipped.bin
skipped.bin skipped.rl
quick.bin done.lz
quick.bin stale.rl.lz -nopda
stale.rl.lz skipped2.bin
"quick.bin
END
expect 1 "6 of 7 lines failed" celkit nitrogfx --batch jobs.txt
celkit nitrogfx --batch jobs.txt 2>messages || true
for words in "jobs.txt: line 1: absent.bin: cannot read" "line 2: not run, as it needs the output of line 1" \
    "line 3: not run" "line 5: unknown flag -nopda" "line 6: not run" "line 7: the quote"; do
    expect 0 "$words" cat messages
done
[[ -e done.lz && ! -e skipped.bin ]] || fail "the wrong lines ran"

expect 1 "line 3: absent.bin" batch < <(printf 'quick.bin a.lz\ra.lz a.bin\r\nabsent.bin b.lz')
cmp a.bin quick.bin
expect 1 "1000000 lines" batch < <(yes 'a b.lz' | head -n 1000001)
expect 1 "64 MiB" batch < <(head -c 70000000 /dev/zero)
expect 0 "line 1: a.json: -x has no effect" batch < <(echo '{"cells": []}' >a.json && echo a.json a.NCER -x)

batch </dev/null
expect 1 "UTF-8" batch < <(printf 'a\0b\0')
expect 2 "either INPUT OUTPUT" celkit nitrogfx --batch jobs.txt extra
expect 2 "did you mean --batch" celkit nitrogfx --bach jobs.txt
