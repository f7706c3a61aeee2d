#include "base/parse.h"
#include "nitrogfx/job.h"

#include <stdlib.h>

typedef enum flag_kind {
    SWITCH,
    TEXT,
    NUMBER,     /* from `low` to `high`, in steps of `step` unless that is 0 */
    SCRAMBLING, /* `low` is the direction, and `high` tells whether it implies -scan */
} flag_kind;

typedef struct flag {
    char name[20];
    flag_kind kind;
    unsigned groups;
    unsigned field; /* its offset in cel_gfx_flags */
    int low, high, step;
} flag;

#define AT(member) .field = offsetof(cel_gfx_flags, member)

enum {
    PICTURES = GFX_TO_PICTURE | GFX_FROM_PICTURE,
    NCGR = GFX_NCGR_IN | GFX_NCGR_OUT,
    DEPTHS = GFX_NCGR_OUT | GFX_NCLR_IN | GFX_NCLR_OUT | GFX_SCREEN,
    MOST_TILES_ACROSS = 0xFFFE,
    MOST_SIZE = 0xFFFFFF,
};

static const flag flags[] = {
    {"-bitdepth", NUMBER, DEPTHS, AT(bitdepth), 4, 8, 4},
    {"-cell", TEXT, NCGR, AT(cell)},
    {"-clobbersize", SWITCH, GFX_NCGR_OUT, AT(clobbersize)},
    {"-comp", NUMBER, GFX_NCLR_OUT, AT(comp), 0, 255},
    {"-convertTo4Bpp", SWITCH, GFX_NCGR_OUT | GFX_PNG_TO_NCLR, AT(to_4bpp)},
    {"-convertTo8Bpp", SWITCH, GFX_NCGR_IN, AT(to_8bpp)},
    {"-cpc", NUMBER, PICTURES, AT(mwidth), 1, MOST_TILES_ACROSS},
    {"-depth", NUMBER, GFX_HUFFMAN_OUT, AT(depth), 4, 8, 4},
    {"-embed", TEXT, GFX_RAW_OUT, AT(embed)},
    {"-encodebacktofront", SCRAMBLING, NCGR, AT(scramble), CEL_SCRAMBLE_BACKWARD},
    {"-encodefronttoback", SCRAMBLING, NCGR, AT(scramble), CEL_SCRAMBLE_FORWARD},
    {"-extended", NUMBER, GFX_JASC_TO_NCLR, AT(extended), 0, 16},
    {"-extfmt", SWITCH, GFX_LZ_OUT, AT(extfmt)},
    {"-handleempty", SWITCH, NCGR, AT(handleempty)},
    {"-invertsize", SWITCH, GFX_NCLR_OUT, AT(invertsize)},
    {"-ir", SWITCH, GFX_NCLR_OUT, AT(ir)},
    {"-mappingtype", NUMBER, GFX_NCGR_OUT, AT(mappingtype), 0, 256, 32},
    {"-metadata", TEXT, GFX_FONT, AT(metadata)},
    {"-mheight", NUMBER, PICTURES, AT(mheight), 1, MOST_TILES_ACROSS},
    {"-mwidth", NUMBER, PICTURES, AT(mwidth), 1, MOST_TILES_ACROSS},
    {"-ncpr", SWITCH, GFX_NCLR_OUT, AT(ncpr)},
    {"-nobyteorder", SWITCH, GFX_NCGR_OUT, AT(nobyteorder)},
    {"-nopad", SWITCH, GFX_NCLR_OUT | GFX_LZ_OUT, AT(nopad)},
    {"-noskip", SWITCH, NCGR, AT(noskip)},
    {"-nosnap", SWITCH, NCGR, AT(nosnap)},
    {"-num_colors", NUMBER, GFX_JASC_IN, AT(num_colors), 1, 4096},
    {"-num_tiles", NUMBER, GFX_FROM_PICTURE, AT(num_tiles), 1, MOST_SIZE},
    {"-object", SWITCH, GFX_TO_PICTURE, AT(object)},
    {"-overflow", NUMBER, GFX_LZ_OUT, AT(overflow), 1, MOST_SIZE},
    {"-paddingtype", NUMBER, GFX_JASC_TO_NCLR, AT(paddingtype), 0, 255},
    {"-palette", TEXT, PICTURES, AT(palette)},
    {"-palindex", NUMBER, PICTURES, AT(palindex), 1, 256},
    {"-pcmp", SWITCH, GFX_NCLR_OUT, AT(pcmp)},
    {"-reverse", SWITCH, GFX_LZ_OUT, AT(reverse)},
    {"-rotate", NUMBER, GFX_NCGR_OUT, AT(rotate), 90, 270, 90},
    {"-rpc", NUMBER, PICTURES, AT(mheight), 1, MOST_TILES_ACROSS},
    {"-scan", SWITCH, GFX_NCGR_OUT, AT(scan)},
    {"-scanfronttoback", SCRAMBLING, NCGR, AT(scramble), CEL_SCRAMBLE_FORWARD, true},
    {"-scanned", SCRAMBLING, NCGR, AT(scramble), CEL_SCRAMBLE_BACKWARD, true},
    {"-search", NUMBER, GFX_LZ_OUT, AT(search), 1, 4096},
    {"-sopc", SWITCH, GFX_NCGR_OUT, AT(sopc)},
    {"-start", NUMBER, GFX_NCLR_OUT, AT(start), 0, 0xFF00},
    {"-subscreen", SWITCH, GFX_FONT, AT(subscreen)},
    {"-verbose", SWITCH, GFX_NCGR_IN | GFX_NCLR_IN, AT(verbose)},
    {"-version101", SWITCH, GFX_NCGR_OUT, AT(version101)},
    {"-vram", SWITCH, GFX_NCGR_OUT, AT(vram)},
    {"-width", NUMBER, GFX_TO_PICTURE | GFX_NCGR_OUT, AT(width), 1, MOST_TILES_ACROSS},
    {"-wrongsize", SWITCH, GFX_NCGR_OUT, AT(wrongsize)},
};

