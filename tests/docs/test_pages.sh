#!/usr/bin/env bash
# The command reference is current, and the manual's links lead somewhere and reach every page.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
cd "$CELKIT_SOURCE"

"$CELKIT_BUILD/packaging/describe" markdown | diff docs/commands.md - || fail "run make docs"

for page in README.md docs/*.md docs/guides/*.md; do
    while read -r link; do
        [[ -e $(dirname "$page")/$link ]] || fail "$page links to $link, which does not exist"
    done < <(grep -oP '\]\(\K(?!https?:)[^)#]+' "$page")
    [[ $page == README.md ]] || grep -qF "($page)" README.md || fail "the README lacks $page"
done

awk '/^```/ && shown { exit } shown; /^```c/ { shown = 1 }' docs/api.md |
    diff - tests/package/consumer/draw_cell.c || fail "docs/api.md shows another program"

for header in include/celkit/*.h; do
    grep -qF "\`${header##*/}\`" docs/api.md || fail "docs/api.md lacks $header"
done
grep -oP 'define \KCEL_LIMIT_\w+' include/celkit/limits.h | while read -r limit; do
    grep -qF "\`$limit\`" docs/limits.md || fail "docs/limits.md lacks $limit"
done
