#include "project/damage.h"

#include "base/text.h"
#include "source/state.h"

static cel_status keep(cel_damage *damage, uint32_t member, const cel_error *found,
                       cel_error *error) {
    cel_error placed = *found;
    cel_error_set_where(&placed, cel_source_where(damage->source, member));
    char text[CEL_ERROR_TEXT_SIZE];
    cel_error_text(&placed, text);
    /* Of several faults the same one is told, whichever thread comes first. */
    const char **kept = &damage->texts[member];
    if (!*kept || strcmp(text, *kept) < 0)
        CEL_NEED(*kept = cel_copy_string(&damage->arena, text), error);
    return CEL_OK;
}

cel_status cel_damage_begin(const cel_source *source, cel_damage *damage, cel_error *error) {
    *damage = (cel_damage){.source = source, .lock = CEL_LOCK_FREE};
    CEL_NEW(&damage->arena, damage->texts, source->member_count, error);
    for (uint32_t i = 0; i < source->member_count; i++) {
        if (source->members[i].damage && cel_source_contains(source, source->focus, i))
            CEL_TRY(keep(damage, i, source->members[i].damage, error));
    }
    return CEL_OK;
}

cel_status cel_damage_note(cel_damage *damage, uint32_t member, cel_status status,
                           cel_error *error) {
    if (status == CEL_OK || cel_status_is_fatal(status))
        return status;
    cel_lock_take(&damage->lock);
    status = keep(damage, member, error, error);
    cel_lock_release(&damage->lock);
    return status;
}

size_t cel_damage_report(const cel_damage *damage, const cel_reporter *reporter) {
    size_t count = 0;
    for (size_t i = 0; i < damage->source->member_count; i++) {
        if (damage->texts[i])
            cel_report(reporter, CEL_LEVEL_WARNING, "%s", damage->texts[i]);
        count += damage->texts[i] != NULL;
    }
    return count;
}
