#!/usr/bin/env bash
# Follows each guide: runs its sh blocks, saves the blocks that it says to save, and looks for each
# line of a text block in what the commands before it printed.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
need_program convert
need_program xdelta3

as_script() {
    awk '
    /^Save this as `/ { split($0, words, "`"); file = words[2] }
    /^```/ && closing { print closing; closing = file = ""; next }
    /^```/ {
        if (file) { print "cat >" file " <<\\END"; closing = "END" }
        else if ($0 == "```text") { print "printed <<\\END"; closing = "END" }
        else { print "{"; closing = "} >\"$scratch/printed\" 2>&1" }
        next
    }
    closing' "$1"
}

printed() {
    while read -r line; do
        grep -qF -- "$line" "$scratch/printed" || fail "'$line' is not in: $(<"$scratch/printed")"
    done
}

cc() { "$CELKIT_CC" ${CELKIT_SANITIZE:+"-fsanitize=$CELKIT_SANITIZE"} "$@"; }

mkdir build
ln -s "$CELKIT" "$CELKIT_BUILD"/{demo,libcelkit.so*} build/
ln -s "$CELKIT_SOURCE"/{demo,include} .
unset -f celkit
for guide in "$CELKIT_SOURCE"/docs/guides/*.md; do
    echo "$guide"
    as_script "$guide" >script
    grep -q '^printed' script || fail "$guide shows no output to check"
    (
        trap 'echo "failed: $BASH_COMMAND: $(<"$scratch/printed")" >&3' ERR
        # shellcheck source=/dev/null
        source ./script
    ) 3>&2
done
