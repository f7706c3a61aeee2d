/* Makes the list of a source's members. */
#include "source/walk.h"

#include "base/text.h"
#include "os/file.h"
#include "os/folder.h"
#include "source/cue.h"
#include "source/recognize.h"
#include "source/reference.h"

typedef struct lister {
    cel_source_state *state;
    cel_arena *arena;
    cel_table real_folders;
} lister;

/* `reference` is NULL when there was no memory for it. */
static cel_status append(lister *list, uint32_t parent, const cel_found *found,
                         const char *reference, cel_error *error) {
    cel_source_state *state = list->state;
    uint32_t index = (uint32_t)state->members.count;
    CEL_NEED(reference, error);
    cel_member member = {.reference = reference,
                         .name = found->path ? cel_path_name(found->path) : NULL,
                         .kind = found->kind,
                         .method = found->method,
                         .parent = parent};
    cel_place place = found->place;
    if (parent != CEL_NO_MEMBER) {
        cel_member *above = &state->members.items[parent];
        member.position = above->child_count++;
        above->first_child = index - member.position;
        place.depth = state->places.items[parent].depth + 1;
    }
    CEL_PUSH(list->arena, state->members, member, error);
    CEL_PUSH(list->arena, state->places, place, error);
    return cel_table_set(&state->by_reference, reference + (reference[0] == '#'), index,
                         list->arena, error);
}

static cel_status append_from_disk(lister *list, const cel_finding *finding, cel_error *error) {
    cel_member *folder = &list->state->members.items[finding->member];
    const char *real_path = list->state->places.items[finding->member].real_path;
    if (cel_table_has(&list->real_folders, real_path)) {
        cel_error damage;
        (void)CEL_FAIL(&damage, CEL_ERROR_UNSUPPORTED, "another link leads to the same folder");
        return cel_walk_mark(folder, &damage, list->arena, error);
    }
    CEL_TRY(cel_table_set(&list->real_folders, real_path, 0, list->arena, error));
    const char *prefix = folder->reference;
    for (size_t i = 0; i < finding->child_count; i++) {
        const cel_found *child = &finding->children[i];
        CEL_TRY(append(list, finding->member, child,
                       cel_path_join(list->arena, prefix, child->path), error));
    }
    return CEL_OK;
}

static cel_status append_by_number(lister *list, const cel_finding *finding, cel_error *error) {
    const char *prefix = list->state->members.items[finding->member].reference;
    for (uint32_t i = 0; i < finding->child_count; i++) {
        CEL_TRY(append(list, finding->member, &finding->children[i],
                       cel_reference_numbered(list->arena, prefix, i), error));
    }
    return CEL_OK;
}

/* A file or folder of a ROM, before it has its place in the list. 0 ends a chain. */
typedef struct node {
    cel_found found;
    const char *reference;
    uint32_t member, first, last, next;
} node;

typedef struct tree {
    CEL_LIST(node) nodes;
    cel_table by_path;
    const char *prefix;
    cel_arena scratch;
} tree;

static cel_status add_node(lister *list, tree *tree, uint32_t parent, cel_found found,
                           const char *path, cel_error *error) {
    uint32_t index = (uint32_t)tree->nodes.count;
    CEL_NEED(path, error);
    node added = {.found = found,
                  .reference = tree->prefix[0]
                                   ? cel_reference_inside(list->arena, tree->prefix, path)
                                   : cel_copy_string(list->arena, path)};
    CEL_PUSH(&tree->scratch, tree->nodes, added, error);
    node *above = &tree->nodes.items[parent];
    *(above->first ? &tree->nodes.items[above->last].next : &above->first) = index;
    above->last = index;
    return cel_table_set(&tree->by_path, path, index, &tree->scratch, error);
}

/* Adds a file and the folders on its path. A name that is missing or taken gives way to its id. */
static cel_status add_file(lister *list, tree *tree, cel_found file, cel_error *error) {
    const char *path = file.path;
    if (!path || !*cel_path_name(path) || cel_table_has(&tree->by_path, path))
        path = cel_format(&tree->scratch, "@%u", file.place.index);
    CEL_NEED(path, error);
    uint32_t parent = 0;
    for (const char *end = path; (end = strchr(end, '/')); end++) {
        /* The slash keeps a folder apart from a file of the same name. */
        size_t length = (size_t)(end - path);
        cel_arena_mark mark = cel_arena_save(&tree->scratch);
        const char *key = cel_copy_text(&tree->scratch, path, length + 1);
        CEL_NEED(key, error);
        uint32_t known = cel_table_get(&tree->by_path, key);
        if (known != CEL_TABLE_ABSENT) {
            cel_arena_rewind(&tree->scratch, mark);
            parent = known;
            continue;
        }
        cel_found folder = {.path = cel_copy_text(list->arena, path, length),
                            .kind = CEL_KIND_FOLDER,
                            .place.container = file.place.container};
        CEL_NEED(folder.path, error);
        CEL_TRY(add_node(list, tree, parent, folder, key, error));
        parent = (uint32_t)tree->nodes.count - 1;
    }
    return add_node(list, tree, parent, file, path, error);
}

static cel_status append_tree(lister *list, tree *tree, const cel_finding *finding,
                              cel_error *error) {
    CEL_RESERVE(&tree->scratch, tree->nodes.items, tree->nodes.capacity,
                finding->child_count + finding->child_count / 4, error);
    CEL_PUSH(&tree->scratch, tree->nodes, (node){.member = finding->member}, error);
    for (size_t i = 0; i < finding->child_count; i++)
        CEL_TRY(add_file(list, tree, finding->children[i], error));
    node *nodes = tree->nodes.items;
    for (size_t parent = 0; parent < tree->nodes.count; parent++) {
        for (uint32_t i = nodes[parent].first; i; i = nodes[i].next) {
            nodes[i].member = (uint32_t)list->state->members.count;
            CEL_TRY(append(list, nodes[parent].member, &nodes[i].found, nodes[i].reference, error));
        }
    }
    return CEL_OK;
}

