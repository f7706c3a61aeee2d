/* Finding triangles, and cutting objects. */
#include "ff9/split.h"
#include "ff9/triangle_index.h"
#include "support/scene.h"

enum {
    COUNT = 300
};

static bool are_alike(const cel_ff9_triangle *a, const cel_ff9_triangle *b, cel_likeness needed) {
    bool alike = false;
    for (int turns = 0; turns < 9; turns++) {
        bool same = !needed.surface || cel_ff9_surface_equal(a->surface, b->surface);
        for (int i = 0; i < 3; i++) {
            cel_ff9_spot left = a->corners[(turns + i) % 3],
                         right = b->corners[(turns / 3 + i) % 3];
            same &= (i >= needed.places || cel_ff9_vertex_equal(left.at, right.at)) &&
                    (i >= needed.uvs || left.u == right.u);
        }
        alike |= same;
    }
    return alike;
}

static void assert_found(cel_triangle_index *index, const cel_ff9_triangle *like) {
    cel_triangle_search search = cel_triangle_search_for(index, like);
    size_t found = cel_triangle_search_next(index, &search);
    for (size_t i = 0; i < COUNT; i++) {
        assert_true(found == i
                        ? !index->taken[i]
                        : index->taken[i] || !are_alike(&index->triangles[i], like, index->needed));
        if (found == i)
            found = cel_triangle_search_next(index, &search);
    }
    assert_int_equal(found, COUNT);
}

TEST(a_search_gives_every_free_triangle_that_is_alike_in_order) {
    uint64_t seed = 1;
    cel_ff9_triangle triangles[COUNT] = {};
    for (size_t i = 0; i < (size_t)COUNT * 3; i++) {
        uint32_t bits = test_random(&seed);
        triangles[i / 3].corners[i % 3] =
            (cel_ff9_spot){{.z = (int16_t)(bits % 3)}, .u = bits >> 8 & 1};
        triangles[i / 3].surface.page = bits >> 16 & 1;
    }
    for (int kind = 0; kind < 64; kind++) {
        bool taken[COUNT] = {}, taken_return = kind & 32;
        cel_triangle_index index = {triangles, COUNT, .taken = taken};
        assert_ok(cel_triangle_index_open(&index, &test_arena, &test_error));
        cel_triangle_index_fill(&index, (cel_likeness){kind & 3, kind >> 2 & 3, kind & 16},
                                taken_return);
        for (size_t i = 0; i < COUNT; i += 5) {
            assert_found(&index, &triangles[i]);
            bool *changed = &taken[test_random(&seed) % 40];
            *changed = !taken_return || !*changed;
        }
    }
}

TEST(pieces_hold_every_face_once_and_suit_the_game) {
    enum {
        SIDE = 40,
        VERTICES = SIDE * SIDE,
        FACES = VERTICES - SIDE - 1
    };
    cel_ff9_vertex vertices[VERTICES];
    cel_ff9_face faces[FACES];
    for (size_t i = 0; i < VERTICES; i++)
        vertices[i] = (cel_ff9_vertex){.x = (int16_t)i};
    for (uint16_t i = 0; i < (uint16_t)FACES; i++)
        faces[i] = (cel_ff9_face){{{.vertex = i},
                                   {.vertex = i + 1},
                                   {.vertex = i % 9 ? i + SIDE : i},
                                   {.vertex = i + SIDE + 1}},
                                  .corner_count = i < FACES / 2 ? 4 : 3};
    cel_ff9_objects pieces = {};
    assert_ok(cel_ff9_split(&(cel_ff9_object){2, vertices, VERTICES, faces, FACES}, &test_arena,
                            &pieces, &test_error));
    assert_in_range(pieces.count, VERTICES / CEL_FF9_MOST_VERTICES,
                    2 * VERTICES / CEL_FF9_MOST_VERTICES);
    int seen[FACES] = {};
    for (const cel_ff9_object *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        assert_in_range(piece->vertex_count, 6, CEL_FF9_MOST_VERTICES);
        assert_int_equal(piece->vertex_count % 6, 0);
        for (const cel_ff9_face *face = piece->faces; face < piece->faces + piece->face_count;
             face++) {
            int number = piece->vertices[face->corners[0].vertex].x;
            seen[number]++;
            for (size_t c = 0; c < faces[number].corner_count; c++)
                assert_int_equal(piece->vertices[face->corners[c].vertex].x,
                                 faces[number].corners[c].vertex);
        }
    }
    for (size_t i = 0; i < FACES; i++)
        assert_int_equal(seen[i], 1);
}

TEST_MAIN(TEST_CASE(a_search_gives_every_free_triangle_that_is_alike_in_order),
          TEST_CASE(pieces_hold_every_face_once_and_suit_the_game))
