#include "project/plan.h"

#include "base/text.h"
#include "project/damage.h"
#include "project/folder.h"
#include "project/naming.h"

#include <celkit/set.h>

#include <stdlib.h>

typedef struct planner {
    const cel_source *source;
    cel_arena *arena;
    cel_plan *plan;
    bool *shown; /* by member: some entry has it */
} planner;

static bool is_set(const cel_entry *entry) {
    return entry->section <= CEL_SECTION_SHEETS;
}

static bool is_in_focus(const cel_source *source, const cel_entry *entry) {
    for (unsigned role = 0; role < CEL_ENTRY_ROLES; role++) {
        if (cel_source_contains(source, source->focus, entry->parts[role].member))
            return true;
    }
    return false;
}

static void mark_shown(planner *planner, const cel_entry *entry) {
    for (unsigned role = 0; role < CEL_ENTRY_ROLES; role++) {
        if (entry->parts[role].reference)
            planner->shown[entry->parts[role].member] = true;
    }
}

/* Sheets and others that nobody touched wait in `spare`, since a set may take their member. */
static cel_status sort_out(planner *planner, const cel_entries *old, bool source_changed,
                           cel_entries *spare, cel_error *error) {
    for (size_t i = 0; i < old->count; i++) {
        cel_entry entry = old->items[i];
        bool touched = cel_entry_is_touched(&entry);
        if (touched || !source_changed)
            CEL_TRY(cel_entry_bind(&entry, planner->source, error));
        if (!touched && (source_changed || !is_in_focus(planner->source, &entry)))
            CEL_PUSH(planner->arena, planner->plan->dropped, entry, error);
        else if (!touched && entry.section > CEL_SECTION_SCREENS)
            CEL_PUSH(planner->arena, *spare, entry, error);
        else
            CEL_PUSH(planner->arena, planner->plan->entries, entry, error);
    }
    return CEL_OK;
}

static void take_guesses(const cel_source *source, const cel_set *set, cel_entry *entry) {
    const cel_member *members = source->members;
    if (!entry->parts[CEL_ROLE_PALETTE].decided)
        entry->palette_row = set->palette_row;
    for (unsigned role = 0; role < CEL_ROLE_COUNT; role++) {
        const cel_choice *choice = &set->roles[role];
        cel_entry_part *part = &entry->parts[role];
        if (part->decided || !choice->present || !(cel_sections[entry->section].roles >> role & 1))
            continue;
        *part = (cel_entry_part){.reference = members[choice->member].reference,
                                 .member = choice->member,
                                 .runner_up_count = choice->runner_up_count};
        part->confidence = cel_entry_subject(entry) == role ? -1 : choice->confidence;
        for (size_t i = 0; i < part->runner_up_count; i++)
            part->runners_up[i] = members[choice->runners_up[i]].reference;
    }
}

/* Spells out what is pinned in a set, which is how it is known again after the pairing. */
static const char *pins_of(const cel_set *set, cel_arena *arena) {
    const char *pins = "";
    for (unsigned role = 0; pins && role < CEL_ROLE_COUNT; role++) {
        const cel_choice *choice = &set->roles[role];
        if (choice->pinned && choice->present)
            pins = cel_format(arena, "%s %u", pins, choice->member);
    }
    return pins;
}

typedef struct pins {
    CEL_LIST(cel_set) sets;
    cel_table first; /* by pins_of: an entry that still waits for its set */
    uint32_t *next;  /* by entry: another with the same pins */
} pins;

static cel_status pin_entries(planner *planner, pins *pins, cel_error *error) {
    const cel_entries *entries = &planner->plan->entries;
    CEL_NEW(planner->arena, pins->next, entries->count, error);
    for (uint32_t i = (uint32_t)entries->count; i-- > 0;) {
        if (!is_set(&entries->items[i]))
            continue;
        cel_set set = cel_entry_set(&entries->items[i]);
        const char *key = pins_of(&set, planner->arena);
        CEL_NEED(key, error);
        pins->next[i] = cel_table_get(&pins->first, key);
        CEL_TRY(cel_table_set(&pins->first, key, i, planner->arena, error));
        CEL_PUSH(planner->arena, pins->sets, set, error);
    }
    return CEL_OK;
}

