/* Chooses the indices and palette entries that grant the wishes, changing as little as it can. */
#include "base/text.h"
#include "ff9/repaint.h"
#include "image/nearest.h"
#include "psx/palette.h"

#define EACH_WISH(job, wish)                                                                       \
    for (cel_wish * (wish) = (job)->wishes.items + 1;                                              \
         (wish) < (job)->wishes.items + (job)->wishes.count; (wish)++)

/* The wishes for the same halfword, `wish` among them. */
#define EACH_PEER(job, wish, peer)                                                                 \
    for (cel_wish * (peer) = (job)->wishes.items + cel_first_wish(job, (wish)->address);           \
         (peer) != (job)->wishes.items; (peer) = (job)->wishes.items + (peer)->next)

enum {
    IMPOSSIBLE = 1 << 20,
    RECENT_BITS = 11,
};

static inline int value_of(const cel_repaint *job, const cel_wish *wish) {
    return cel_page_value(job->vram, cel_wish_page(job, wish), wish->address, wish->shift);
}

static inline void set_value(cel_repaint *job, const cel_wish *wish, int value) {
    int mask = ((1 << cel_page_bits(cel_wish_page(job, wish))) - 1) << wish->shift;
    uint16_t *halfword = &job->vram->halfwords[wish->address];
    *halfword = (uint16_t)((*halfword & ~mask) | value << wish->shift);
}

static bool pleases(const cel_wish *wish, uint16_t color) {
    return color == wish->color ||
           (!wish->blended && color && wish->color && (color ^ wish->color) == CEL_TEXEL_BLENDS);
}

static inline bool is_granted(const cel_repaint *job, const cel_wish *wish) {
    return pleases(wish, cel_page_color(job->vram, cel_wish_page(job, wish), value_of(job, wish)));
}

static int palette_size(const cel_repaint *job, const cel_wish *wish) {
    int room = job->palette_room[wish->page];
    return room ? room : 1 << cel_page_bits(cel_wish_page(job, wish));
}

static inline int within(int index, int size) {
    return index < size ? index : index % size;
}

static bool shares_palette(const cel_repaint *job, size_t page, size_t other) {
    return cel_same_palette(job->pages->items[page], job->pages->items[other]) &&
           job->palette_room[page] == job->palette_room[other];
}

static bool is_writable(const cel_repaint *job, uint32_t entry) {
    return job->uses[entry] == CEL_USE_FREE || job->uses[entry] == CEL_USE_SPARE_COLOR;
}

/* True when `peer` is shown through another palette from bits that `wish` would change. */
static inline bool is_rival(const cel_repaint *job, const cel_wish *wish, const cel_wish *peer) {
    return peer != wish && peer->seen &&
           peer->shift < wish->shift + cel_page_bits(cel_wish_page(job, wish)) &&
           wish->shift < peer->shift + cel_page_bits(cel_wish_page(job, peer));
}

static inline const cel_wish *find_rival(const cel_repaint *job, const cel_wish *wish) {
    EACH_PEER(job, wish, peer) {
        if (is_rival(job, wish, peer))
            return peer;
    }
    return NULL;
}

static inline int cost_of(const cel_repaint *job, const cel_wish *wish, uint32_t entry) {
    uint16_t color = job->vram->halfwords[entry];
    if (job->uses[entry] != CEL_USE_FOREIGN && pleases(wish, color))
        return color != wish->color;
    return !is_writable(job, entry) ? IMPOSSIBLE : job->uses[entry] == CEL_USE_FREE ? 4 : 8;
}

static inline void hold_entry(cel_repaint *job, const cel_wish *wish) {
    cel_page page = cel_wish_page(job, wish);
    uint32_t entry = cel_page_entry(page, value_of(job, wish));
    if (page.packing && is_writable(job, entry)) {
        if (!pleases(wish, job->vram->halfwords[entry]))
            job->vram->halfwords[entry] = wish->color;
        job->uses[entry] = CEL_USE_COLOR;
    }
}

