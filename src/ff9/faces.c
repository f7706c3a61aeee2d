/* From faces to triangles, and back from triangles that were edited and reordered. */
#include "ff9/mesh.h"
#include "ff9/space.h"
#include "ff9/triangle_index.h"

const uint8_t cel_ff9_halves[2][3] = {{0, 1, 2}, {1, 3, 2}};

static cel_ff9_triangle half_of(const cel_ff9_object *object, const cel_ff9_face *face, size_t half,
                                cel_ff9_surface surface) {
    cel_ff9_triangle triangle = {.surface = surface};
    for (size_t c = 0; c < 3; c++) {
        cel_ff9_corner corner = face->corners[cel_ff9_halves[half][c]];
        triangle.corners[c] = (cel_ff9_spot){object->vertices[corner.vertex], corner.u, corner.v};
    }
    return triangle;
}

cel_status cel_ff9_part_of(const cel_ff9_scene *scene, size_t group, const cel_ff9_object *object,
                           const cel_ff9_pages *pages, cel_ff9_part *part, cel_error *error) {
    *part = (cel_ff9_part){.group = group, .original = object, .layer = object->layer};
    CEL_NEW_RAW(pages->arena, part->triangles, object->face_count * 2, error);
    const cel_ff9_group *owner = &scene->groups[group];
    for (size_t i = 0; i < object->face_count; i++) {
        const cel_ff9_face *face = &object->faces[i];
        cel_ff9_surface surface = {
            (uint8_t)cel_ff9_pages_find(pages, cel_ff9_page_of(owner->textures[face->texture])),
            cel_ff9_look_of(owner, face),
            {face->tint[0], face->tint[1], face->tint[2]}};
        part->triangles[part->triangle_count++] = half_of(object, face, 0, surface);
        if (face->corner_count == 4)
            part->triangles[part->triangle_count++] = half_of(object, face, 1, surface);
    }
    return CEL_OK;
}

typedef struct matching {
    cel_ff9_triangle *edited; /* each is turned to line up with its partner */
    bool *taken;
    size_t count;
    cel_triangle_index index; /* of `edited` */
    cel_ff9_part before;
    cel_ff9_triangle **partners; /* for each triangle of `before` */
    cel_ff9_polygon *polygons;
    size_t polygon_count;
    cel_ff9_face *turned; /* room for each original face, with its corners moved on by one */
} matching;

/* What a triangle must have kept in order to pass for an original one, from the surest down. */
static const cel_likeness likenesses[] = {{3, 3, true}, {3, 0, false}, {2, 3, true},
                                          {1, 3, true}, {0, 3, true},  {0, 3, false}};

static bool spot_equal(cel_ff9_spot a, cel_ff9_spot b) {
    return cel_ff9_vertex_equal(a.at, b.at) && a.u == b.u && a.v == b.v;
}

static void turn(cel_ff9_triangle *triangle, size_t first) {
    cel_ff9_triangle before = *triangle;
    for (size_t c = 0; c < 3; c++)
        triangle->corners[c] = before.corners[(first + c) % 3];
}

static bool line_up(cel_ff9_triangle *edited, const cel_ff9_triangle *old, cel_likeness needed) {
    if (needed.surface && !cel_ff9_surface_equal(edited->surface, old->surface))
        return false;
    for (size_t first = 0; first < 3; first++) {
        int places = 0, uvs = 0;
        for (size_t c = 0; c < 3; c++) {
            cel_ff9_spot a = edited->corners[(first + c) % 3], b = old->corners[c];
            places += cel_ff9_vertex_equal(a.at, b.at);
            uvs += a.u == b.u && a.v == b.v;
        }
        if (places >= needed.places && uvs >= needed.uvs) {
            turn(edited, first);
            return true;
        }
    }
    return false;
}

/* Goes by the likeness that the index was filled for. Gives `job->count` when there is none. */
static size_t find_untaken(matching *job, const cel_ff9_triangle *wanted) {
    cel_triangle_search search = cel_triangle_search_for(&job->index, wanted);
    size_t i;
    do
        i = cel_triangle_search_next(&job->index, &search);
    while (i < job->count && !line_up(&job->edited[i], wanted, job->index.needed));
    return i;
}

static void find_partners(matching *job, cel_likeness needed) {
    cel_triangle_index_fill(&job->index, needed, false);
    for (size_t old = 0; old < job->before.triangle_count; old++) {
        size_t i = job->partners[old] ? job->count : find_untaken(job, &job->before.triangles[old]);
        if (i < job->count) {
            job->taken[i] = true;
            job->partners[old] = &job->edited[i];
        }
    }
}

static cel_ff9_polygon *add_triangle(matching *job, const cel_ff9_triangle *triangle,
                                     const cel_ff9_face *original) {
    cel_ff9_polygon *polygon = &job->polygons[job->polygon_count++];
    *polygon =
        (cel_ff9_polygon){.corner_count = 3, .surface = triangle->surface, .original = original};
    memcpy(polygon->corners, triangle->corners, sizeof triangle->corners);
    return polygon;
}

static void add_quad(matching *job, const cel_ff9_triangle *first, const cel_ff9_triangle *second,
                     const cel_ff9_face *original) {
    cel_ff9_polygon *polygon = add_triangle(job, first, original);
    polygon->corners[polygon->corner_count++] = second->corners[1];
}

static bool form_quad(const cel_ff9_triangle *first, const cel_ff9_triangle *second) {
    return spot_equal(first->corners[1], second->corners[0]) &&
           spot_equal(first->corners[2], second->corners[2]) &&
           cel_ff9_surface_equal(first->surface, second->surface);
}

