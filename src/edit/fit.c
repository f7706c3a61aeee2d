/*
 * Makes room in a palette row for new colours. They take entries that no picture uses; after that,
 * the colours that are most alike are merged, and the tiles that used a lost entry are renumbered.
 */
#include "edit/row_usage.h"
#include "image/nearest.h"
#include "image/reduce.h"

#include <math.h>

enum {
    MOST_NEW = 255
};

typedef struct cluster {
    double sums[3], weight;
    unsigned value; /* the entry that it has, or 0 */
    bool is_new;
    unsigned preferred; /* a new colour: the entry that it was painted over */
    bool pinned;        /* its entry must not go to another colour */
    size_t merged_into; /* its own position while it lives */
    /* For merging: */
    cel_rgba color;
    double damped_weight; /* so that a few new pixels still count */
    double least_cost;    /* no merge with a later cluster is cheaper */
} cluster;

typedef struct row_fit {
    cel_edit_job *job;
    cel_row_usage usage;
    cluster clusters[256 + MOST_NEW];
    size_t count;
    size_t slots; /* the entries that the file has for the row */
} row_fit;

static cel_rgba mean_color(const cluster *group) {
    uint8_t channels[3];
    for (int i = 0; i < 3; i++)
        channels[i] =
            cel_channel_widen((unsigned)(group->sums[i] / group->weight * 31 / 255 + 0.5));
    return (cel_rgba){channels[0], channels[1], channels[2], 255};
}

static void measure(cluster *group) {
    group->color = mean_color(group);
    group->damped_weight = sqrt(group->weight);
    group->least_cost = 0;
}

static cluster *add_cluster(row_fit *fit, cel_rgba color, double weight) {
    cluster *added = &fit->clusters[fit->count];
    *added = (cluster){{color.r * weight, color.g * weight, color.b * weight}, .weight = weight};
    added->merged_into = fit->count++;
    measure(added);
    return added;
}

/* For each stroke in a new colour: that, its length, and the last entry that it is painted over. */
typedef struct new_colors {
    cel_rgba *colors;
    uint32_t *lengths;
    uint8_t *painted_over;
    size_t count;
} new_colors;

/* Moves the changed pixels of a target from their old entries to their new colours. */
static cel_status count_target(row_fit *fit, const cel_target *target, new_colors *found) {
    cel_edit_job *job = fit->job;
    cel_row_usage *usage = &fit->usage;
    cel_arena_mark mark = cel_arena_save(&job->scratch);
    cel_canvas canvas;
    const uint16_t *numbers;
    CEL_TRY(cel_set_draw(cel_base_of(job, target->set), target->edit->cell, &job->scratch, &canvas,
                         job->error));
    CEL_TRY(cel_canvas_numbers(&canvas, target->rect, &job->scratch, &numbers, job->error));
    const cel_swatch *swatch = cel_target_swatch(job, target);
    CEL_EACH_STROKE (target->strokes, stroke) {
        unsigned start = cel_swatch_row_start(swatch, target->depth, stroke->row), old = 0;
        int value = cel_swatch_find(swatch, target->depth, stroke->row, stroke->key, 0);
        unsigned now = value > 0 ? cel_row_value(usage, swatch, start + (unsigned)value) : 0;
        const uint16_t *number = numbers + cel_rect_at(target->rect, stroke->x, stroke->y);
        for (const uint16_t *end = number + stroke->length; number < end; number++) {
            old = *number ? cel_row_value(usage, swatch, *number) : 0;
            if (old)
                usage->uses[old] -= usage->uses[old] != 0;
        }
        usage->uses[now] += stroke->length;
        if (value < 0 && target->depth == usage->depth &&
            swatch->palette.stored[start] == usage->first) {
            found->colors[found->count] = cel_key_color(stroke->key);
            found->lengths[found->count] = stroke->length;
            found->painted_over[found->count++] = (uint8_t)old;
        }
    }
    cel_arena_rewind(&job->scratch, mark);
    return CEL_OK;
}

static cel_status count_targets(row_fit *fit, new_colors *found) {
    cel_edit_job *job = fit->job;
    const cel_target_list *targets = &cel_group_of(job, fit->usage.set, CEL_SAME_PALETTE)->targets;
    size_t room = 0;
    for (size_t i = 0; i < targets->count; i++)
        room += targets->items[i]->strokes.count;
    CEL_NEW_RAW(&job->scratch, found->colors, room, job->error);
    CEL_NEW_RAW(&job->scratch, found->lengths, room, job->error);
    CEL_NEW_RAW(&job->scratch, found->painted_over, room, job->error);
    for (size_t i = 0; i < targets->count; i++)
        CEL_TRY(count_target(fit, targets->items[i], found));
    return CEL_OK;
}

