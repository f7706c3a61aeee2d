#!/usr/bin/env bash
# Every conversion on our own fixtures. expected.sha1 lists what the real nitrogfx makes of them,
# with pictures as RGBA; with NITROGFX set, that is checked too.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
need_program convert

one_by_one() { xargs -L 1 "$@" <jobs.txt; }

check() (
    cd "$(mktemp -d -p .)"
    # shellcheck source=nitrogfx/fixtures.sh
    source "$CELKIT_SOURCE/tests/nitrogfx/fixtures.sh"
    "$@" >advice.txt
    for picture in *.png; do
        [[ ! -s $picture ]] || convert "$picture" -depth 8 "rgba:$picture.rgba"
    done
    sha1sum --quiet -c expected.sha1
)

ln -s "$CELKIT" nitrogfx
check one_by_one "$PWD/nitrogfx"
check celkit nitrogfx --batch jobs.txt -j 4
[[ -z ${NITROGFX:-} ]] || check one_by_one "$NITROGFX"

# Inputs that are large enough to be mapped.
seq 400000 >large.4bpp
truncate -s $((32 * 32 * 2400)) large.4bpp
celkit nitrogfx large.4bpp large.png -width 32 -mwidth 2 -mheight 3
celkit nitrogfx large.png back.4bpp -mwidth 2 -mheight 3
cmp large.4bpp back.4bpp
celkit nitrogfx large.4bpp large.lz
celkit nitrogfx large.lz back.bin
cmp large.4bpp back.bin