/* A program that held the face as a quad may have cut it along the other diagonal. */
static void restore_recut_quad(matching *job, const cel_ff9_face *face, cel_ff9_surface surface) {
    static const uint8_t next_on_outline[4] = {1, 3, 0, 2};
    cel_ff9_face *turned = &job->turned[face - job->before.original->faces];
    *turned = *face;
    for (size_t c = 0; c < 4; c++)
        turned->corners[c] = face->corners[next_on_outline[c]];
    size_t halves[2];
    for (size_t half = 0; half < 2; half++) {
        cel_ff9_triangle wanted = half_of(job->before.original, turned, half, surface);
        halves[half] = find_untaken(job, &wanted);
    }
    if (halves[0] == job->count || halves[1] == job->count || halves[0] == halves[1])
        return;
    job->taken[halves[0]] = job->taken[halves[1]] = true;
    add_quad(job, &job->edited[halves[0]], &job->edited[halves[1]], turned);
}

static void restore_faces(matching *job, uint8_t corner_count) {
    const cel_ff9_object *object = job->before.original;
    for (size_t i = 0, at = 0; object && i < object->face_count;
         at += object->faces[i++].corner_count - 2u) {
        const cel_ff9_face *face = &object->faces[i];
        if (face->corner_count != corner_count)
            continue;
        cel_ff9_triangle **partner = job->partners + at;
        if (corner_count == 3) {
            if (partner[0])
                add_triangle(job, partner[0], face);
        } else if (partner[0] && partner[1] && form_quad(partner[0], partner[1])) {
            add_quad(job, partner[0], partner[1], face);
        } else {
            for (size_t half = 0; half < 2; half++) {
                if (partner[half])
                    job->taken[partner[half] - job->edited] = false;
            }
            restore_recut_quad(job, face, job->before.triangles[at].surface);
        }
    }
}

static cel_vector edge_of(const cel_ff9_triangle *triangle, size_t from) {
    return cel_vector_add(cel_vector_of(triangle->corners[(from + 1) % 3].at),
                          cel_vector_of(triangle->corners[from].at), -1);
}

static bool is_longest_edge(const cel_ff9_triangle *triangle, size_t from) {
    double lengths[3];
    for (size_t i = 0; i < 3; i++)
        lengths[i] = cel_vector_dot(edge_of(triangle, i), edge_of(triangle, i));
    return lengths[from] >= lengths[(from + 1) % 3] && lengths[from] >= lengths[(from + 2) % 3];
}

static cel_vector normal_of(const cel_ff9_triangle *triangle) {
    return cel_vector_unit(cel_vector_cross(edge_of(triangle, 0), edge_of(triangle, 1)));
}

/* The game culls a quad by its first half, so both halves have to face the same way. */
static bool join(cel_ff9_triangle *first, cel_ff9_triangle *second, bool only_diagonals) {
    if (!cel_ff9_surface_equal(first->surface, second->surface))
        return false;
    for (size_t i = 0; i < 3; i++) {
        for (size_t k = 0; k < 3; k++) {
            if (!spot_equal(first->corners[i], second->corners[(k + 1) % 3]) ||
                !spot_equal(first->corners[(i + 1) % 3], second->corners[k]) ||
                (only_diagonals && !(is_longest_edge(first, i) && is_longest_edge(second, k))) ||
                cel_vector_dot(normal_of(first), normal_of(second)) < 0.9)
                continue;
            turn(first, i + 2);
            turn(second, k + 1);
            return true;
        }
    }
    return false;
}

static void pair_up(matching *job, bool only_diagonals) {
    cel_triangle_index_fill(&job->index, (cel_likeness){2, 2, true}, false);
    for (size_t i = 0; i < job->count; i++) {
        if (job->taken[i])
            continue;
        /* A neighbour runs along their edge the other way. */
        const cel_ff9_spot *corners = job->edited[i].corners;
        cel_ff9_triangle mirrored = {{corners[2], corners[1], corners[0]}, job->edited[i].surface};
        cel_triangle_search search = cel_triangle_search_for(&job->index, &mirrored);
        for (size_t k;
             !job->taken[i] && (k = cel_triangle_search_next(&job->index, &search)) < job->count;) {
            if (k > i && join(&job->edited[i], &job->edited[k], only_diagonals)) {
                job->taken[i] = job->taken[k] = true;
                add_quad(job, &job->edited[i], &job->edited[k], NULL);
            }
        }
    }
}

cel_status cel_ff9_part_polygons(const cel_ff9_scene *scene, const cel_ff9_part *part,
                                 const cel_ff9_pages *pages, cel_ff9_polygon **polygons,
                                 size_t *count, cel_error *error) {
    matching job = {.edited = part->triangles, .count = part->triangle_count};
    if (part->original)
        CEL_TRY(cel_ff9_part_of(scene, part->group, part->original, pages, &job.before, error));
    CEL_NEW(pages->arena, job.taken, job.count, error);
    CEL_NEW(pages->arena, job.partners, job.before.triangle_count, error);
    CEL_NEW(pages->arena, job.polygons, job.count, error);
    CEL_NEW_RAW(pages->arena, job.turned, job.before.triangle_count, error);
    job.index = (cel_triangle_index){job.edited, job.count, .taken = job.taken};
    CEL_TRY(cel_triangle_index_open(&job.index, pages->arena, error));
    for (size_t i = 0; i < CEL_COUNT_OF(likenesses); i++)
        find_partners(&job, likenesses[i]);
    cel_triangle_index_fill(&job.index, likenesses[0], true);
    restore_faces(&job, 4);
    pair_up(&job, true);
    pair_up(&job, false);
    restore_faces(&job, 3);
    for (size_t i = 0; i < job.count; i++) {
        if (!job.taken[i])
            add_triangle(&job, &job.edited[i], NULL);
    }
    *polygons = job.polygons;
    *count = job.polygon_count;
    return CEL_OK;
}
