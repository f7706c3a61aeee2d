#include "support/scene.h"

#include "arena/arena.h"

enum {
    PAGE_X = 640,
    PALETTE_Y = 224,
    TPAGE = 0x8A,
};

void *test_scene_alloc(size_t count, size_t size) {
    void *memory = cel_alloc(&test_arena, count, size);
    assert_non_null(memory);
    return memory;
}

cel_tim test_scene_tim(cel_vram_rect rect, uint8_t **data) {
    size_t size = (size_t)rect.width * (size_t)rect.height * 2;
    *data = test_scene_alloc(size, 1);
    return (cel_tim){.flags = 2, .pixels = {rect, {*data, size}, 0}};
}

cel_bytes test_scene_bytes(const cel_ff9_scene *scene) {
    cel_bytes file;
    assert_ok(cel_ff9_scene_write(scene, &test_arena, &file, &test_error));
    return file;
}

cel_ff9_scene test_scene_read(cel_bytes file) {
    cel_ff9_scene scene;
    assert_ok(cel_ff9_scene_read(file, &test_arena, &scene, &test_error));
    return scene;
}

cel_ff9_scene test_scene_arena(void) {
    cel_bytes file;
    assert_ok(demo_arena_make(&test_arena, &file, &test_error));
    return test_scene_read(file);
}

static cel_ff9_object random_object(test_scene_plan *plan, uint16_t layer) {
    uint64_t *seed = &plan->seed;
    cel_ff9_object object = {layer, .face_count = plan->faces,
                             .vertex_count = cel_round_up(CEL_MIN(plan->faces, 126), 6)};
    object.vertices = test_scene_alloc(object.vertex_count, sizeof *object.vertices);
    object.faces = test_scene_alloc(object.face_count, sizeof *object.faces);
    for (size_t i = 0; i < object.vertex_count; i++) {
        object.vertices[i].x = (int16_t)test_between(seed, -6000, 6000);
        object.vertices[i].y = (int16_t)test_between(seed, -4000, 0);
        object.vertices[i].z = (int16_t)test_between(seed, -6000, 6000);
    }
    for (size_t i = 0; i < object.face_count; i++) {
        cel_ff9_face *face = &object.faces[i];
        face->corner_count = i < object.face_count * 3 / 5 ? 4 : 3;
        face->texture = (uint8_t)(test_random(seed) % plan->textures);
        face->translucent = !plan->plain && test_random(seed) % 4 == 0;
        face->blend = plan->plain ? 0 : test_random(seed) % 4;
        for (size_t c = 0; c < 3; c++)
            face->tint[c] = plan->plain ? 128 : (uint8_t)test_random(seed);
        for (size_t c = 0; c < face->corner_count; c++) {
            uint32_t bits = test_random(seed);
            face->corners[c] =
                (cel_ff9_corner){(uint16_t)((bits >> 16) % CEL_MAX(object.vertex_count, 1)),
                                 (uint8_t)bits, (uint8_t)(bits >> 8)};
        }
    }
    return object;
}

cel_ff9_scene test_scene_random(test_scene_plan plan) {
    cel_ff9_scene scene = {.file_id = plan.file_id, .group_count = plan.groups, .tim_count = 2};
    scene.info =
        (cel_ff9_info){.scene_id = 112, .sky_speed = (int16_t)test_between(&plan.seed, -1, 3)};
    scene.groups = test_scene_alloc(plan.groups, sizeof *scene.groups);
    for (cel_ff9_group *group = scene.groups; group < scene.groups + plan.groups; group++) {
        *group = (cel_ff9_group){.object_count = plan.objects, .texture_count = plan.textures};
        group->objects = test_scene_alloc(plan.objects, sizeof *group->objects);
        group->textures = test_scene_alloc(plan.textures, sizeof *group->textures);
        for (size_t i = 0; i < plan.textures; i++)
            group->textures[i] =
                (cel_ff9_texture){(uint16_t)(TPAGE + i % 3 * 2), (uint16_t)((PALETTE_Y + i) << 6)};
        for (size_t i = 0; i < plan.objects; i++)
            group->objects[i] = random_object(
                &plan, i + 1 == plan.objects ? CEL_FF9_LAYER_SKY : (uint16_t)((i + 1) % 3 * 2));
    }
    uint8_t *colors, *indices;
    scene.tims = test_scene_alloc(2, sizeof *scene.tims);
    scene.tims[0] = test_scene_tim((cel_vram_rect){0, PALETTE_Y, 256, (int)plan.textures}, &colors);
    scene.tims[1] = test_scene_tim((cel_vram_rect){PAGE_X, 0, 384, 256}, &indices);
    for (size_t i = 0; i < plan.textures * 256; i++)
        cel_store16(colors + i * 2, i % 256 ? test_random(&plan.seed) : 0);
    /* Grainy, as scanned and dithered art is. */
    for (size_t i = 0; i < scene.tims[1].pixels.data.size; i++)
        indices[i] = (uint8_t)(i % 768 / 4 + i / 768 / 3 + test_random(&plan.seed) % 24);
    return test_scene_read(test_scene_bytes(&scene));
}

cel_ff9_scene test_scene_tiny(void) {
    cel_ff9_vertex vertices[6] = {
        {-1000, 0, 1000}, {1000, 0, 1000}, {-1000, 0, -1000}, {1000, 0, -1000}};
    cel_ff9_face face = {{{0, 0, 0}, {1, 15, 0}, {2, 0, 15}, {3, 15, 15}}, 4, {128, 128, 128}};
    cel_ff9_object object = {CEL_FF9_LAYER_GROUND, vertices, CEL_COUNT_OF(vertices), &face, 1};
    cel_ff9_texture texture = {TPAGE, PALETTE_Y << 6};
    cel_ff9_group group = {&object, 1, &texture, 1};
    uint8_t *colors, *indices;
    cel_tim tims[2];
    tims[0] = test_scene_tim((cel_vram_rect){0, PALETTE_Y, 32, 1}, &colors);
    tims[1] = test_scene_tim((cel_vram_rect){PAGE_X, 0, 8, 16}, &indices);
    for (size_t i = 0; i < 32; i++)
        cel_store16(colors + i * 2, 0x8000 | (uint32_t)i * 0x421);
    for (size_t i = 0; i < 256; i++)
        indices[i] = i % 16;
    cel_ff9_scene scene = {
        .file_id = 7, .groups = &group, .group_count = 1, .tims = tims, .tim_count = 2};
    return test_scene_read(test_scene_bytes(&scene));
}