static int compare_names(const void *name, const void *entry) {
    return strcmp(name, ((const flag *)entry)->name);
}

static cel_status refuse_flag(const cel_gfx_job *job, const char *typed, bool known,
                              cel_error *error) {
    cel_suggestion suggestion = {.typed = typed};
    for (size_t i = 0; !known && i < CEL_COUNT_OF(flags); i++)
        if (flags[i].groups & job->groups)
            cel_suggestion_offer(&suggestion, flags[i].name);
    if (suggestion.best)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "unknown flag %s; did you mean %s?", typed,
                        suggestion.best);
    return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%s is no flag of the conversion from %s to %s",
                    typed, job->input.text + job->input.stem, job->output.text + job->output.stem);
}

static cel_status parse_number(const flag *rule, const char *text, int *number, cel_error *error) {
    bool allowed = cel_parse_number(text, rule->low, rule->high, number);
    if (!rule->step && !allowed)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%s takes a number from %d to %d, not '%s'",
                        rule->name, rule->low, rule->high, text);
    if (rule->step && (!allowed || *number % rule->step))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "%s takes a multiple of %d from %d to %d, not '%s'", rule->name, rule->step,
                        rule->low, rule->high, text);
    return CEL_OK;
}

static cel_status apply(const flag *rule, const char *value, cel_gfx_flags *given,
                        cel_error *error) {
    void *field = (char *)given + rule->field;
    if (rule->kind == NUMBER)
        return parse_number(rule, value, field, error);
    if (rule->kind == SCRAMBLING && given->scramble)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%s follows another scrambling flag; give one",
                        rule->name);
    if (rule->kind == SCRAMBLING) {
        given->scramble = rule->low;
        given->scan |= rule->high;
    } else if (rule->kind == TEXT) {
        *(const char **)field = value;
    } else {
        *(bool *)field = true;
    }
    return CEL_OK;
}

static cel_status complete(cel_gfx_job *job, cel_error *error) {
    cel_gfx_flags *given = &job->flags;
    if (given->mappingtype & (given->mappingtype - 1))
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "-mappingtype takes 0, 32, 64, 128 or 256");
    if (job->groups & GFX_FONT && !given->metadata)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "a font needs -metadata FILE");
    if (given->cell && strcmp(given->cell, "-preservepath") == 0) {
        cel_gfx_path picture = job->groups & GFX_NCGR_OUT ? job->input : job->output;
        given->cell = cel_format(job->arena, "%.*s_cell.json", picture.stem, picture.text);
        CEL_NEED(given->cell, error);
    }
    given->mwidth = CEL_MAX(given->mwidth, 1);
    given->mheight = CEL_MAX(given->mheight, 1);
    given->palindex = CEL_MAX(given->palindex, 1);
    return CEL_OK;
}

cel_status cel_gfx_parse_flags(cel_gfx_job *job, const char **words, size_t count,
                               cel_error *error) {
    for (size_t i = 0; i < count; i++) {
        const flag *rule =
            bsearch(words[i], flags, CEL_COUNT_OF(flags), sizeof *flags, compare_names);
        if (rule && rule->groups & job->groups) {
            bool takes_value = rule->kind == TEXT || rule->kind == NUMBER;
            if (takes_value && ++i == count)
                return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "%s needs a value", rule->name);
            CEL_TRY(apply(rule, words[i], &job->flags, error));
            /* nitrogfx swallows a word after the symbol, so builds may hold a stray one. */
            bool embeds = rule->field == offsetof(cel_gfx_flags, embed);
            i += embeds && i + 1 < count && words[i + 1][0] != '-';
        } else if (job->groups & ~(unsigned)GFX_FONT) {
            return refuse_flag(job, words[i], rule != NULL, error);
        } else {
            /* These conversions of nitrogfx accept anything, and builds rely on that. */
            job->warning = cel_format(job->arena, "%s has no effect here", words[i]);
            CEL_NEED(job->warning, error);
        }
    }
    return complete(job, error);
}
