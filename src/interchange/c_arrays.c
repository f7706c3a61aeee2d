#include "interchange/c_arrays.h"

#include "base/parse.h"

enum {
    BYTES_PER_LINE = 16
};

void cel_put_c_array(cel_writer *text, const char *stem, const char *suffix, cel_bytes content) {
    cel_put_format(text, "\n__attribute__((aligned(4), unused)) static const unsigned char %s",
                   cel_is_letter(*stem) ? "" : "art_");
    for (const char *c = stem; *c; c++)
        cel_put(text, cel_is_letter(*c) || cel_is_digit(*c) ? c : "_", 1);
    cel_put_format(text, "_%s[%zu] = {", suffix, content.size);
    for (size_t i = 0; i < content.size; i++) {
        static const char digits[] = "0123456789ABCDEF";
        char item[] = {' ', '0', 'x', digits[content.data[i] >> 4], digits[content.data[i] & 15],
                       ','};
        if (i % BYTES_PER_LINE == 0)
            cel_put_text(text, "\n   ");
        cel_put(text, item, sizeof item);
    }
    cel_put_text(text, "\n};\n");
}
