/* Tries the palettes and ways of cutting that could suit the art, and keeps the cheapest result. */
#include "image/image.h"
#include "make/job.h"

#include <celkit/limits.h>

enum {
    DEFAULT_OBJ_COST = 256, /* OAM's 128 entries go with the 32 KiB that tile numbers reach */
    MOST_OBJ_COST = 65536,
    CROWDED_OBJ_WEIGHT = 4096,
};

typedef struct search {
    cel_make_job *job;
    cel_arena *arena; /* of the caller */
    cel_arena lasting, for_planes, for_attempt, for_result, for_best;
    cel_made best;
    uint64_t best_cost;
    bool may_share_less; /* a higher price of repeats could change the last result */
    bool tiles_ran_out;
    size_t crowded_picture, crowd; /* the cell with too many OBJs, if that was the obstacle */
} search;

static size_t find_crowd(const cel_cut *cuts, size_t count, size_t *picture) {
    size_t most = 0;
    for (size_t i = 0, objs = 0; i < count; i++) {
        objs = cuts[i].chips.count +
               (i && cuts[i - 1].rest.picture == cuts[i].rest.picture ? objs : 0);
        if (objs > most) {
            most = objs;
            *picture = cuts[i].rest.picture;
        }
    }
    return most;
}

/* CEL_ERROR_FULL when the tiles do not fit, and CEL_ERROR_REFUSED when a cell's OBJs do not. */
static cel_status attempt(search *s, const cel_recipe *recipe, cel_planes *planes) {
    cel_arena_free(&s->for_attempt);
    cel_arena_free(&s->for_result);
    cel_cut *cuts;
    CEL_TRY(cel_make_cuts(s->job, recipe, planes, &s->for_attempt, &cuts, &s->may_share_less));
    size_t picture = 0, crowd = find_crowd(cuts, planes->count, &picture);
    if (crowd > CEL_MAKE_CELL_OBJS) {
        s->crowd = crowd;
        s->crowded_picture = picture;
        return CEL_ERROR_REFUSED;
    }
    cel_made made = {.palette = recipe->scheme->palette};
    CEL_TRY(cel_make_store(s->job, recipe, cuts, planes->count, &s->for_result, &s->for_attempt,
                           &made));
    uint64_t cost = made.tiles.data.size;
    for (size_t i = 0; i < planes->count; i++)
        cost += (uint64_t)cuts[i].chips.count * s->job->options.obj_cost;
    if (cost < s->best_cost) {
        cel_arena former = s->for_best;
        s->for_best = s->for_result;
        s->for_result = former;
        s->best = made;
        s->best_cost = cost;
    }
    return CEL_OK;
}

/* Where a result does not fit, tries once more with all the weight on what ran out. */
static cel_status attempt_or_adapt(search *s, cel_recipe recipe, cel_planes *planes,
                                   bool last_mapping) {
    cel_status status = attempt(s, &recipe, planes);
    if (status == CEL_ERROR_REFUSED || (status == CEL_ERROR_FULL && last_mapping)) {
        recipe.obj_weight = status == CEL_ERROR_FULL ? 1 : CROWDED_OBJ_WEIGHT;
        s->tiles_ran_out |= status == CEL_ERROR_FULL;
        status = attempt(s, &recipe, planes);
        s->may_share_less = true;
    }
    s->tiles_ran_out |= status == CEL_ERROR_FULL;
    return status;
}

static cel_status try_scheme(search *s, const cel_scheme *scheme) {
    static const unsigned repeat_prices[] = {1, 3, 0}; /* the most sharing first */
    const cel_make_options *options = &s->job->options;
    cel_planes planes;
    cel_arena_free(&s->for_planes);
    CEL_TRY(cel_make_planes(s->job, scheme, &s->for_planes, &planes));
    unsigned tile_bytes = scheme->depth * 8;
    cel_mapping last = options->has_mapping ? options->mapping : CEL_MAPPING_1D_256;
    cel_recipe recipe = {.scheme = scheme,
                         .mapping = options->has_mapping ? last : CEL_MAPPING_1D_32,
                         .obj_weight = (options->obj_cost + tile_bytes - 1) / tile_bytes};
    for (bool coarser = true; coarser && recipe.mapping <= last; recipe.mapping++) {
        recipe.tile_step = CEL_MAX(cel_mapping_step(recipe.mapping) / tile_bytes, 1);
        coarser = false;
        for (size_t i = 0; i < CEL_COUNT_OF(repeat_prices) && !coarser; i++) {
            recipe.repeat_price = repeat_prices[i];
            cel_status status = attempt_or_adapt(s, recipe, &planes, recipe.mapping == last);
            coarser = status == CEL_ERROR_FULL && i == 0 && recipe.mapping < last;
            if (status != CEL_ERROR_FULL && status != CEL_ERROR_REFUSED)
                CEL_TRY(status);
            if (!s->may_share_less)
                break;
        }
    }
    return CEL_OK;
}

