/* Finds the triangles that may have something in common with another, without trying them all. */
#ifndef CEL_FF9_TRIANGLE_INDEX_H
#define CEL_FF9_TRIANGLE_INDEX_H

#include "ff9/mesh.h"

/* What two triangles must share: so many corners' places and UVs in a row, from any corner on. */
typedef struct cel_likeness {
    int places, uvs;
    bool surface;
} cel_likeness;

typedef struct cel_triangle_index {
    const cel_ff9_triangle *triangles; /* they may be turned while they are indexed */
    size_t count;
    const bool *taken;   /* such triangles are passed over */
    cel_likeness needed; /* as it was last filled */
    /* The rest is private: chains of corners, in ascending order. */
    bool taken_return;
    uint32_t *heads, *next;
    size_t mask;
} cel_triangle_index;

cel_status cel_triangle_index_open(cel_triangle_index *index, cel_arena *arena, cel_error *error);

/* `taken_return` says that what is taken may become free before the next filling. */
void cel_triangle_index_fill(cel_triangle_index *index, cel_likeness needed, bool taken_return);

typedef struct cel_triangle_search {
    uint32_t corners[3];
} cel_triangle_search;

cel_triangle_search cel_triangle_search_for(cel_triangle_index *index,
                                            const cel_ff9_triangle *like);

/* Gives every triangle that is alike and a few others, in ascending order; at the end, `count`. */
size_t cel_triangle_search_next(const cel_triangle_index *index, cel_triangle_search *search);

#endif