static cel_status append_children(lister *list, const cel_finding *finding, cel_error *error) {
    const cel_member *member = &list->state->members.items[finding->member];
    if (finding->child_count == 0)
        return CEL_OK;
    if (member->kind == CEL_KIND_FOLDER)
        return append_from_disk(list, finding, error);
    if (!cel_container_of(member->kind)->by_path)
        return append_by_number(list, finding, error);
    tree tree = {.prefix = member->reference};
    cel_status status = append_tree(list, &tree, finding, error);
    cel_arena_free(&tree.scratch);
    return status;
}

/* Examines the members from `start` on, and appends their children. */
static cel_status run_wave(lister *list, cel_walk *walk, const cel_parallel *how, size_t start,
                           cel_error *error) {
    cel_source_state *state = list->state;
    CEL_LIST(cel_finding) wave = {};
    for (size_t i = start; i < state->members.count; i++) {
        const cel_place *place = &state->places.items[i];
        if (place->path || place->unsearched || cel_container_of(state->members.items[i].kind))
            CEL_PUSH(list->arena, wave, (cel_finding){.member = (uint32_t)i}, error);
    }
    cel_cached_archive **cached;
    CEL_NEW(list->arena, cached, state->members.count, error);
    if (start > 0)
        memcpy(cached, state->cached, start * sizeof(cel_cached_archive *));
    state->cached = cached;
    walk->findings = wave.items;
    walk->threads = wave.count == 1 ? how->threads : 1;
    CEL_TRY(cel_parallel_run(how, wave.count, cel_walk_examine, walk, error));
    size_t count = state->members.count; /* with some room for the folders of ROMs */
    for (size_t i = 0; i < wave.count; i++)
        count += wave.items[i].child_count + wave.items[i].child_count / 4;
    CEL_RESERVE(list->arena, state->members.items, state->members.capacity, count, error);
    CEL_RESERVE(list->arena, state->places.items, state->places.capacity, count, error);
    for (size_t i = 0; i < wave.count; i++)
        CEL_TRY(append_children(list, &wave.items[i], error));
    return CEL_OK;
}

static cel_status walk_from(const char *root, cel_walk *walk, const cel_parallel *how,
                            cel_error *error) {
    cel_source_state *state = walk->state;
    lister list = {.state = state, .arena = how->arena};
    cel_found found = {.place = {.path = root, .container = CEL_NO_MEMBER}};
    CEL_TRY(cel_path_real(root, how->arena, &walk->real_root, error));
    CEL_TRY(append(&list, CEL_NO_MEMBER, &found, "", error));
    for (size_t start = 0, end; start < (end = state->members.count); start = end)
        CEL_TRY(run_wave(&list, walk, how, start, error));
    return CEL_OK;
}

static cel_status check_lone(cel_source_state *state, cel_kind type, cel_error *error) {
    if (cel_path_kind_of(state->path) != CEL_PATH_FILE)
        return CEL_OK;
    cel_arena scratch = {};
    cel_bytes file, mapping;
    cel_status status = cel_file_view(state->path, &scratch, &file, &mapping, error);
    state->is_lone = status == CEL_OK && cel_kind_is_nitro(type ? type : cel_recognize(file, NULL));
    cel_file_unmap(mapping);
    cel_arena_free(&scratch);
    return status;
}

static cel_status open_source(const char *text, const cel_source_options *options, cel_arena *arena,
                              cel_source *source, cel_error *error) {
    cel_source_state *state;
    CEL_NEW(arena, state, 1, error);
    *state = (cel_source_state){.lock = CEL_LOCK_FREE};
    source->state = state;
    const char *focus;
    CEL_TRY(cel_reference_split(text, arena, &state->path, &focus, error));
    CEL_NEED(state->path = cel_copy_string(arena, state->path), error);
    if (!*focus)
        CEL_TRY(check_lone(state, options->type, error));
    const char *root;
    CEL_TRY(cel_cue_follow(state->path, arena, &root, error));
    if (state->is_lone) {
        CEL_NEED(root = cel_path_folder(arena, state->path), error);
        CEL_NEED(focus = cel_reference_escape(arena, cel_path_name(state->path)), error);
    }
    cel_walk walk = {.state = state, .typed_reference = focus, .type = options->type};
    if (options->ignored)
        CEL_TRY(cel_path_real(options->ignored, arena, &walk.real_ignored, error));
    cel_parallel how = {options->threads, arena, options->reporter, "Reading"};
    CEL_TRY(walk_from(root, &walk, &how, error));
    source->members = state->members.items;
    source->member_count = state->members.count;
    const char *as_folder = cel_format(arena, "%s/", focus);
    CEL_NEED(as_folder, error);
    source->focus = cel_source_find(source, focus);
    if (source->focus == CEL_NO_MEMBER)
        source->focus = cel_source_find(source, as_folder);
    if (source->focus == CEL_NO_MEMBER)
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND,
                        "there is no member '%s'; 'celkit info' lists them", focus);
    cel_member *named = &state->members.items[source->focus];
    if (options->type && !cel_container_of(options->type) && named->kind != CEL_KIND_FOLDER &&
        named->child_count == 0)
        named->kind = options->type;
    return CEL_OK;
}

cel_status cel_source_open(const char *path, const cel_source_options *options, cel_arena *arena,
                           cel_source *source, cel_error *error) {
    *source = (cel_source){};
    const cel_source_options defaults = {};
    return cel_error_in(error, path,
                        open_source(path, options ? options : &defaults, arena, source, error));
}
