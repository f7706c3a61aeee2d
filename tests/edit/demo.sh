# shellcheck shell=bash disable=SC2034,SC2120
# Extracts the demo ROM into "clean". A test edits a copy, "work".
# shellcheck source=tests/edit/pictures.sh
source "$CELKIT_SOURCE/tests/edit/pictures.sh"

cp "$CELKIT_BUILD/demo/demo.nds" game.nds
celkit extract game.nds -o clean >/dev/null
menu=ui/menu hero=sprites/hero title=screens/title/000

fresh() {
    rm -rf work
    cp -r clean work
}

# Builds the edits, and extracts the result into the folder "after".
rebuild() {
    celkit build work -o new.nds "$@" >/dev/null
    rm -rf after
    celkit extract new.nds -o after >/dev/null
}

draw() { convert "$1" +antialias -fill "$2" -draw "$3" "PNG32:$1"; }
