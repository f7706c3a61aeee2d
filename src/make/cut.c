/* Cuts planes into chips: first what repeats, then a cover of the rest. Twins copy the result. */
#include "make/job.h"
#include "os/parallel.h"

typedef struct cutter {
    const cel_recipe *recipe;
    cel_plane *planes;
    cel_cut *cuts;
} cutter;

/* A cover of a plane without the chips in `taken`. */
typedef struct cel_known_cover {
    struct cel_known_cover *earlier;
    unsigned tile_step, obj_weight;
    cel_cover_rects taken, cover;
} cel_known_cover;

cel_status cel_cut_take(cel_cut *cut, cel_rect rect, cel_arena *arena, cel_error *error) {
    static const uint8_t blank[CEL_MAKE_OBJ_SIDE * CEL_MAKE_OBJ_SIDE] = {};
    uint8_t *values;
    CEL_NEW_RAW(arena, values, cel_rect_area(rect), error);
    cel_plane_read(&cut->rest, rect, 0, values);
    if (memcmp(values, blank, cel_rect_area(rect)) == 0)
        return CEL_OK;
    cel_rect part = cel_rect_clip(rect, cut->rest.rect);
    for (int y = part.y; y < part.y + part.height; y++)
        memset(cut->rest.values + cel_rect_at(cut->rest.rect, part.x, y), 0, (size_t)part.width);
    CEL_PUSH(arena, cut->chips, ((cel_chip){rect, values, 0}), error);
    return CEL_OK;
}

/* A coarser step makes no OBJ cheaper, so a cover stays the best if none of its own gets dearer. */
static bool still_holds(const cel_known_cover *known, const cel_cut *cut,
                        const cel_recipe *recipe) {
    if (known->obj_weight != recipe->obj_weight || known->tile_step > recipe->tile_step ||
        known->taken.count != cut->chips.count)
        return false;
    for (size_t i = 0; i < known->taken.count; i++)
        if (memcmp(&known->taken.items[i], &cut->chips.items[i].rect, sizeof(cel_rect)) != 0)
            return false;
    for (size_t i = 0; known->tile_step < recipe->tile_step && i < known->cover.count; i++)
        if (cel_grid_count(known->cover.items[i]) % recipe->tile_step)
            return false;
    return true;
}

static cel_status remember(cel_plane *plane, cel_cut *cut, const cel_recipe *recipe,
                           cel_arena *arena, cel_error *error) {
    cel_known_cover *known;
    CEL_NEW(arena, known, 1, error);
    CEL_NEED(cut->cover.items =
                 cel_duplicate(arena, cut->cover.items, cut->cover.count * sizeof(cel_rect)),
             error);
    *known = (cel_known_cover){plane->covers, recipe->tile_step, recipe->obj_weight,
                               .cover = cut->cover};
    CEL_NEW_RAW(arena, known->taken.items, cut->chips.count, error);
    for (size_t i = 0; i < cut->chips.count; i++)
        known->taken.items[known->taken.count++] = cut->chips.items[i].rect;
    plane->covers = known;
    return CEL_OK;
}

static cel_status cover_rest(void *context, size_t index, cel_worker *worker, cel_error *error) {
    const cutter *with = context;
    cel_cut *cut = &with->cuts[index];
    cel_rect area = cut->rest.rect;
    if (cut->rest.twin)
        return CEL_OK;
    for (const cel_known_cover *known = cut->rest.covers; known; known = known->earlier)
        if (still_holds(known, cut, with->recipe)) {
            cut->cover = known->cover;
            return CEL_OK;
        }
    cel_cover_job job = {.mask = cut->rest.values,
                         .width = area.width,
                         .height = area.height,
                         .last_x = CEL_MAKE_LAST_X - area.x,
                         .last_y = CEL_MAKE_LAST_Y - area.y,
                         .tile_step = with->recipe->tile_step,
                         .obj_weight = with->recipe->obj_weight};
    CEL_TRY(cel_cover(&job, &worker->scratch, &cut->cover, error));
    return remember(&with->planes[index], cut, with->recipe, &worker->kept, error);
}

static cel_status take_cover(cel_cut *cut, cel_arena *arena, cel_error *error) {
    for (size_t i = 0; i < cut->cover.count; i++) {
        cel_rect found = cut->cover.items[i];
        cel_rect rect = {cut->rest.rect.x + found.x, cut->rest.rect.y + found.y, found.width,
                         found.height};
        CEL_TRY(cel_cut_take(cut, rect, arena, error));
    }
    return CEL_OK;
}

static cel_status copy_twin(cel_cut *cut, const cel_cut *twin, cel_arena *arena, cel_error *error) {
    cel_rect from = twin->rest.rect, to = cut->rest.rect;
    unsigned flip = cut->rest.twin_flip;
    for (size_t i = 0; i < twin->chips.count; i++) {
        cel_chip chip = twin->chips.items[i];
        int x = chip.rect.x - from.x, y = chip.rect.y - from.y;
        chip.rect.x = to.x + (flip & CEL_MAKE_FLIP_X ? to.width - x - chip.rect.width : x);
        chip.rect.y = to.y + (flip & CEL_MAKE_FLIP_Y ? to.height - y - chip.rect.height : y);
        chip.flip = flip;
        CEL_PUSH(arena, cut->chips, chip, error);
    }
    return CEL_OK;
}

cel_status cel_make_cuts(const cel_make_job *job, const cel_recipe *recipe, cel_planes *planes,
                         cel_arena *arena, cel_cut **result, bool *repeated) {
    cel_cut *cuts;
    CEL_NEW(arena, cuts, planes->count, job->error);
    for (size_t i = 0; i < planes->count; i++) {
        cel_plane *rest = &cuts[i].rest;
        *rest = planes->items[i];
        if (!rest->twin)
            CEL_NEED(rest->values = cel_duplicate(arena, rest->values, cel_rect_area(rest->rect)),
                     job->error);
    }
    if (recipe->repeat_price)
        CEL_TRY(cel_take_repeats(job, recipe, planes, cuts, arena));
    cutter with = {recipe, planes->items, cuts};
    cel_parallel how = {.threads = planes->count < 8 ? 1 : job->options.threads,
                        .arena = planes->arena};
    CEL_TRY(cel_parallel_run(&how, planes->count, cover_rest, &with, job->error));
    *repeated = false;
    for (size_t i = 0; i < planes->count; i++) {
        const cel_plane *twin = cuts[i].rest.twin;
        *repeated |= cuts[i].chips.count > 0;
        CEL_TRY(twin ? copy_twin(&cuts[i], &cuts[twin - planes->items], arena, job->error)
                     : take_cover(&cuts[i], arena, job->error));
    }
    *result = cuts;
    return CEL_OK;
}
