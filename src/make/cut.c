/* Cuts planes into chips: first what repeats, then a cover of the rest. Twins copy the result. */
#include "make/job.h"
#include "os/parallel.h"

typedef struct cutter {
    const cel_recipe *recipe;
    cel_plane *planes;
    cel_cut *cuts;
} cutter;

cel_status cel_cut_take(cel_cut *cut, cel_rect rect, cel_arena *arena, cel_error *error) {
    static const uint8_t blank[CEL_MAKE_OBJ_SIDE * CEL_MAKE_OBJ_SIDE] = {0};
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

static cel_status cover_rest(void *context, size_t index, cel_worker *worker, cel_error *error) {
    const cutter *with = context;
    cel_cut *cut = &with->cuts[index];
    cel_rect area = cut->rest.rect;
    if (cut->rest.twin)
        return CEL_OK;
    cel_cover_job job = {.mask = cut->rest.values,
                         .width = area.width,
                         .height = area.height,
                         .last_x = CEL_MAKE_LAST_X - area.x,
                         .last_y = CEL_MAKE_LAST_Y - area.y,
                         .tile_step = with->recipe->tile_step,
                         .obj_weight = with->recipe->obj_weight};
    cel_plane *whole = cut->chips.count ? NULL : &with->planes[index];
    if (!whole || whole->cover_step != job.tile_step || whole->cover_weight != job.obj_weight) {
        cel_cover_rects *cover = &cut->rest.cover;
        CEL_TRY(cel_cover(&job, &worker->scratch, cover, error));
        CEL_NEED(cover->items =
                     cel_duplicate(&worker->kept, cover->items, cover->count * sizeof(cel_rect)),
                 error);
    }
    if (whole) {
        whole->cover = cut->rest.cover;
        whole->cover_step = job.tile_step;
        whole->cover_weight = job.obj_weight;
    }
    return CEL_OK;
}

static cel_status take_cover(cel_cut *cut, cel_arena *arena, cel_error *error) {
    for (size_t i = 0; i < cut->rest.cover.count; i++) {
        cel_rect found = cut->rest.cover.items[i];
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
