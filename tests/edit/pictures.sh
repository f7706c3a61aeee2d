# shellcheck shell=bash
# Looks at pictures with ImageMagick, which shares no code with celkit.
need_program convert

# What shows, without transparent margins.
pixels() {
    convert "$1" -background '#123457' -alpha remove -bordercolor '#123457' -border 1 -trim +repage \
        -depth 8 ppm:- 2>/dev/null
}

same_picture() { cmp <(pixels "$1") <(pixels "$2"); }
color_at() { convert "$1" -format "%[pixel:p{$2}]" info:; }