/* Looks for an index that gives the wish and all its rivals exactly their colours. */
static bool grant(cel_repaint *job, const cel_wish *wish) {
    const cel_wish *all[CEL_FF9_MOST_PAGES];
    all[0] = wish;
    size_t count = 1;
    int packing = cel_wish_page(job, wish).packing;
    EACH_PEER(job, wish, peer) {
        if (!is_rival(job, wish, peer))
            continue;
        if (cel_wish_page(job, peer).packing != packing)
            return false;
        all[count++] = peer;
    }
    int best = wish->color, lowest = packing ? IMPOSSIBLE : 0, size = palette_size(job, wish);
    /* Its own index is tried first, and then all, from the one that last served this colour. */
    int own = within(value_of(job, wish), size),
        first = within(job->last_indices[wish->color], size);
    const cel_page page = cel_wish_page(job, wish);
    for (int step = -1; step < size && lowest > 0; step++) {
        int index = step < 0 ? own : first + step - (first + step < size ? 0 : size);
        int cost = cost_of(job, wish, cel_page_entry(page, index));
        for (size_t i = 1; i < count && cost < lowest; i++)
            cost += cost_of(job, all[i], cel_page_entry(cel_wish_page(job, all[i]), index));
        if (cost < lowest) {
            lowest = cost;
            best = index;
        }
    }
    if (lowest == IMPOSSIBLE)
        return false;
    set_value(job, wish, best);
    job->last_indices[wish->color] = (uint8_t)best;
    for (size_t i = 0; i < count; i++)
        hold_entry(job, all[i]);
    return true;
}

/* From the wish to an entry that is there to stay; UINT32_MAX for any other entry. */
static inline uint32_t distance_to(const cel_repaint *job, const cel_wish *wish, int index) {
    uint32_t entry = cel_page_entry(cel_wish_page(job, wish), index);
    return job->uses[entry] < CEL_USE_COLOR
               ? UINT32_MAX
               : cel_texel_distance(job->vram->halfwords[entry], wish->color, wish->blended);
}

static int nearest_index(const cel_repaint *job, const cel_wish *wish) {
    uint32_t lowest = UINT32_MAX;
    int nearest = 0, size = palette_size(job, wish);
    for (int index = 0; index < size && lowest > 0; index++) {
        uint32_t distance = distance_to(job, wish, index);
        nearest = distance < lowest ? index : nearest;
        lowest = CEL_MIN(lowest, distance);
    }
    return nearest;
}

typedef struct nearest_entry {
    uint32_t wish; /* the colour and blending that it is for, plus one */
    uint32_t distance;
    int index;
} nearest_entry;

/* The colours of a page's palette that are there to stay, once no more will be added. */
typedef struct held_colors {
    const cel_wish *model; /* a wish through that page; NULL before the first search */
    cel_color_finder finder;
    uint8_t indices[256];
    size_t count;
    nearest_entry recent[1 << RECENT_BITS];
} held_colors;

static void list_held(const cel_repaint *job, const cel_wish *model, held_colors *held) {
    cel_rgba colors[256];
    held->model = model;
    held->count = 0;
    memset(held->recent, 0, sizeof held->recent);
    for (int index = 0; index < palette_size(job, model); index++) {
        uint32_t entry = cel_page_entry(cel_wish_page(job, model), index);
        if (job->uses[entry] < CEL_USE_COLOR || !job->vram->halfwords[entry])
            continue;
        held->indices[held->count] = (uint8_t)index;
        colors[held->count++] = cel_color_widen(job->vram->halfwords[entry]);
    }
    if (held->count)
        cel_color_finder_init(&held->finder, colors, held->count);
}

static bool is_listed(const cel_repaint *job, const held_colors *held, const cel_wish *wish) {
    return held->model &&
           (held->model->page == wish->page || shares_palette(job, wish->page, held->model->page));
}

/* As nearest_index. The finder serves a visible colour whose blend bit does not matter. */
static inline nearest_entry nearest_held(const cel_repaint *job, const cel_wish *wish,
                                         held_colors *held) {
    if (!is_listed(job, held, wish))
        list_held(job, wish, held);
    uint32_t key = wish->color * 2u + wish->blended + 1;
    nearest_entry *entry = &held->recent[key * 0x9E3779B1u >> (32 - RECENT_BITS)];
    if (entry->wish == key)
        return *entry;
    int index = wish->blended || !wish->color || !held->count
                    ? nearest_index(job, wish)
                    : held->indices[cel_color_find(&held->finder, cel_color_widen(wish->color))];
    return *entry = (nearest_entry){key, distance_to(job, wish, index), index};
}

/* Takes the nearest index, or its own if that is as good. True when that misses the wish. */
static inline bool settle(cel_repaint *job, cel_wish *wish, nearest_entry nearest) {
    if (nearest.distance == UINT32_MAX)
        return false;
    int own = within(value_of(job, wish), palette_size(job, wish));
    int index = own == nearest.index || distance_to(job, wish, own) == nearest.distance
                    ? own
                    : nearest.index;
    set_value(job, wish, index);
    uint16_t color = cel_page_color(job->vram, cel_wish_page(job, wish), index);
    bool differs = !pleases(wish, color);
    wish->color = color;
    return differs;
}

/* True for the wishes whose index is free to change when the palette of `model` is rebuilt. */
static bool is_movable(const cel_repaint *job, const cel_wish *wish, const cel_wish *model) {
    return wish->seen &&
           (wish->page == model->page || shares_palette(job, wish->page, model->page)) &&
           job->uses[wish->address] != CEL_USE_FOREIGN && !find_rival(job, wish);
}