static cel_status gather(row_fit *fit) {
    cel_edit_job *job = fit->job;
    const cel_row_usage *usage = &fit->usage;
    new_colors found = {};
    CEL_TRY(count_targets(fit, &found));
    for (unsigned value = 1; value <= fit->slots; value++)
        if (usage->uses[value]) {
            cel_rgba color =
                cel_color_widen(usage->set->palette->colors[usage->first + (int)value]);
            cluster *entry = add_cluster(fit, color, (double)usage->uses[value]);
            entry->value = value;
            entry->pinned = usage->pinned[value];
        }

    cel_rgba reduced[256];
    double weights[256] = {};
    uint8_t preferred[256] = {};
    size_t count;
    CEL_TRY(cel_runs_reduce((cel_color_runs){found.colors, found.lengths, found.count},
                            (cel_reduce_options){MOST_NEW, true}, &job->scratch, reduced, &count,
                            job->error));
    if (!count)
        return CEL_OK;
    cel_color_finder finder;
    cel_color_finder_init(&finder, reduced, count);
    uint16_t highest[256] = {}; /* of the colours that go to each; its entry is preferred */
    for (size_t i = 0; i < found.count; i++) {
        uint16_t color = cel_color_narrow(found.colors[i]);
        size_t nearest = cel_color_find(&finder, found.colors[i]);
        weights[nearest] += found.lengths[i];
        if (color >= highest[nearest]) {
            highest[nearest] = color;
            preferred[nearest] = found.painted_over[i];
        }
    }
    for (size_t i = 0; i < count; i++)
        if (weights[i] > 0) {
            cluster *added = add_cluster(fit, reduced[i], weights[i]);
            added->is_new = true;
            added->preferred = preferred[i];
        }
    return CEL_OK;
}

/* How much it hurts to merge two clusters, times the sum of their weights. */
static double scaled_cost(const cluster *a, const cluster *b) {
    return cel_color_distance(a->color, b->color) * a->damped_weight * b->damped_weight;
}

static void note_cost(cluster *a, const cluster *b) {
    double cost = scaled_cost(a, b) / (a->damped_weight + b->damped_weight);
    a->least_cost = CEL_MIN(a->least_cost, cost);
}

/* Finds the pair that hurts least to merge; false when none may be. */
static bool find_closest(cluster **live, size_t count, size_t *keep, size_t *lose) {
    const double rounding = 1 + 1e-9;
    double least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        cluster *a = live[i];
        if (a->least_cost > least * rounding)
            continue;
        a->least_cost = INFINITY;
        for (size_t k = i + 1; k < count; k++) {
            const cluster *b = live[k];
            if (a->pinned && b->pinned)
                continue;
            note_cost(a, b);
            double cost = scaled_cost(a, b), weights = a->damped_weight + b->damped_weight;
            if (cost >= least * weights)
                continue;
            least = cost / weights;
            bool swap =
                b->pinned || (!a->pinned && b->value && b->damped_weight > a->damped_weight);
            *keep = swap ? k : i;
            *lose = swap ? i : k;
        }
    }
    return least < INFINITY;
}

static void merge_until_they_fit(row_fit *fit) {
    cluster *live[CEL_COUNT_OF(fit->clusters)];
    size_t count = fit->count, keep = 0, lose = 0;
    for (size_t i = 0; i < count; i++)
        live[i] = &fit->clusters[i];
    while (fit->slots && count > fit->slots && find_closest(live, count, &keep, &lose)) {
        cluster *merged = live[keep];
        for (int i = 0; i < 3; i++)
            merged->sums[i] += live[lose]->sums[i];
        merged->weight += live[lose]->weight;
        live[lose]->merged_into = merged->merged_into;
        measure(merged);
        for (size_t i = 0; i < keep; i++)
            note_cost(live[i], merged);
        memmove(live + lose, live + lose + 1, (--count - lose) * sizeof(cluster *));
    }
}

static const cluster *survivor(const row_fit *fit, size_t at) {
    while (fit->clusters[at].merged_into != at)
        at = fit->clusters[at].merged_into;
    return &fit->clusters[at];
}

