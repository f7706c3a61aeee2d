#include "ff9/split.h"

#include "ff9/geometry.h"

enum {
    MOST_CORNERS = 4,
    PLACED = UINT8_MAX,
};

typedef struct cutter {
    const cel_ff9_object *whole;
    /* Chains of the corners at each vertex. A corner is 4 times its face, its place there, and 1.
     */
    uint32_t *first_corners, *next_corners;
    uint8_t *missing; /* by face: how many of its corners the piece lacks, or PLACED */
    uint64_t *by_missing[MOST_CORNERS + 1]; /* a bit for each such face */
    size_t word_count;
    uint8_t *numbers;                         /* by vertex: its number in the piece, plus 1, or 0 */
    uint16_t vertices[CEL_FF9_MOST_VERTICES]; /* of the piece, as `whole` numbers them */
} cutter;

static void flip(cutter *job, size_t face) {
    job->by_missing[job->missing[face]][face / 64] ^= (uint64_t)1 << face % 64;
}

/* Brings a vertex into the piece, or with the number 0 takes it out. */
static void set_number(cutter *job, uint16_t vertex, size_t number) {
    job->numbers[vertex] = (uint8_t)number;
    for (uint32_t at = job->first_corners[vertex]; at; at = job->next_corners[at]) {
        size_t face = (at - 1) / MOST_CORNERS;
        if (job->missing[face] == PLACED)
            continue;
        flip(job, face);
        job->missing[face] = (uint8_t)(job->missing[face] + (number ? -1 : 1));
        flip(job, face);
    }
}

/* The first face that lacks so many corners, or SIZE_MAX. Looks from the word of `from` on. */
static size_t first_missing(const cutter *job, size_t count, size_t from) {
    for (size_t word = from / 64; word < job->word_count; word++)
        if (job->by_missing[count][word])
            return word * 64 + (size_t)__builtin_ctzll(job->by_missing[count][word]);
    return SIZE_MAX;
}

/* The face that brings the fewest new vertices, if there is room for them. */
static size_t cheapest(const cutter *job, size_t room) {
    size_t face = SIZE_MAX;
    for (size_t count = 1; count <= CEL_MIN(room, MOST_CORNERS) && face == SIZE_MAX; count++)
        face = first_missing(job, count, 0);
    return face;
}

static void choose_vertices(cutter *job, cel_ff9_object *piece) {
    for (size_t best;
         (best = cheapest(job, CEL_FF9_MOST_VERTICES - piece->vertex_count)) != SIZE_MAX;) {
        for (size_t c = 0; c < job->whole->faces[best].corner_count; c++) {
            uint16_t vertex = job->whole->faces[best].corners[c].vertex;
            if (job->numbers[vertex])
                continue;
            job->vertices[piece->vertex_count] = vertex;
            piece->vertices[piece->vertex_count++] = job->whole->vertices[vertex];
            set_number(job, vertex, piece->vertex_count);
        }
    }
}

static void cut_piece(cutter *job, cel_ff9_object *piece) {
    choose_vertices(job, piece);
    for (size_t i = 0; (i = first_missing(job, 0, i)) != SIZE_MAX;) {
        cel_ff9_face face = job->whole->faces[i];
        for (size_t c = 0; c < face.corner_count; c++)
            face.corners[c].vertex = job->numbers[face.corners[c].vertex] - 1;
        piece->faces[piece->face_count++] = face;
        flip(job, i);
        job->missing[i] = PLACED;
    }
    for (size_t i = 0; i < piece->vertex_count; i++)
        set_number(job, job->vertices[i], 0);
    piece->vertex_count = cel_round_up(piece->vertex_count, CEL_FF9_VERTEX_BATCH);
}

static cel_status list_corners(cutter *job, cel_arena *arena, cel_error *error) {
    const cel_ff9_object *whole = job->whole;
    job->word_count = whole->face_count / 64 + 1;
    CEL_NEW(arena, job->first_corners, whole->vertex_count, error);
    CEL_NEW_RAW(arena, job->next_corners, whole->face_count * MOST_CORNERS + 1, error);
    CEL_NEW_RAW(arena, job->missing, whole->face_count, error);
    CEL_NEW(arena, job->numbers, whole->vertex_count, error);
    for (size_t count = 0; count <= MOST_CORNERS; count++)
        CEL_NEW(arena, job->by_missing[count], job->word_count, error);
    for (uint32_t face = 0; face < whole->face_count; face++) {
        job->missing[face] = whole->faces[face].corner_count;
        flip(job, face);
        for (uint32_t c = 0; c < job->missing[face]; c++) {
            uint32_t *first = &job->first_corners[whole->faces[face].corners[c].vertex];
            job->next_corners[face * MOST_CORNERS + c + 1] = *first;
            *first = face * MOST_CORNERS + c + 1;
        }
    }
    return CEL_OK;
}

cel_status cel_ff9_split(const cel_ff9_object *whole, cel_arena *arena, cel_ff9_objects *pieces,
                         cel_error *error) {
    cutter job = {.whole = whole};
    CEL_TRY(list_corners(&job, arena, error));
    cel_ff9_face *faces;
    CEL_NEW_RAW(arena, faces, whole->face_count, error);
    for (size_t placed = 0; placed < whole->face_count;) {
        cel_ff9_object piece = {.layer = whole->layer, .faces = faces + placed};
        CEL_NEW(arena, piece.vertices, CEL_FF9_MOST_VERTICES, error);
        cut_piece(&job, &piece);
        placed += piece.face_count;
        CEL_PUSH(arena, *pieces, piece, error);
    }
    return CEL_OK;
}