/* `*settled` says that one row does it, which no other scheme or greater depth can better. */
static cel_status try_depth(search *s, unsigned depth, bool *settled, bool *usable) {
    const cel_make_job *job = s->job;
    for (int own = 1; own >= 0 && !*settled; own--) {
        cel_scheme *scheme;
        CEL_NEW(&s->lasting, scheme, 1, job->error);
        scheme->depth = depth;
        if (own && job->options.palette)
            cel_scheme_from_palette(job, job->options.palette, scheme);
        else if (own && job->indexed)
            CEL_TRY(cel_scheme_from_indices(job, &s->lasting, scheme));
        else if (!own && !job->options.palette)
            CEL_TRY(cel_scheme_choose(job, &s->lasting, scheme));
        if (scheme->row_count)
            CEL_TRY(try_scheme(s, scheme));
        *usable |= scheme->row_count > 0;
        *settled = scheme->row_count == 1;
    }
    return CEL_OK;
}

static cel_status explain_failure(const search *s, bool usable) {
    const cel_make_job *job = s->job;
    if (!usable)
        return CEL_FAIL(
            job->error, CEL_ERROR_REFUSED,
            "the art has %zu colours, and 16 rows at 4 bits hold 240; use --depth 8 or --reduce",
            job->ink_count - 1);
    if (!s->tiles_ran_out)
        return cel_make_blame(job, s->crowded_picture,
                              CEL_FAIL(job->error, CEL_ERROR_REFUSED,
                                       "the picture needs %zu OBJs, and the console has %d; use "
                                       "fewer colours, or --depth 8",
                                       s->crowd, CEL_MAKE_CELL_OBJS));
    cel_mapping mapping = job->options.has_mapping ? job->options.mapping : CEL_MAPPING_1D_256;
    return CEL_FAIL(job->error, CEL_ERROR_REFUSED,
                    "the tiles need more than the %u KiB that this mapping reaches; use %s",
                    (unsigned)cel_mapping_step(mapping),
                    mapping != CEL_MAPPING_1D_256 ? "a coarser --mapping, or none"
                    : job->options.transfer       ? "smaller pictures"
                                                  : "--transfer, which loads one cell at a time");
}

/* Copies the best result to the caller's arena, as all that it was made from is about to go. */
static cel_status hand_over(const search *s, cel_made *made) {
    cel_error *error = s->job->error;
    *made = s->best;
    made->animation = s->job->art->animation;
    made->cells.labels = made->animation.labels;
    CEL_NEED(made->tiles.data.data =
                 cel_duplicate(s->arena, made->tiles.data.data, made->tiles.data.size),
             error);
    if (!s->job->options.palette)
        CEL_NEED(made->palette.colors =
                     cel_duplicate(s->arena, made->palette.colors, made->palette.color_count * 2),
                 error);
    CEL_NEW_RAW(s->arena, made->cells.cells, made->cells.cell_count, error);
    for (size_t i = 0; i < made->cells.cell_count; i++) {
        cel_ncer_cell *cell = &made->cells.cells[i];
        *cell = s->best.cells.cells[i];
        if (cell->obj_count)
            CEL_NEED(cell->objs =
                         cel_duplicate(s->arena, cell->objs, cell->obj_count * sizeof(cel_obj)),
                     error);
    }
    return CEL_OK;
}

static cel_status check_input(const cel_artwork *art, const cel_make_options *options,
                              cel_error *error) {
    if (!art->picture_count)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "there are no pictures");
    if ((options->depth && options->depth != 4 && options->depth != 8) ||
        options->mapping > CEL_MAPPING_2D || options->most_colors > 255 ||
        options->obj_cost > MOST_OBJ_COST)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "an option is outside its documented range");
    if (options->palette && options->most_colors)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT,
                        "a fixed palette cannot be reduced; use --colors nearest");
    if (options->transfer && options->has_mapping && options->mapping == CEL_MAPPING_2D)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "VRAM transfer needs a 1D mapping");
    uint64_t pixels = 0;
    for (size_t i = 0; i < art->picture_count; i++)
        pixels += cel_image_area(&art->pictures[i].image);
    return cel_movie_check_size(art->picture_count, pixels / art->picture_count, error);
}

static cel_status run(search *s, const cel_artwork *art, cel_make_options options, cel_made *made,
                      cel_error *error) {
    CEL_TRY(check_input(art, &options, error));
    if (!options.obj_cost)
        options.obj_cost = DEFAULT_OBJ_COST;
    if (!options.depth && options.palette)
        options.depth = options.palette->extended ? 8 : options.palette->depth;
    CEL_NEW(&s->lasting, s->job, 1, error);
    s->job->art = art;
    s->job->options = options;
    s->job->error = error;
    CEL_TRY(cel_make_inks(s->job, &s->lasting));
    bool settled = false, usable = false;
    for (unsigned depth = 4; depth <= 8; depth += 4)
        if (!options.depth || options.depth == depth)
            CEL_TRY(try_depth(s, depth, &settled, &usable));
    return s->best_cost == UINT64_MAX ? explain_failure(s, usable) : hand_over(s, made);
}

cel_status cel_make(const cel_artwork *art, const cel_make_options *options, cel_arena *arena,
                    cel_made *made, cel_error *error) {
    cel_arena empty = {.limit = arena->limit};
    search s = {NULL, arena, empty, empty, empty, empty, empty, .best_cost = UINT64_MAX};
    cel_status status = run(&s, art, options ? *options : (cel_make_options){}, made, error);
    cel_arena_free(&s.lasting);
    cel_arena_free(&s.for_planes);
    cel_arena_free(&s.for_attempt);
    cel_arena_free(&s.for_result);
    cel_arena_free(&s.for_best);
    return status;
}
