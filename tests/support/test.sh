# shellcheck shell=bash
# Sourced by every test script. Leaves it in an empty folder that is removed on exit.
set -euo pipefail
: "${CELKIT:?run the tests through ctest}" "${CELKIT_SOURCE:?}" "${CELKIT_DATA:?}"

scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$scratch"

# A sanitizer's report must not pass for the program's own exit status 1.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 TSAN_OPTIONS=exitcode=99

celkit() { "$CELKIT" "$@"; }

fail() {
    echo "failed: $*" >&2
    exit 1
}

skip() {
    echo "skipped: $*"
    exit 77
}

need_data() { [[ -d $CELKIT_DATA ]] || skip "no reference data"; }

# CI installs everything, so there a missing tool is a failure.
missing() {
    [[ -z ${CI:-} ]] || fail "$1 is not installed"
    skip "$1 is not installed"
}

need_program() { command -v "$1" >/dev/null || missing "$1"; }

# An npm package that package.json lists.
need_package() { [[ -d $CELKIT_SOURCE/node_modules/$1 ]] || missing "$1"; }

# expect STATUS WORDS COMMAND...: the command exits with STATUS and prints WORDS.
expect() {
    local wanted=$1 words=$2 status=0 output
    shift 2
    output=$("$@" 2>&1) || status=$?
    [[ $status == "$wanted" ]] || fail "$* exited with $status, not $wanted: $output"
    [[ $output == *"$words"* ]] || fail "$* did not say '$words': $output"
}