static size_t count_writable(const cel_repaint *job, const cel_wish *model) {
    size_t count = 0;
    for (int index = 0; index < palette_size(job, model); index++)
        count += is_writable(job, cel_page_entry(cel_wish_page(job, model), index));
    return count;
}

/* A colour that the palette has already keeps its entry, so that its texels keep their indices. */
static void store_colors(cel_repaint *job, const cel_wish *model, uint16_t *colors, size_t count) {
    for (int pass = 0; pass < 2; pass++) {
        for (int index = 0; index < palette_size(job, model); index++) {
            uint32_t entry = cel_page_entry(cel_wish_page(job, model), index);
            size_t found = 0;
            while (pass == 0 && found < count && colors[found] != job->vram->halfwords[entry])
                found++;
            if (found == count || !is_writable(job, entry))
                continue;
            job->vram->halfwords[entry] = colors[found];
            job->uses[entry] = CEL_USE_COLOR;
            colors[found] = colors[--count];
        }
    }
}

static cel_status choose_colors(cel_repaint *job, const cel_wish *model, cel_error *error) {
    enum {
        HELD = 1,
        PAINTED = 2
    };
    uint8_t *marks;
    uint16_t *texels, chosen[256], reduced[256];
    CEL_NEW(job->pages->arena, marks, UINT16_MAX + 1, error);
    CEL_NEW_RAW(job->pages->arena, texels, job->wishes.count, error);
    for (int index = 0; index < palette_size(job, model); index++) {
        uint32_t entry = cel_page_entry(cel_wish_page(job, model), index);
        marks[job->vram->halfwords[entry]] |= job->uses[entry] == CEL_USE_COLOR;
    }
    /* A few painted colours come out exactly, at the cost of the old ones that differ least. */
    size_t room = count_writable(job, model), painted = 0, count = 0, reduced_count;
    EACH_WISH(job, wish) {
        if (painted > room / 2)
            break;
        if (wish->source && !marks[wish->color] && wish->movable)
            marks[chosen[painted++] = wish->color] = PAINTED;
    }
    painted = painted <= room / 2 ? painted : 0;
    EACH_WISH(job, wish) {
        if (!(marks[wish->color] & (painted ? HELD | PAINTED : HELD)) && wish->movable)
            texels[count++] = wish->color;
    }
    CEL_TRY(cel_texels_reduce(texels, count, room - painted, job->pages->arena, reduced,
                              &reduced_count, error));
    memcpy(chosen + painted, reduced, reduced_count * sizeof *reduced);
    store_colors(job, model, chosen, painted + reduced_count);
    return CEL_OK;
}

/* A palette with too few entries for what was painted. */
typedef struct shortage {
    const cel_wish *model; /* one of the wishes that it could not grant; NULL when there is none */
    size_t room, changed;
} shortage;

static cel_status rebuild_palette(cel_repaint *job, shortage *lack, cel_error *error) {
    const cel_wish *model = lack->model;
    cel_page page = cel_wish_page(job, model);
    for (int index = 0; index < palette_size(job, model); index++) {
        uint8_t *use = &job->uses[cel_page_entry(page, index)];
        *use = *use == CEL_USE_COLOR ? CEL_USE_SPARE_COLOR : *use;
    }
    EACH_WISH(job, wish) {
        wish->movable = is_movable(job, wish, model);
        if (wish->seen && !wish->movable && is_granted(job, wish))
            hold_entry(job, wish);
    }
    EACH_WISH(job, wish) {
        if (wish->seen && wish->source && !wish->movable && !is_granted(job, wish) &&
            find_rival(job, wish))
            grant(job, wish);
    }
    lack->room = count_writable(job, model);
    CEL_TRY(choose_colors(job, model, error));
    held_colors held;
    held.model = NULL;
    EACH_WISH(job, wish) {
        if (wish->movable)
            lack->changed += settle(job, wish, nearest_held(job, wish, &held));
    }
    return CEL_OK;
}

static cel_status refuse(const cel_repaint *job, const cel_wish *wish, cel_error *error) {
    cel_page page = cel_wish_page(job, wish);
    int u = (int)(cel_vram_address((int)wish->address - page.x, 0) << page.packing) +
            wish->shift / cel_page_bits(page);
    int v = (int)(wish->address / CEL_VRAM_WIDTH) - page.y;
    const char *name = job->sources.items[wish->source - 1];
    const cel_wish *rival = find_rival(job, wish);
    if (!rival || job->uses[wish->address] == CEL_USE_FOREIGN)
        return CEL_FAIL(error, CEL_ERROR_REFUSED,
                        "pixel (%d, %d) of %s, or its palette, lies outside the scene's TIMs, in "
                        "video memory that the game uses for other things; leave it as it was",
                        u, v, name);
    return CEL_FAIL(
        error, CEL_ERROR_REFUSED,
        "pixel (%d, %d) of %s is also shown through the palette of texture %u, and no "
        "index has the right colour in both; %s",
        u, v, name, rival->page,
        rival->source
            ? "edit it in only one of them"
            : "leave it as it was, or pass --colors nearest to let that texture change too");
}

