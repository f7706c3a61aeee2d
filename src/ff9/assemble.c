/* Gives faces their vertex numbers and texture records, in objects that the game can take. */
#include "ff9/geometry.h"
#include "ff9/mesh.h"
#include "ff9/split.h"

enum {
    UNNUMBERED = UINT16_MAX
};

typedef struct assembly {
    const cel_ff9_scene *scene;
    const cel_ff9_pages *pages;
    const cel_ff9_parts *parts;
    size_t number; /* of the group */
    const cel_ff9_group *old;
    cel_ff9_group group;
    bool page_used[CEL_FF9_MOST_PAGES];
    cel_ff9_objects objects;
    cel_arena *arena;
} assembly;

static size_t page_number(const assembly *job, cel_ff9_texture texture) {
    return cel_ff9_pages_find(job->pages, cel_ff9_page_of(texture));
}

static bool shows(const assembly *job, const cel_ff9_face *face, cel_ff9_surface surface) {
    return page_number(job, job->group.textures[face->texture]) == surface.page &&
           cel_ff9_look_of(&job->group, face) == surface.look;
}

static cel_status choose_record(assembly *job, cel_ff9_surface surface, cel_ff9_face *face,
                                cel_error *error) {
    cel_ff9_group *group = &job->group;
    face->translucent = surface.look != CEL_BLEND_NONE;
    face->blend = face->translucent ? surface.look : 0;
    size_t count = CEL_MIN(group->texture_count, CEL_FF9_MOST_TEXTURES), spare = count;
    for (size_t i = 0; i < count; i++) {
        face->texture = (uint8_t)i;
        if (shows(job, face, surface))
            return CEL_OK;
        if (!job->page_used[page_number(job, group->textures[face->texture])])
            spare = face->texture;
    }
    if (spare == CEL_FF9_MOST_TEXTURES) {
        size_t needed = 0;
        for (size_t i = 0; i < CEL_FF9_MOST_PAGES; i++)
            needed += job->page_used[i];
        needed = CEL_MAX(needed, CEL_FF9_MOST_TEXTURES + 1);
        return CEL_FAIL(error, CEL_ERROR_REFUSED,
                        "a group needs %zu textures, %zu over the limit of %d; combine some images",
                        needed, needed - CEL_FF9_MOST_TEXTURES, CEL_FF9_MOST_TEXTURES);
    }
    cel_page page = job->pages->items[surface.page];
    group->textures[spare] = (cel_ff9_texture){cel_page_tpage(page), cel_page_clut(page)};
    group->texture_count = CEL_MAX(group->texture_count, spare + 1);
    face->texture = (uint8_t)spare;
    return CEL_OK;
}

static cel_status make_face(assembly *job, const cel_ff9_polygon *polygon, cel_ff9_face *face,
                            cel_error *error) {
    if (polygon->original)
        *face = *polygon->original;
    face->corner_count = polygon->corner_count;
    memcpy(face->tint, polygon->surface.tint, sizeof face->tint);
    for (size_t c = 0; c < face->corner_count; c++)
        face->corners[c] =
            (cel_ff9_corner){UNNUMBERED, polygon->corners[c].u, polygon->corners[c].v};
    if (polygon->original && shows(job, face, polygon->surface))
        return CEL_OK;
    return choose_record(job, polygon->surface, face, error);
}

/* An object's vertices while its corners are given theirs. */
typedef struct numbering {
    cel_ff9_object *object;
    bool *used;
    uint32_t *by_place; /* a hash table of the last used vertex at each place, plus 1 */
    size_t mask, spare; /* no vertex before `spare` is unused */
} numbering;

static uint32_t *slot_at(const numbering *all, cel_ff9_vertex at) {
    for (size_t i = (size_t)cel_ff9_mix_vertex(0, at);; i++) {
        uint32_t *slot = &all->by_place[i & all->mask];
        if (!*slot || cel_ff9_vertex_equal(all->object->vertices[*slot - 1], at))
            return slot;
    }
}

/* A vertex in use at that place, or else one that is not in use, or else the next new one. */
static size_t any_vertex(numbering *all, cel_ff9_vertex at) {
    uint32_t known = *slot_at(all, at);
    while (all->spare < all->object->vertex_count && all->used[all->spare])
        all->spare++;
    return known ? known - 1 : all->spare;
}

typedef enum claim {
    CLAIM_UNMOVED,
    CLAIM_MOVED, /* a vertex that all its corners have left goes with them */
    CLAIM_ANY,
} claim;

static void number_corners(const cel_ff9_polygon *polygons, claim kind, numbering *all) {
    cel_ff9_object *object = all->object;
    for (size_t i = 0; i < object->face_count; i++) {
        const cel_ff9_face *original = polygons[i].original;
        for (size_t c = 0; c < polygons[i].corner_count; c++) {
            cel_ff9_corner *corner = &object->faces[i].corners[c];
            cel_ff9_vertex at = polygons[i].corners[c].at;
            if (corner->vertex != UNNUMBERED || (kind != CLAIM_ANY && !original))
                continue;
            size_t number = kind == CLAIM_ANY ? any_vertex(all, at) : original->corners[c].vertex;
            if (!cel_ff9_vertex_equal(object->vertices[number], at) &&
                (kind == CLAIM_UNMOVED || all->used[number]))
                continue;
            object->vertices[number] = at;
            object->vertex_count = CEL_MAX(object->vertex_count, number + 1);
            all->used[number] = true;
            uint32_t *slot = slot_at(all, at);
            *slot = CEL_MAX(*slot, (uint32_t)number + 1);
            corner->vertex = (uint16_t)number;
        }
    }
}