/* Completes the pinned entries, and lists the pairing's other sets in `guessed`. */
static cel_status pair(planner *planner, const cel_parallel *how, cel_entries *guessed,
                       cel_error *error) {
    pins pins = {};
    CEL_TRY(pin_entries(planner, &pins, error));
    cel_pairing_options options = {pins.sets.items, pins.sets.count, how->threads, how->reporter};
    cel_pairing pairing;
    CEL_TRY(cel_pair(planner->source, &options, planner->arena, &pairing, error));
    CEL_RESERVE(planner->arena, guessed->items, guessed->capacity, pairing.set_count, error);
    for (size_t i = 0; i < pairing.set_count; i++) {
        const cel_set *set = &pairing.sets[i];
        const char *key = pins_of(set, planner->arena);
        CEL_NEED(key, error);
        uint32_t index = cel_table_get(&pins.first, key);
        if (index != CEL_TABLE_ABSENT) {
            take_guesses(planner->source, set, &planner->plan->entries.items[index]);
            CEL_TRY(cel_table_set(&pins.first, key, pins.next[index], planner->arena, error));
            continue;
        }
        cel_entry entry = cel_entry_in(set->roles[CEL_ROLE_CELLS].present    ? CEL_SECTION_SPRITES
                                       : set->roles[CEL_ROLE_SCREEN].present ? CEL_SECTION_SCREENS
                                                                             : CEL_SECTION_SHEETS);
        take_guesses(planner->source, set, &entry);
        if (is_in_focus(planner->source, &entry))
            guessed->items[guessed->count++] = entry;
    }
    return CEL_OK;
}

static bool shows_more(const planner *planner, const cel_entry *entry) {
    const cel_entry_part *tiles = &entry->parts[CEL_ROLE_TILES];
    return !planner->shown[entry->parts[cel_entry_subject(entry)].member] ||
           (tiles->reference && !planner->shown[tiles->member]);
}

/* Adds the candidates of some sections that show a member which no earlier entry does. */
static cel_status add_new(planner *planner, const cel_entries *candidates, unsigned sections,
                          cel_error *error) {
    cel_plan *plan = planner->plan;
    size_t start = plan->entries.count;
    for (size_t i = 0; i < candidates->count; i++) {
        const cel_entry *entry = &candidates->items[i];
        if (!(sections >> entry->section & 1))
            continue;
        if (shows_more(planner, entry))
            CEL_PUSH(planner->arena, plan->entries, *entry, error);
        else if (entry->dir)
            CEL_PUSH(planner->arena, plan->dropped, *entry, error);
    }
    for (size_t i = start; i < plan->entries.count; i++)
        mark_shown(planner, &plan->entries.items[i]);
    return CEL_OK;
}

/* An edited text file stays the one for its member. Otherwise the member's first entry has it. */
static cel_status place_texts(planner *planner, bool edited, cel_error *error) {
    cel_plan *plan = planner->plan;
    cel_stamp_index index = {.source = planner->source, .arena = planner->arena};
    for (uint32_t i = 0; i < plan->entries.count; i++) {
        const cel_entry *entry = &plan->entries.items[i];
        for (unsigned role = 0; role < CEL_ROLE_COUNT; role++) {
            const char *name = cel_roles[role].text_file;
            const cel_record *file = name ? cel_entry_file(entry, name) : NULL;
            uint32_t member = entry->parts[role].member;
            if (!name || edited != (file && file->state == CEL_FILE_EDITED))
                continue;
            uint32_t drawn_from = member;
            if (edited)
                CEL_TRY(cel_stamp_member(&index, entry, file, role, &drawn_from, error));
            member = drawn_from == CEL_NO_MEMBER ? member : drawn_from;
            if (member != CEL_NO_MEMBER && plan->text_owners[member] == CEL_TABLE_ABSENT)
                plan->text_owners[member] = i;
        }
    }
    return CEL_OK;
}

