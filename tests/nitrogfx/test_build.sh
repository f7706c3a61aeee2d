#!/usr/bin/env bash
# A real decompilation's graphics build, as a batch and as single runs.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
need_data
need_program cc

tar xf "$CELKIT_DATA/nitrogfx/pokeplatinum.tar.xz"
cd build

celkit nitrogfx --batch jobs.txt 2>messages
[[ ! -s messages ]] || fail "$(head messages)"
sha1sum --quiet -c expected.sha1

find res -type f -delete
ln -s "$CELKIT" nitrogfx
# Starting a sanitized program takes so long that a sample has to do.
if [[ -n $CELKIT_SANITIZE ]]; then
    awk 'NR % 20 == 0 || /-embed/' jobs.txt | xargs -L 1 -P 2 ./nitrogfx
    sha1sum --quiet --ignore-missing -c expected.sha1
else
    xargs -L 1 -P 2 ./nitrogfx <jobs.txt
    sha1sum --quiet -c expected.sha1
fi

grep -e -embed jobs.txt | while read -r _ output _ symbol; do
    cc -include stdio.h -Du8='unsigned char' -include "$output.h" -o embedded -x c - \
        <<<"int main(void) { return fwrite($symbol, sizeof $symbol, 1, stdout) != 1; }"
    ./embedded | cmp - "$output"
done