/* A colour takes the entry that it replaced or else the last free one, the least likely in use. */
static void assign_entries(row_fit *fit) {
    bool taken[256] = {true};
    for (int turn = 0; turn < 3; turn++)
        for (size_t i = 0; i < fit->count; i++) {
            cluster *group = &fit->clusters[i];
            if (group->merged_into != i)
                continue;
            if (turn == 1 && !group->value && !taken[group->preferred])
                group->value = group->preferred;
            for (size_t value = fit->slots; turn == 2 && !group->value && value; value--)
                group->value = taken[value] ? 0 : (unsigned)value;
            taken[group->value] = true;
        }
}

/* Entries with another colour, and old colours that now look different. */
typedef struct fit_tally {
    size_t changed, shifted;
} fit_tally;

static cel_status fit_row(row_fit *fit, fit_tally *tally) {
    cel_edit_job *job = fit->job;
    cel_nclr *palette = fit->usage.set->palette;
    CEL_TRY(cel_row_count_uses(job, &fit->usage));
    fit->slots =
        CEL_MIN(1u << fit->usage.depth, palette->color_count - (size_t)fit->usage.first) - 1;
    CEL_TRY(gather(fit));
    merge_until_they_fit(fit);
    assign_entries(fit);

    uint16_t *colors = cel_duplicate(job->arena, palette->colors, palette->color_count * 2);
    CEL_NEED(colors, job->error);
    uint8_t values[256];
    size_t changed = 0;
    for (unsigned value = 0; value < 256; value++)
        values[value] = (uint8_t)value;
    for (size_t i = 0; fit->slots && i < fit->count; i++) {
        const cluster *group = &fit->clusters[i], *winner = survivor(fit, i);
        uint16_t *entry = &colors[fit->usage.first + (int)winner->value];
        uint16_t color = cel_color_narrow(winner->color) | (*entry & 0x8000);
        changed += *entry != color;
        *entry = color;
        if (!group->is_new) {
            values[group->value] = (uint8_t)winner->value;
            tally->shifted +=
                (palette->colors[fit->usage.first + (int)group->value] ^ color) % 0x8000 != 0;
        }
    }
    CEL_TRY(cel_row_renumber(job, &fit->usage, values));
    if (changed)
        palette->colors = colors;
    tally->changed += changed;
    return CEL_OK;
}

/* Where the rows of a palette start that are fitted. */
typedef CEL_LIST(int) fitted_rows;

static bool is_listed(const fitted_rows *rows, int first) {
    for (size_t i = 0; i < rows->count; i++)
        if (rows->items[i] == first)
            return true;
    return false;
}

typedef struct fitting {
    fitted_rows *done; /* by palette */
    uint32_t **draw_counts;
} fitting;

static cel_status fit_target(cel_edit_job *job, const cel_target *target, const fitting *all) {
    fitted_rows *done = &all->done[cel_group_number(job, target->set, CEL_SAME_PALETTE)];
    fit_tally tally = {};
    for (unsigned row = 0; row < 16; row++) {
        if (!(target->lacking_rows >> row & 1))
            continue;
        const cel_swatch *swatch = cel_target_swatch(job, target);
        int first = swatch->palette.stored[cel_swatch_row_start(swatch, target->depth, row)];
        if (first < 0 || is_listed(done, first))
            continue;
        CEL_PUSH(&job->lasting, *done, first, job->error);
        cel_arena_mark mark = cel_arena_save(&job->scratch);
        row_fit fit;
        fit.job = job;
        fit.usage = (cel_row_usage){target->set, all->draw_counts, first, .depth = target->depth};
        fit.count = 0;
        CEL_TRY(fit_row(&fit, &tally));
        cel_arena_rewind(&job->scratch, mark);
    }
    if (tally.changed)
        cel_report(job->options.reporter, CEL_LEVEL_INFO, "%s: changed %zu colour%s of the palette",
                   target->name, tally.changed, cel_plural(tally.changed));
    if (tally.shifted)
        cel_report(job->options.reporter, CEL_LEVEL_WARNING,
                   "%s: to make room, %zu colour%s shifted in every picture with this palette",
                   target->name, tally.shifted, cel_plural(tally.shifted));
    return CEL_OK;
}

cel_status cel_palettes_fit(cel_edit_job *job) {
    fitting all;
    CEL_NEW(&job->lasting, all.done, job->set_count, job->error);
    CEL_NEW(&job->lasting, all.draw_counts, job->set_count, job->error);
    for (size_t i = 0; i < job->target_count; i++)
        if (job->targets[i].set->palette)
            CEL_TRY(fit_target(job, &job->targets[i], &all));
    return CEL_OK;
}
