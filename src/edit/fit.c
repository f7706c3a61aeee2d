/*
 * Makes room in a palette row for new colours. They take entries that no picture uses; after that,
 * the colours that are most alike are merged, and the tiles that used a lost entry are renumbered.
 */
#include "edit/row_usage.h"

#include <math.h>

enum {
    MOST_NEW = 255,
    FIFTEEN_BIT_COLORS = 0x8000,
};

typedef struct cluster {
    double sums[3], weight;
    unsigned value; /* the entry that it has, or 0 */
    bool is_new;
    unsigned preferred; /* a new colour: the entry that it was painted over */
    bool pinned;        /* its entry must not go to another colour */
    size_t merged_into; /* its own position while it lives */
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

static cluster *add_cluster(row_fit *fit, cel_rgba color, double weight) {
    cluster *added = &fit->clusters[fit->count];
    *added = (cluster){{color.r * weight, color.g * weight, color.b * weight}, .weight = weight};
    added->merged_into = fit->count++;
    return added;
}

typedef struct new_colors {
    uint8_t nearest[FIFTEEN_BIT_COLORS]; /* among the reduced colours, plus one */
    uint8_t painted_over[FIFTEEN_BIT_COLORS];
    CEL_LIST(cel_rgba) pixels;
} new_colors;

/* Moves the changed pixels of a target from their old entries to their new colours. */
static cel_status count_target(row_fit *fit, const cel_target *target, new_colors *colors) {
    cel_row_usage *usage = &fit->usage;
    const cel_swatch *swatch = cel_target_swatch(fit->job, target);
    for (size_t at = 0; at < cel_rect_area(target->rect); at++) {
        cel_key key = target->keys[at];
        if (key == CEL_KEY_KEPT)
            continue;
        unsigned old = target->numbers[at] ? cel_row_value(usage, swatch, target->numbers[at]) : 0;
        usage->uses[old] -= usage->uses[old] != 0;
        if (key == CEL_KEY_CLEAR)
            continue;
        unsigned start = cel_swatch_row_start(swatch, target->depth, target->rows[at]);
        int value = cel_swatch_find(swatch, target->depth, target->rows[at], key, 0);
        if (value > 0) {
            usage->uses[cel_row_value(usage, swatch, start + (unsigned)value)]++;
        } else if (target->depth == usage->depth && swatch->palette.stored[start] == usage->first) {
            uint16_t color = cel_color_narrow(cel_key_color(key));
            colors->painted_over[color] = (uint8_t)old;
            CEL_PUSH(&fit->job->scratch, colors->pixels, cel_key_color(key), fit->job->error);
        }
    }
    return CEL_OK;
}

static cel_status gather(row_fit *fit) {
    cel_edit_job *job = fit->job;
    const cel_row_usage *usage = &fit->usage;
    new_colors *colors;
    CEL_NEW(&job->scratch, colors, 1, job->error);
    for (size_t i = 0; i < job->target_count; i++)
        if (job->targets[i].set->palette == usage->palette)
            CEL_TRY(count_target(fit, &job->targets[i], colors));
    for (unsigned value = 1; value <= fit->slots; value++)
        if (usage->uses[value]) {
            cel_rgba color = cel_color_widen(usage->palette->colors[usage->first + (int)value]);
            cluster *entry = add_cluster(fit, color, (double)usage->uses[value]);
            entry->value = value;
            entry->pinned = usage->pinned[value];
        }

    cel_rgba reduced[256];
    double weights[256] = {0};
    uint8_t preferred[256] = {0};
    size_t count;
    CEL_TRY(cel_colors_reduce(colors->pixels.items, colors->pixels.count,
                              (cel_reduce_options){MOST_NEW, true}, &job->scratch, reduced, &count,
                              job->error));
    uint16_t highest[256] = {0}; /* of the colours that go to each; its entry is preferred */
    for (size_t i = 0; i < colors->pixels.count; i++) {
        uint16_t color = cel_color_narrow(colors->pixels.items[i]);
        if (colors->nearest[color] == 0)
            colors->nearest[color] =
                (uint8_t)(1 + cel_color_nearest(reduced, count, cel_color_widen(color)));
        size_t nearest = colors->nearest[color] - 1u;
        weights[nearest]++;
        if (color >= highest[nearest]) {
            highest[nearest] = color;
            preferred[nearest] = colors->painted_over[color];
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

/* Merges the pair that hurts least. Weights are damped, so that a few new pixels still count. */
static void merge_closest(row_fit *fit) {
    cluster *live[CEL_COUNT_OF(fit->clusters)], *keep = NULL, *lose = NULL;
    cel_rgba colors[CEL_COUNT_OF(fit->clusters)];
    double weights[CEL_COUNT_OF(fit->clusters)], least = INFINITY;
    size_t count = 0;
    for (size_t i = 0; i < fit->count; i++)
        if (fit->clusters[i].merged_into == i) {
            colors[count] = mean_color(&fit->clusters[i]);
            weights[count] = sqrt(fit->clusters[i].weight);
            live[count++] = &fit->clusters[i];
        }
    for (size_t a = 0; a < count; a++)
        for (size_t b = a + 1; b < count; b++) {
            double cost = cel_color_distance(colors[a], colors[b]) * weights[a] * weights[b];
            if (cost >= least * (weights[a] + weights[b]) || (live[a]->pinned && live[b]->pinned))
                continue;
            least = cost / (weights[a] + weights[b]);
            bool swap =
                live[b]->pinned || (!live[a]->pinned && live[b]->value && weights[b] > weights[a]);
            keep = live[swap ? b : a];
            lose = live[swap ? a : b];
        }
    if (!keep)
        return;
    for (int i = 0; i < 3; i++)
        keep->sums[i] += lose->sums[i];
    keep->weight += lose->weight;
    lose->merged_into = keep->merged_into;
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
    cel_nclr *palette = fit->usage.palette;
    CEL_TRY(cel_row_count_uses(job, &fit->usage));
    fit->slots =
        CEL_MIN(1u << fit->usage.depth, palette->color_count - (size_t)fit->usage.first) - 1;
    CEL_TRY(gather(fit));
    for (size_t live = fit->count; fit->slots && live > fit->slots; live--)
        merge_closest(fit);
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
        uint16_t color = cel_color_narrow(mean_color(winner)) | (*entry & 0x8000);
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

typedef struct fitted_row {
    const cel_nclr *palette;
    int first;
} fitted_row;

typedef CEL_LIST(fitted_row) fitted_rows;

static bool is_fitted(const fitted_rows *done, fitted_row row) {
    for (size_t i = 0; i < done->count; i++)
        if (done->items[i].palette == row.palette && done->items[i].first == row.first)
            return true;
    return false;
}

static cel_status fit_target(cel_edit_job *job, const cel_target *target, fitted_rows *done) {
    fit_tally tally = {0};
    for (unsigned row = 0; row < 16; row++) {
        if (!(target->lacking_rows >> row & 1))
            continue;
        const cel_swatch *swatch = cel_target_swatch(job, target);
        fitted_row next = {
            target->set->palette,
            swatch->palette.stored[cel_swatch_row_start(swatch, target->depth, row)]};
        if (next.first < 0 || is_fitted(done, next))
            continue;
        CEL_PUSH(&job->scratch, *done, next, job->error);
        cel_arena_mark mark = cel_arena_save(&job->scratch);
        row_fit *fit;
        CEL_NEW(&job->scratch, fit, 1, job->error);
        fit->job = job;
        fit->usage = (cel_row_usage){target->set->palette, next.first, .depth = target->depth};
        CEL_TRY(fit_row(fit, &tally));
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
    fitted_rows done = {0};
    for (size_t i = 0; i < job->target_count; i++)
        if (job->targets[i].set->palette)
            CEL_TRY(fit_target(job, &job->targets[i], &done));
    return CEL_OK;
}