/* Gives an entry of its own to each member that has come out in no other way. */
static cel_status add_the_rest(planner *planner, const cel_entries *spare, cel_error *error) {
    const cel_source *source = planner->source;
    cel_plan *plan = planner->plan;
    for (uint32_t i = 0; i < source->member_count; i++) {
        unsigned role = cel_role_of(source->members[i].kind);
        if (role < CEL_ENTRY_ROLES && cel_roles[role].text_file)
            planner->shown[i] = plan->text_owners[i] != CEL_TABLE_ABSENT;
    }
    for (size_t i = 0; i < plan->entries.count; i++)
        if (!is_set(&plan->entries.items[i]))
            mark_shown(planner, &plan->entries.items[i]);
    CEL_TRY(add_new(planner, spare, 1 << CEL_SECTION_SCENES | 1 << CEL_SECTION_OTHERS, error));
    for (uint32_t i = 0; i < source->member_count; i++) {
        unsigned role = cel_role_of(source->members[i].kind);
        if (role == CEL_ENTRY_ROLES || planner->shown[i] ||
            !cel_source_contains(source, source->focus, i))
            continue;
        cel_entry entry =
            cel_entry_in(role == CEL_ROLE_SCENE ? CEL_SECTION_SCENES : CEL_SECTION_OTHERS);
        entry.parts[role].reference = source->members[i].reference;
        entry.parts[role].member = i;
        CEL_PUSH(planner->arena, plan->entries, entry, error);
    }
    return place_texts(planner, false, error);
}

static cel_status guess_width(void *context, size_t index, cel_worker *worker, cel_error *error) {
    const planner *planner = context;
    cel_entry *entry = &planner->plan->entries.items[index];
    if (entry->section != CEL_SECTION_SHEETS || entry->width_decided)
        return CEL_OK;
    cel_graphics files = {};
    cel_status status =
        cel_graphics_load(planner->source, CEL_ROLE_TILES, entry->parts[CEL_ROLE_TILES].member,
                          &worker->scratch, &files, error);
    if (status == CEL_OK && !files.tiles->width)
        entry->sheet_width = cel_sheet_width_guess(files.tiles);
    /* The export reports a damaged member. */
    return cel_status_is_fatal(status) ? status : CEL_OK;
}

static int compare_entries(const void *a, const void *b) {
    const cel_entry *left = a, *right = b;
    if (left->section != right->section)
        return CEL_COMPARE(left->section, right->section);
    for (unsigned role = 0; role < CEL_ENTRY_ROLES; role++) {
        if (left->parts[role].member != right->parts[role].member)
            return CEL_COMPARE(left->parts[role].member, right->parts[role].member);
    }
    return CEL_COMPARE(left->number, right->number);
}

cel_status cel_plan_make(const cel_source *source, const cel_entries *old, bool source_changed,
                         const cel_parallel *how, cel_plan *plan, cel_error *error) {
    *plan = (cel_plan){};
    planner planner = {.source = source, .arena = how->arena, .plan = plan};
    CEL_NEW(how->arena, planner.shown, source->member_count, error);
    CEL_NEW_RAW(how->arena, plan->text_owners, source->member_count, error);
    memset(plan->text_owners, 0xFF, source->member_count * sizeof *plan->text_owners);
    cel_entries spare = {}, guessed = {};
    CEL_TRY(sort_out(&planner, old, source_changed, &spare, error));
    CEL_TRY(pair(&planner, how, &guessed, error));
    for (size_t i = 0; i < plan->entries.count; i++)
        if (is_set(&plan->entries.items[i]))
            mark_shown(&planner, &plan->entries.items[i]);
    CEL_TRY(
        add_new(&planner, &guessed, 1 << CEL_SECTION_SPRITES | 1 << CEL_SECTION_SCREENS, error));
    CEL_TRY(add_new(&planner, &spare, 1 << CEL_SECTION_SHEETS, error));
    CEL_TRY(add_new(&planner, &guessed, 1 << CEL_SECTION_SHEETS, error));
    if (plan->entries.count > 1)
        qsort(plan->entries.items, plan->entries.count, sizeof(cel_entry), compare_entries);
    CEL_TRY(place_texts(&planner, true, error));
    CEL_TRY(place_texts(&planner, false, error));
    CEL_TRY(add_the_rest(&planner, &spare, error));
    CEL_TRY(cel_parallel_run(how, plan->entries.count, guess_width, &planner, error));
    return cel_entries_name(&plan->entries, source, how->arena, error);
}
