/* Keeps the OBJ kernel inside its memory, and puts a canvas's OBJs in order. */
#include "base/util.h"
#include "video/kernels.h"

/* The kernel reads texels a halfword at a time, at offsets of 16 bits, and checks nothing. */
static bool kernel_can_read(const cel_obj_job *job, size_t size) {
    uint64_t reach = cel_obj_reach(job->placed.obj, &job->layout);
    return reach < size && reach - job->layout.base <= UINT16_MAX;
}

[[gnu::noinline]] static void draw_from_copy(const cel_kernels *kernels, const cel_surface *surface,
                                             cel_obj_job job, size_t size, bool wraps) {
    uint8_t copy[CEL_MAX_OBJ_SIDE * CEL_MAX_OBJ_SIDE * 2 + 1], *to = copy;
    unsigned width = (unsigned)cel_obj_width(job.placed.obj);
    unsigned height = (unsigned)cel_obj_height(job.placed.obj);
    unsigned depth = job.layout.depth, row = width / 8 * depth;
    memset(copy, 0, row * height + 1);
    for (unsigned v = 0; v < height; v++) {
        for (unsigned u = 0; u < width; u += 8, to += depth) {
            uint64_t from = cel_texel_address(&job.layout, u, v);
            if (wraps)
                from &= size - 1;
            if (from < size)
                memcpy(to, job.memory + from, (size_t)CEL_MIN(depth, size - from));
        }
    }
    job.memory = copy;
    job.layout = (cel_texel_layout){0, row, depth, row * 8, depth};
    kernels->draw_obj(surface, &job);
}

void cel_obj_draw(const cel_kernels *kernels, const cel_surface *surface, const cel_obj_job *job,
                  size_t size, bool wraps) {
    cel_rect box = cel_placed_area(&job->placed);
    if (box.x >= surface->width || box.x <= -box.width || box.y >= surface->bottom ||
        box.y <= surface->top - box.height)
        return;
    if (kernel_can_read(job, size))
        kernels->draw_obj(surface, job);
    else
        draw_from_copy(kernels, surface, *job, size, wraps);
}

void cel_raster_draw_with(const cel_kernels *kernels, cel_raster_canvas canvas, cel_bytes tiles,
                          const cel_raster_obj *objs, size_t count) {
    cel_surface surface = {canvas.pixels, NULL, canvas.width, canvas.width, 0, canvas.height};
    for (unsigned priority = 4; priority--;) {
        for (size_t i = count; i--;) {
            cel_obj obj = objs[i].placed.obj;
            if (cel_obj_priority(obj) != priority || !cel_obj_shows(obj))
                continue;
            unsigned slot_size = objs[i].layout.depth == 4 ? 16 : canvas.extended ? 256 : 0;
            cel_obj_job job = {.placed = objs[i].placed,
                               .layout = objs[i].layout,
                               .memory = tiles.data,
                               .color_base = (uint16_t)(cel_obj_palette(obj) * slot_size)};
            cel_obj_draw(kernels, &surface, &job, tiles.size, false);
        }
    }
}

void cel_raster_draw(cel_raster_canvas canvas, cel_bytes tiles, const cel_raster_obj *objs,
                     size_t count) {
    cel_raster_draw_with(cel_kernels_best(), canvas, tiles, objs, count);
}
