#include "gltf/mapping.h"

#include "base/parse.h"
#include "ff9/scene.h"

#include <math.h>
#include <stdio.h>
#include <strings.h>

float cel_gltf_tint_color(unsigned tint) {
    if (tint >= CEL_NEUTRAL_TINT)
        return 1;
    double level = (double)tint / CEL_NEUTRAL_TINT;
    return (float)(level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4));
}

uint8_t cel_gltf_color_tint(double color) {
    if (!(color < 1))
        return CEL_NEUTRAL_TINT;
    double level =
        color <= 0.0031308 ? CEL_MAX(color, 0) * 12.92 : 1.055 * pow(color, 1 / 2.4) - 0.055;
    return (uint8_t)lround(level * CEL_NEUTRAL_TINT);
}

/* Steps of this size make the UVs of a modeller's own second set, from 0 to 1, neutral too. */
constexpr int TINT_STEP = 4;

void cel_gltf_pack_tint(const uint8_t tint[3], float uv[2]) {
    uv[0] = (float)(TINT_STEP * (cel_load16(tint) ^ CEL_NEUTRAL_TINT * 0x101));
    uv[1] = (float)(TINT_STEP * (tint[2] ^ CEL_NEUTRAL_TINT));
}

void cel_gltf_unpack_tint(double u, double v, uint8_t tint[3]) {
    bool sound = u > -1 && u < TINT_STEP * 65536 && v > -1 && v < TINT_STEP * 256;
    cel_store16(tint, (uint32_t)(sound ? lround(u / TINT_STEP) : 0) ^ CEL_NEUTRAL_TINT * 0x101);
    tint[2] = (uint8_t)((sound ? lround(v / TINT_STEP) : 0) ^ CEL_NEUTRAL_TINT);
}

void cel_gltf_object_name(char name[CEL_GLTF_NAME_SIZE], size_t group, size_t object,
                          unsigned layer) {
    if (cel_ff9_layer_name(layer))
        snprintf(name, CEL_GLTF_NAME_SIZE, "group%zu_object%02zu_%s", group, object,
                 cel_ff9_layer_name(layer));
    else
        snprintf(name, CEL_GLTF_NAME_SIZE, "group%zu_object%02zu_layer%u", group, object, layer);
}

void cel_gltf_texture_name(char name[CEL_GLTF_NAME_SIZE], unsigned file_id, size_t page,
                           unsigned look) {
    bool opaque = look == CEL_BLEND_NONE;
    snprintf(name, CEL_GLTF_NAME_SIZE, "scene%u_tex%02zu%s%s", file_id, page, opaque ? "" : "_",
             opaque ? "" : cel_ff9_look_name(look));
}

long cel_gltf_take_number(const char **text, const char *prefix) {
    size_t length = strlen(prefix);
    if (strncasecmp(*text, prefix, length) != 0)
        return -1;
    const char *digits = *text + length;
    size_t count = strspn(digits, "0123456789");
    if (count == 0 || count > 5)
        return -1;
    long number = 0;
    for (*text = digits; count-- > 0; ++*text)
        number = number * 10 + (**text - '0');
    return number;
}

bool cel_gltf_name_ends(const char *text, const char *ending) {
    if (strncasecmp(text, ending, strlen(ending)) != 0)
        return false;
    text += strlen(ending);
    cel_gltf_take_number(&text, ".");
    return *text == '\0' || strcasecmp(text, ".png") == 0;
}

long cel_gltf_named_layer(const char *name) {
    long found = -1;
    for (const char *at = name; *at; at++) {
        if (at > name && cel_is_letter(at[-1]))
            continue;
        for (unsigned layer = 0; layer <= CEL_FF9_LAYER_SKY; layer++) {
            const char *word = cel_ff9_layer_name(layer);
            if (word && strncasecmp(at, word, strlen(word)) == 0 &&
                !cel_is_letter(at[strlen(word)]))
                found = (long)layer;
        }
        /* Only as celkit writes it: a modeller's own "Layer1" must not hide an object. */
        const char *rest = at;
        long number = at > name && at[-1] == '_' && strstr(name, "_object")
                          ? cel_gltf_take_number(&rest, "layer")
                          : -1;
        found = number >= 0 && number <= UINT16_MAX ? number : found;
    }
    return found;
}

unsigned cel_gltf_named_look(const char *name) {
    const char *last = strrchr(name, '_');
    unsigned look = last ? 0 : CEL_BLEND_NONE;
    while (look < CEL_BLEND_NONE && !cel_gltf_name_ends(last + 1, cel_ff9_look_name(look)))
        look++;
    return look;
}

long cel_gltf_named_texture(const char *name, long *file_id) {
    *file_id = cel_gltf_take_number(&name, "scene");
    return *file_id < 0 ? -1 : cel_gltf_take_number(&name, "_tex");
}
