#include "base/parse.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool cel_parse_numbers(const char *text, char separator, size_t count, int low, int high,
                       int *numbers) {
    for (size_t i = 0; i < count; i++) {
        char *end;
        long long number = strtoll(text, &end, 10);
        if (end == text || number < low || number > high ||
            *end != (i + 1 < count ? separator : '\0'))
            return false;
        numbers[i] = (int)number;
        text = end + 1;
    }
    return true;
}

bool cel_parse_color(const char *text, cel_rgba *color) {
    if (strspn(text, "0123456789abcdefABCDEF") != 6 || text[6])
        return false;
    unsigned long rgb = strtoul(text, NULL, 16);
    *color = (cel_rgba){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    return true;
}

int cel_parse_choice(const char *word, const char *choices) {
    for (int position = 0; *choices; position++) {
        size_t length = strcspn(choices, "|");
        if (strncasecmp(choices, word, length) == 0 && !word[length])
            return position;
        choices += length + (choices[length] == '|');
    }
    return -1;
}
