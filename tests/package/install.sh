#!/usr/bin/env bash
# Installs the last commit from a clone, a .deb and a tarball, and uses each as an outsider would.
# shellcheck source=support/test.sh
source "$CELKIT_SOURCE/tests/support/test.sh"
for program in git pkg-config g++ dpkg-deb man zsh fish; do need_program "$program"; done

consumer=$CELKIT_SOURCE/tests/package/consumer
art=("$CELKIT_BUILD"/demo/files/slime.{ncer,ncgr,nclr})
rom=$CELKIT_DATA/games/homebrew-roms/packed-by-ndspy.nds
[[ -f $rom ]] || rom=$CELKIT_BUILD/demo/demo.nds
celkit render "${art[0]}" --tiles "${art[1]}" --palette "${art[2]}" --cell 0 -o expected.png

build() { cmake -S "$1" -B "$2" "${@:3}" >/dev/null && cmake --build "$2" -j "$(nproc)" >/dev/null; }

draws() {
    rm -f drawn.png
    "$1" "${art[@]}" drawn.png
    cmp drawn.png expected.png
}

git clone -q "file://$CELKIT_SOURCE" clone
build clone clone/build
cmake --install clone/build --prefix "$PWD/from-clone" >/dev/null
cpack --config clone/build/CPackConfig.cmake -B packages >/dev/null
dpkg-deb -x packages/celkit_*.deb from-deb
dpkg-deb -f packages/celkit_*.deb Depends | grep -q libpng
mkdir from-tarball
tar -xf packages/celkit-*.tar.gz -C from-tarball --strip-components 1
rm -rf clone

for prefix in "$PWD"/{from-clone,from-deb/usr,from-tarball}; do
    rm -rf project found
    "$prefix/bin/celkit" extract "$rom" -o project
    grep -q 'id="project">{' project/index.html
    "$prefix/bin/celkit" build project -o rebuilt.nds --reencode
    cmp rebuilt.nds "$rom"

    build "$consumer" found "-DCMAKE_PREFIX_PATH=$prefix"
    for kind in celkit shared static; do draws "found/draw_cell_$kind"; done

    PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name celkit.pc)")
    export PKG_CONFIG_PATH
    read -r -a flags < <(pkg-config --cflags --libs celkit)
    g++ -x c++ -Wall -Wpedantic -Werror "$consumer/draw_cell.c" "${flags[@]}" -o as_cpp
    LD_LIBRARY_PATH=$PKG_CONFIG_PATH/.. draws ./as_cpp
    read -r -a flags < <(pkg-config --static --cflags --libs celkit)
    cc -static "$consumer/draw_cell.c" "${flags[@]}" -o as_c
    draws ./as_c
done

for header in from-clone/include/celkit/*.h; do
    printf '#include <celkit/%s>\nint alone;\n' "${header##*/}" >alone.c
    cc -std=c11 -Wall -Wpedantic -Werror -fsyntax-only -I from-clone/include alone.c
    g++ -std=c++11 -Wall -Wpedantic -Werror -fsyntax-only -I from-clone/include -x c++ alone.c
done

# Both libraries export exactly what celkit.h declares, but for the DS's port, and C++ links to it.
gcc -fsyntax-only -aux-info prototypes -I from-clone/include from-clone/include/celkit/celkit.h
grep -oP 'celkit/.*\*/ extern [^(]*\b\Kcel_\w+' prototypes | grep -vx cel_port_arm9 | sort >declared
{
    echo '#include <celkit/celkit.h>'
    sed 's/.*/auto *address_of_& = \&&;/' declared
    echo 'int main() {}'
} | g++ -x c++ - -I from-clone/include -L from-clone/lib* -lcelkit -o all_functions
nm -g --defined-only from-clone/lib*/libcelkit.a | awk 'NF == 3 { print $3 }' | sort | diff declared -
nm -D --defined-only from-clone/lib*/libcelkit.so | awk '{ print $3 }' | sort | diff declared -

expect 0 'celkit extract' man --warnings -l from-clone/share/man/man1/celkit.1
[[ -z $(man --warnings -l from-clone/share/man/man1/celkit.1 2>&1 >/dev/null) ]]
zsh -n from-clone/share/zsh/vendor-completions/_celkit
expect 0 --strict fish -c 'source from-clone/share/fish/*/celkit.fish; complete -C "celkit extract --st"'
# shellcheck source=/dev/null
source from-clone/share/bash-completion/completions/celkit.bash
COMP_WORDS=(celkit compress --format lz) COMP_CWORD=3
_celkit
[[ ${COMPREPLY[*]} == 'lz10 lz11' ]] || fail "bash offered ${COMPREPLY[*]}"

build "$consumer" fetched "-DCELKIT_GIT_URL=file://$CELKIT_SOURCE" \
    "-DCELKIT_GIT_TAG=$(git -C "$CELKIT_SOURCE" rev-parse HEAD)"
for kind in celkit shared static; do draws "fetched/draw_cell_$kind"; done