static bool suits_game(const cel_ff9_object *object) {
    return object->vertex_count > 0 && object->vertex_count <= CEL_FF9_MOST_VERTICES &&
           object->vertex_count % CEL_FF9_VERTEX_BATCH == 0;
}

static cel_status add_part(assembly *job, const cel_ff9_part *part, cel_error *error) {
    cel_ff9_object before = part->original ? *part->original : (cel_ff9_object){};
    cel_ff9_object object = {.layer = part->layer, .vertex_count = before.vertex_count};
    cel_ff9_polygon *polygons;
    CEL_TRY(
        cel_ff9_part_polygons(job->scene, part, job->pages, &polygons, &object.face_count, error));
    numbering all = {.object = &object};
    size_t most_vertices = before.vertex_count + object.face_count * 4;
    while (all.mask < 2 * most_vertices)
        all.mask = 2 * all.mask + 1;
    CEL_NEW(job->arena, all.by_place, all.mask + 1, error);
    CEL_NEW(job->arena, all.used, most_vertices, error);
    CEL_NEW(job->arena, object.vertices, most_vertices, error);
    CEL_NEW(job->arena, object.faces, object.face_count, error);
    for (size_t i = 0; i < before.vertex_count; i++)
        object.vertices[i] = before.vertices[i];
    for (size_t i = 0; i < object.face_count; i++)
        CEL_TRY(make_face(job, &polygons[i], &object.faces[i], error));
    for (claim kind = CLAIM_UNMOVED; kind <= CLAIM_ANY; kind++)
        number_corners(polygons, kind, &all);
    if (!suits_game(&object) || object.face_count != before.face_count)
        return cel_ff9_split(&object, job->arena, &job->objects, error);
    CEL_PUSH(job->arena, job->objects, object, error);
    return CEL_OK;
}

/* Adds the parts that stand for `old`, or new ones, that are in one of a set of layers. */
static cel_status add_parts(assembly *job, const cel_ff9_object *old, bool (*takes)(unsigned layer),
                            cel_error *error) {
    for (size_t p = 0; p < job->parts->count; p++) {
        const cel_ff9_part *part = &job->parts->items[p];
        if (part->group == job->number && part->original == old && takes(part->layer))
            CEL_TRY(add_part(job, part, error));
    }
    return CEL_OK;
}

static cel_status add_originals(assembly *job, bool (*takes)(unsigned layer), cel_error *error) {
    for (size_t i = 0; i < job->old->object_count; i++) {
        const cel_ff9_object *old = &job->old->objects[i];
        /* An object without faces cannot be seen in a model, so it cannot have been deleted. */
        if (old->face_count == 0 && suits_game(old) && takes(old->layer))
            CEL_PUSH(job->arena, job->objects, *old, error);
        CEL_TRY(add_parts(job, old, takes, error));
    }
    return CEL_OK;
}

static bool is_sky(unsigned layer) {
    return layer == CEL_FF9_LAYER_SKY;
}

static bool is_not_sky(unsigned layer) {
    return !is_sky(layer);
}

static bool is_ground(unsigned layer) {
    return layer == CEL_FF9_LAYER_GROUND;
}

static bool is_scenery(unsigned layer) {
    return !is_sky(layer) && !is_ground(layer);
}

/*
 * Ground and sky are not sorted, and their first object is drawn on top, so new ones go before the
 * old. The sky is last, since its transform stays in force for whatever follows it.
 */
static cel_status add_objects(assembly *job, cel_error *error) {
    CEL_TRY(add_parts(job, NULL, is_ground, error));
    CEL_TRY(add_originals(job, is_not_sky, error));
    CEL_TRY(add_parts(job, NULL, is_scenery, error));
    CEL_TRY(add_parts(job, NULL, is_sky, error));
    return add_originals(job, is_sky, error);
}

cel_status cel_ff9_assemble(const cel_ff9_parts *parts, const cel_ff9_pages *pages,
                            cel_ff9_scene *scene, cel_error *error) {
    for (size_t g = 0; g < scene->group_count; g++) {
        cel_ff9_group *group = &scene->groups[g];
        assembly job = {scene, pages, parts, g, group, *group, .arena = pages->arena};
        CEL_NEW(job.arena, job.group.textures, group->texture_count + CEL_FF9_MOST_TEXTURES, error);
        for (size_t i = 0; i < group->texture_count; i++)
            job.group.textures[i] = group->textures[i];
        for (size_t p = 0; p < parts->count; p++) {
            for (size_t i = 0; parts->items[p].group == g && i < parts->items[p].triangle_count;
                 i++)
                job.page_used[parts->items[p].triangles[i].surface.page] = true;
        }
        CEL_TRY(add_objects(&job, error));
        job.group.objects = job.objects.items;
        job.group.object_count = job.objects.count;
        *group = job.group;
    }
    return CEL_OK;
}
