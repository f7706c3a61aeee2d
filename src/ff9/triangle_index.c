#include "ff9/triangle_index.h"

static uint32_t *head_of(const cel_triangle_index *index, const cel_ff9_triangle *triangle,
                         size_t first) {
    cel_ff9_surface surface = index->needed.surface ? triangle->surface : (cel_ff9_surface){};
    uint64_t hash =
        cel_ff9_mix((uint32_t)(surface.page << 8 | surface.look) * 0x1000000ull,
                    (uint32_t)(surface.tint[0] << 16 | surface.tint[1] << 8 | surface.tint[2]));
    for (int i = 0; i < 3; i++) {
        cel_ff9_spot corner = triangle->corners[(first + (size_t)i) % 3];
        if (i < index->needed.places)
            hash = cel_ff9_mix_vertex(hash, corner.at);
        if (i < index->needed.uvs)
            hash = cel_ff9_mix(hash, (uint32_t)(corner.u << 8 | corner.v));
    }
    return &index->heads[hash & index->mask];
}

cel_status cel_triangle_index_open(cel_triangle_index *index, cel_arena *arena, cel_error *error) {
    for (index->mask = 1; index->mask < 3 * index->count;)
        index->mask = 2 * index->mask + 1;
    CEL_NEW_RAW(arena, index->heads, index->mask + 1, error);
    CEL_NEW_RAW(arena, index->next, 3 * index->count, error);
    return CEL_OK;
}

void cel_triangle_index_fill(cel_triangle_index *index, cel_likeness needed, bool taken_return) {
    uint32_t end = 3 * (uint32_t)index->count;
    index->needed = needed;
    index->taken_return = taken_return;
    for (size_t i = 0; i <= index->mask; i++)
        index->heads[i] = end;
    for (uint32_t corner = end; corner-- > 0;) {
        if (index->taken[corner / 3] && !taken_return)
            continue;
        uint32_t *head = head_of(index, &index->triangles[corner / 3], corner % 3);
        index->next[corner] = *head;
        *head = corner;
    }
}

static uint32_t skip_taken(const cel_triangle_index *index, uint32_t corner) {
    while (corner / 3 < index->count && index->taken[corner / 3])
        corner = index->next[corner];
    return corner;
}

cel_triangle_search cel_triangle_search_for(cel_triangle_index *index,
                                            const cel_ff9_triangle *like) {
    cel_triangle_search search;
    for (size_t first = 0; first < 3; first++) {
        uint32_t *head = head_of(index, like, first);
        search.corners[first] = skip_taken(index, *head);
        if (!index->taken_return)
            *head = search.corners[first];
    }
    return search;
}

size_t cel_triangle_search_next(const cel_triangle_index *index, cel_triangle_search *search) {
    uint32_t *corners = search->corners;
    size_t found = CEL_MIN(CEL_MIN(corners[0], corners[1]), corners[2]) / 3;
    for (size_t i = 0; i < 3 && found < index->count; i++)
        while (corners[i] / 3 == found)
            corners[i] = skip_taken(index, index->next[corners[i]]);
    return found;
}
