# shellcheck shell=bash
# Puts the fixtures into the current folder.

# noise SIZE MASK: the odd bytes keep only the bits of MASK.
noise() {
    local state=$1 at text='' byte
    for ((at = 0; at < $1; at++)); do
        state=$(((state * 1103515245 + 12345) & 0x7FFFFFFF))
        printf -v byte '\\x%02x' $((state >> 16 & (at % 2 ? $2 : 255)))
        text+=$byte
    done
    printf '%b' "$text"
}

cp "$CELKIT_SOURCE"/tests/nitrogfx/fixtures/* .
noise 512 127 >colors.gbapal
noise 1024 255 | tee noise.1bpp noise.4bpp noise.8bpp >noise.nbfc
{
    printf '\x10\0\0\0\x10\4\0\0\x10\0\0\0\x0c\x10\2\2'
    noise 1040 255
} >font.NFGR
: >blank.png
