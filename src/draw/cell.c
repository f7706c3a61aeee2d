/* Cells, alone or transformed and stacked, on a canvas. */
#include "base/text.h"
#include "draw/draw.h"

static const cel_rect empty_cell = {0, 0, 8, 8};

cel_status cel_check_number(const char *noun, size_t number, size_t count, cel_error *error) {
    if (number < count)
        return CEL_OK;
    return CEL_FAIL(error, CEL_ERROR_NOT_FOUND,
                    "there is no %s %zu; the file has %zu %s%s, counted from 0", noun, number,
                    count, noun, cel_plural(count));
}

cel_status cel_figure_add(cel_figure *figure, const cel_graphics *graphics, const cel_part *part,
                          cel_arena *arena, cel_error *error) {
    cel_placer placer;
    if (!cel_placer_init(&placer, &part->transform, part->cell->obj_count > 1))
        return CEL_OK;
    for (size_t i = 0; i < part->cell->obj_count; i++) {
        cel_obj obj = part->cell->objs[i];
        cel_raster_obj drawn;
        if (!cel_obj_shows(obj) || !cel_obj_place(obj, &placer, &drawn.placed))
            continue;
        drawn.layout = cel_obj_layout(obj, graphics->cells, part->cell, graphics->tiles);
        CEL_PUSH(arena, figure->objs, drawn, error);
        cel_rect area = cel_placed_area(&drawn.placed);
        figure->bounds = cel_rect_union(figure->bounds, area);
        figure->depth = CEL_MAX(figure->depth, cel_obj_depth(obj));
        figure->obj_pixels += (uint64_t)area.width * (uint64_t)area.height;
    }
    return CEL_OK;
}

cel_status cel_figure_draw(cel_figure *figure, const cel_graphics *graphics, cel_arena *arena,
                           cel_canvas *canvas, cel_error *error) {
    CEL_TRY(cel_canvas_new(figure->bounds.width ? figure->bounds : empty_cell,
                           CEL_MAX(figure->depth, 4), arena, canvas, error));
    for (size_t i = 0; i < figure->objs.count; i++) {
        figure->objs.items[i].placed.x += canvas->origin_x;
        figure->objs.items[i].placed.y += canvas->origin_y;
    }
    cel_raster_canvas target = {canvas->pixels, canvas->width, canvas->height,
                                cel_graphics_extended(graphics)};
    cel_raster_draw(target, graphics->tiles->data, figure->objs.items, figure->objs.count);
    return CEL_OK;
}

cel_status cel_draw_cell(const cel_graphics *graphics, size_t cell, cel_arena *arena,
                         cel_canvas *canvas, cel_error *error) {
    CEL_TRY(cel_check_number("cell", cell, graphics->cells->cell_count, error));
    cel_figure figure = {};
    cel_part part = {&graphics->cells->cells[cell], cel_transform_move(0, 0)};
    CEL_TRY(cel_figure_add(&figure, graphics, &part, arena, error));
    return cel_figure_draw(&figure, graphics, arena, canvas, error);
}

bool cel_cell_extent(const cel_ncer_cell *cell, cel_canvas *extent) {
    cel_rect bounds = cel_cell_bounds(cell);
    unsigned depth = 4;
    for (size_t i = 0; i < cell->obj_count; i++)
        if (cel_obj_shows(cell->objs[i]))
            depth = CEL_MAX(depth, cel_obj_depth(cell->objs[i]));
    cel_rect rect = bounds.width ? bounds : empty_cell;
    *extent = (cel_canvas){NULL, rect.width, rect.height, -rect.x, -rect.y, depth};
    return bounds.width > 0;
}
