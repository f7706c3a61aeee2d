#include "pairing/name.h"

#include "base/parse.h"

static const struct {
    const char *word;
    cel_layer_hint hint;
} kind_words[] = {
    {"o", CEL_HINT_SPRITE},     {"obj", CEL_HINT_SPRITE},    {"oam", CEL_HINT_SPRITE},
    {"spr", CEL_HINT_SPRITE},   {"sprite", CEL_HINT_SPRITE}, {"sprites", CEL_HINT_SPRITE},
    {"b", CEL_HINT_BACKGROUND}, {"bg", CEL_HINT_BACKGROUND}, {"bgd", CEL_HINT_BACKGROUND},
    {"ncer", CEL_HINT_NONE},    {"nce", CEL_HINT_NONE},      {"cell", CEL_HINT_NONE},
    {"ncgr", CEL_HINT_NONE},    {"ncg", CEL_HINT_NONE},      {"ncbr", CEL_HINT_NONE},
    {"chr", CEL_HINT_NONE},     {"tiles", CEL_HINT_NONE},    {"nclr", CEL_HINT_NONE},
    {"ncl", CEL_HINT_NONE},     {"pal", CEL_HINT_NONE},      {"plt", CEL_HINT_NONE},
    {"pltt", CEL_HINT_NONE},    {"palette", CEL_HINT_NONE},  {"nanr", CEL_HINT_NONE},
    {"anm", CEL_HINT_NONE},     {"anim", CEL_HINT_NONE},     {"nscr", CEL_HINT_NONE},
    {"nsc", CEL_HINT_NONE},     {"scr", CEL_HINT_NONE},      {"nmcr", CEL_HINT_NONE},
    {"nmar", CEL_HINT_NONE},    {"lz", CEL_HINT_NONE},
};

/* Takes the last word off the stem again if it only tells the kind. */
static void drop_kind_word(cel_stem *stem, size_t start) {
    size_t length = stem->length - start;
    for (size_t i = 0; start > 0 && i < CEL_COUNT_OF(kind_words); i++) {
        if (strlen(kind_words[i].word) != length ||
            memcmp(kind_words[i].word, stem->text + start, length) != 0)
            continue;
        if (kind_words[i].hint != CEL_HINT_NONE)
            stem->hint = kind_words[i].hint;
        memset(stem->text + start, 0, length);
        stem->length = (uint8_t)start;
        return;
    }
}

cel_stem cel_stem_of(const char *name) {
    cel_stem stem = {};
    size_t word_start = 0;
    /* A dot in front of a digit is part of the name, as in "v1.2" or "data.003.bin". */
    for (; name && *name && (*name != '.' || cel_is_digit(name[1])); name++) {
        if (strchr("_-. ", *name)) {
            drop_kind_word(&stem, word_start);
            word_start = stem.length;
        } else if (stem.length < CEL_STEM_SIZE - 1) {
            bool upper = *name >= 'A' && *name <= 'Z';
            if (cel_is_digit(*name))
                stem.digits = stem.digits * 11 + (uint64_t)(*name - '0' + 1);
            stem.text[stem.length++] = (char)(upper ? *name - 'A' + 'a' : *name);
        }
    }
    drop_kind_word(&stem, word_start);
    return stem;
}

bool cel_stem_number(const cel_stem *stem, size_t *prefix_length, uint32_t *number) {
    enum {
        MOST_DIGITS = 6
    };
    size_t start = stem->length;
    while (start > 0 && stem->length - start < MOST_DIGITS && cel_is_digit(stem->text[start - 1]))
        start--;
    *number = 0;
    for (size_t i = start; i < stem->length; i++)
        *number = *number * 10 + (uint32_t)(stem->text[i] - '0');
    *prefix_length = start;
    return start < stem->length;
}

void cel_stem_matcher_init(cel_stem_matcher *matcher, const cel_stem *stem) {
    matcher->stem = stem;
    if (stem->length == 0)
        return;
    memset(matcher->places, 0, sizeof matcher->places);
    for (size_t i = 0; i < stem->length; i++)
        matcher->places[(uint8_t)stem->text[i]] |= (uint64_t)1 << i;
}

/* The longest common subsequence, a whole row of its table in one word. */
static int letters_in_common(const cel_stem_matcher *matcher, const cel_stem *other) {
    uint64_t row = ~(uint64_t)0;
    for (size_t i = 0; i < other->length; i++) {
        uint64_t matched = row & matcher->places[(uint8_t)other->text[i]];
        row = (row + matched) | (row - matched);
    }
    return __builtin_popcountll(~row);
}

float cel_stem_likeness(const cel_stem_matcher *matcher, const cel_stem *other) {
    const cel_stem *stem = matcher->stem;
    if (stem->length == 0 || other->length == 0)
        return 0;
    int prefix = 0, shorter = CEL_MIN(stem->length, other->length);
    while (prefix < shorter && stem->text[prefix] == other->text[prefix])
        prefix++;
    /* Names grow at their end, so a shared start counts apart from shared letters. */
    float common = (float)(2 * letters_in_common(matcher, other));
    float both = (float)(stem->length + other->length);
    float chance = 0.35f;
    float letters = CEL_MAX(common / both - chance, 0) / (1 - chance);
    if (prefix == stem->length && prefix == other->length)
        return 1;
    return 0.55f * letters + 0.2f * (float)(2 * prefix) / both + (prefix == shorter ? 0.1f : 0);
}
