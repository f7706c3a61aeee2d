#include "stage/repertoire.h"

#include "base/text.h"

enum {
    MOST_LABELS_TOLD = 12
};

cel_status cel_repertoire_load(cel_cache *cache, const cel_art_keys *keys,
                               cel_repertoire *repertoire, cel_error *error) {
    const cel_content *tiles, *palette, *content;
    CEL_TRY(cel_cache_get(cache, keys->tiles, CEL_CONTENT_NCGR, &tiles, error));
    CEL_TRY(cel_cache_get(cache, keys->palette, CEL_CONTENT_NCLR, &palette, error));
    *repertoire = (cel_repertoire){.tiles = &tiles->ncgr, .palette = &palette->nclr};
    if (keys->cells.path) {
        CEL_TRY(cel_cache_get(cache, keys->cells, CEL_CONTENT_NCER, &content, error));
        repertoire->cell_count = content->ncer.cell_count;
    }
    cel_key played = keys->multicells.path ? keys->multicell_animation : keys->animation;
    if (played.path) {
        CEL_TRY(cel_cache_get(cache, played, CEL_CONTENT_NANR, &content, error));
        repertoire->labels = content->nanr.labels;
        repertoire->sequence_count = content->nanr.sequence_count;
    } else if (keys->multicells.path) {
        CEL_TRY(cel_cache_get(cache, keys->multicells, CEL_CONTENT_NMCR, &content, error));
        repertoire->sequence_count = content->nmcr.cell_count;
    }
    return CEL_OK;
}

static bool has_number(const char *noun, int32_t number, size_t count, cel_writer *refusal) {
    if ((size_t)number < count)
        return true;
    cel_put_format(refusal, "it has no %s %ld; it has %zu %s%s, counted from 0", noun, (long)number,
                   count, noun, cel_plural(count));
    return false;
}

static bool find_label(const cel_repertoire *repertoire, const char *label, int32_t *number,
                       cel_writer *refusal) {
    const char *const *names = repertoire->labels.names;
    size_t count = CEL_MIN(repertoire->labels.count, repertoire->sequence_count);
    for (*number = 0; (size_t)*number < count; ++*number)
        if (strcmp(names[*number], label) == 0)
            return true;
    cel_put_format(refusal, "it has no sequence \"%s\"; %s", label,
                   count ? "it has" : "none has a label, so give a number");
    for (size_t i = 0; i < CEL_MIN(count, MOST_LABELS_TOLD); i++)
        cel_put_format(refusal, "%s \"%s\"", i ? "," : "", names[i]);
    cel_put_text(refusal, count > MOST_LABELS_TOLD ? " and more" : "");
    return false;
}

static bool has_slot(const cel_repertoire *repertoire, int32_t attr2, cel_writer *refusal) {
    unsigned slot = cel_attr_get((uint16_t)attr2, CEL_ATTR2_PALETTE);
    size_t slot_size = repertoire->tiles->depth == 8 ? 256 : 16;
    if (cel_nclr_stored_index(repertoire->palette, slot * slot_size) >= 0)
        return true;
    cel_put_format(refusal, "its palette has no slot %u; 'celkit info' shows the slots", slot);
    return false;
}

bool cel_repertoire_resolve(const cel_repertoire *repertoire, const cel_stage_step *step,
                            cel_command *command, cel_writer *refusal) {
    *command = step->command;
    int32_t *operands = command->operands;
    switch (command->opcode) {
    case CEL_OP_PLAY:
        if (step->label)
            return find_label(repertoire, step->label, &operands[0], refusal);
        return has_number("sequence", operands[0], repertoire->sequence_count, refusal);
    case CEL_OP_CELL:
        return has_number("cell", operands[0], repertoire->cell_count, refusal);
    case CEL_OP_WRITE:
        if (operands[0] == 2 && (operands[1] & CEL_ATTR2_PALETTE) == CEL_ATTR2_PALETTE)
            return has_slot(repertoire, operands[2], refusal);
        return true;
    default:
        return true;
    }
}