static cel_status grant_seen(cel_repaint *job, cel_error *error) {
    shortage lacks[CEL_FF9_MOST_PAGES] = {};
    EACH_WISH(job, wish) {
        if (wish->seen && !wish->source)
            hold_entry(job, wish);
    }
    EACH_WISH(job, wish) {
        if (!wish->seen || !wish->source)
            continue;
        if (job->uses[wish->address] == CEL_USE_FOREIGN)
            return refuse(job, wish, error);
        /* Once a palette is known to be short, rebuilding it serves all that share no texel. */
        if ((lacks[wish->page].model && !find_rival(job, wish)) || grant(job, wish))
            continue;
        EACH_PEER(job, wish, peer) {
            if (job->loose && !peer->source && is_rival(job, wish, peer))
                peer->seen = false;
        }
        if (!(job->loose && grant(job, wish)) && cel_wish_page(job, wish).packing)
            lacks[wish->page].model = wish;
    }
    for (size_t page = 0; page < CEL_FF9_MOST_PAGES; page++) {
        if (lacks[page].model)
            CEL_TRY(rebuild_palette(job, &lacks[page], error));
    }
    EACH_WISH(job, wish) {
        if (wish->seen && wish->source && !is_granted(job, wish))
            return refuse(job, wish, error);
    }
    for (const shortage *lack = lacks; lack < lacks + CEL_FF9_MOST_PAGES; lack++) {
        if (lack->changed)
            cel_report(
                job->reporter, CEL_LEVEL_WARNING,
                "%s: its palette has room for %zu colours, so %zu texel%s took the nearest one",
                job->sources.items[lack->model->source - 1], lack->room, lack->changed,
                cel_plural(lack->changed));
    }
    return CEL_OK;
}

/* Texels that no face shows through this palette get what is left over. */
static void grant_unseen(cel_repaint *job) {
    size_t left_out = 0;
    const cel_wish *example = NULL;
    held_colors held;
    held.model = NULL;
    EACH_WISH(job, wish) {
        if (wish->seen || !wish->source)
            continue;
        uint8_t use = job->uses[wish->address];
        bool may_change = use == CEL_USE_FREE || use == CEL_USE_TEXELS;
        bool is_alone = may_change && !find_rival(job, wish);
        /* A palette is listed once it is full, and then has the colour or never will. */
        bool is_hopeless =
            is_alone && is_listed(job, &held, wish) && nearest_held(job, wish, &held).distance;
        if (may_change && !is_hopeless && grant(job, wish))
            continue;
        if (!is_alone || settle(job, wish, nearest_held(job, wish, &held))) {
            left_out++;
            example = wish;
        }
    }
    if (example)
        cel_report(job->reporter, CEL_LEVEL_WARNING,
                   "%s: %zu changed pixel%s that no face shows could not be stored exactly",
                   job->sources.items[example->source - 1], left_out, cel_plural(left_out));
}

static cel_status store_block(const cel_repaint *job, cel_tim_block *block, cel_error *error) {
    uint8_t *data = cel_duplicate(job->pages->arena, block->data.data, block->data.size);
    CEL_NEED(data, error);
    block->data.data = data;
    for (int y = 0; y < block->rect.height; y++) {
        uint32_t line = cel_vram_address(0, block->rect.y + y);
        if (memcmp(job->vram->halfwords + line, job->pages->stored->halfwords + line,
                   CEL_VRAM_WIDTH * sizeof(uint16_t)) == 0)
            continue;
        for (int x = 0; x < block->rect.width; x++) {
            uint32_t address = cel_vram_address(block->rect.x + x, block->rect.y + y);
            if (job->vram->halfwords[address] != job->pages->stored->halfwords[address])
                cel_store16(data + 2 * (y * block->rect.width + x), job->vram->halfwords[address]);
        }
    }
    return CEL_OK;
}

cel_status cel_repaint_finish(cel_repaint *job, cel_error *error) {
    CEL_TRY(grant_seen(job, error));
    grant_unseen(job);
    for (size_t i = 0; i < job->scene->tim_count; i++) {
        CEL_TRY(store_block(job, &job->scene->tims[i].palette, error));
        CEL_TRY(store_block(job, &job->scene->tims[i].pixels, error));
    }
    return CEL_OK;
}
