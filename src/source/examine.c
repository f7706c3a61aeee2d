/* Looks into one file, folder or container, on any thread of the walk. */
#include "os/file.h"
#include "os/folder.h"
#include "source/bundle.h"
#include "source/recognize.h"
#include "source/reference.h"
#include "source/walk.h"

#include <celkit/limits.h>

#include <xxhash.h>

enum {
    LONGEST_PATH = 1024,
    SEARCHED_APART = 32 << 10, /* from this size, searching a member is a task of its own */
    LIKELY_RATIO = 64,         /* what claims to pack better is not unpacked to be searched */
    CHILDREN_IN_A_JOB = 512,
    MOST_KEPT_BYTES = 96 << 20,
};

static cel_status check_totals(cel_walk *walk, cel_error *error) {
    if (walk->member_count > CEL_LIMIT_MEMBERS)
        return CEL_FAIL(error, CEL_ERROR_LIMIT,
                        "it holds more than the limit of %u files; take a part of it at a time",
                        CEL_LIMIT_MEMBERS);
    return cel_check_expansion(walk->expanded_bytes, walk->stored_bytes, error);
}

static cel_status make_room(cel_walk *walk, size_t count, cel_worker *worker, cel_finding *finding,
                            cel_error *error) {
    walk->member_count += count;
    CEL_TRY(check_totals(walk, error));
    CEL_NEW_RAW(&worker->kept, finding->children, count, error);
    return CEL_OK;
}

/* Only a link takes asking the system, which goes through every folder above it. */
static cel_status find_real_path(const cel_walk *walk, uint32_t member, cel_arena *arena,
                                 cel_error *error) {
    cel_place *places = walk->state->places.items;
    const char *path = places[member].path, **real = &places[member].real_path;
    if (member == 0) {
        *real = walk->real_root;
        return CEL_OK;
    }
    if (!cel_path_is_link(path)) {
        const char *above = places[walk->state->members.items[member].parent].real_path;
        CEL_NEED(*real = cel_path_join(arena, above, cel_path_name(path)), error);
        return CEL_OK;
    }
    CEL_TRY(cel_path_real(path, arena, real, error));
    /* Links into the source or to a folder above it would only repeat it. */
    if (cel_path_is_within(*real, walk->real_root) || cel_path_is_within(walk->real_root, *real))
        return CEL_FAIL(error, CEL_ERROR_UNSUPPORTED, "this link leads back into the source");
    return CEL_OK;
}

static cel_status examine_folder(cel_walk *walk, cel_finding *finding, cel_worker *worker,
                                 cel_error *error) {
    const cel_place *place = &walk->state->places.items[finding->member];
    const char *path = place->path;
    CEL_TRY(find_real_path(walk, finding->member, &worker->kept, error));
    cel_name_list names;
    CEL_TRY(cel_folder_list(path, &worker->scratch, &names, error));
    CEL_TRY(make_room(walk, names.count, worker, finding, error));
    for (size_t i = 0; i < names.count; i++) {
        const char *real = cel_path_join(&worker->scratch, place->real_path, names.items[i]);
        CEL_NEED(real, error);
        if (walk->real_ignored && strcmp(real, walk->real_ignored) == 0)
            continue;
        cel_found *child = &finding->children[finding->child_count++];
        *child = (cel_found){.place.container = CEL_NO_MEMBER};
        CEL_NEED(child->place.path = cel_path_join(&worker->kept, path, names.items[i]), error);
        CEL_NEED(child->path = cel_reference_escape(&worker->kept, names.items[i]), error);
    }
    return CEL_OK;
}

/* Makes a member of unknown kind a bundle if it is one. `method` comes as its container marks it.
 */
static cel_status search(cel_walk *walk, cel_bytes stored, cel_arena *scratch, cel_kind *kind,
                         cel_method *method, cel_error *error) {
    cel_packing packing = {};
    cel_input input = {.content = stored};
    cel_arena_mark mark = cel_arena_save(scratch);
    cel_status status = CEL_OK;
    if (*method ? cel_packing_read_backward(stored, &packing, NULL) == CEL_OK
                : cel_packing_guess(stored, &packing) &&
                      packing.content_size / LIKELY_RATIO <= stored.size) {
        walk->expanded_bytes += packing.content_size;
        CEL_TRY(check_totals(walk, error));
        status = cel_unwrap_member(stored, *method, scratch, &input, error);
    }
    if (status == CEL_OK)
        status = cel_bundle_recognize(&input, scratch, error);
    cel_arena_rewind(scratch, mark);
    *kind = input.kind;
    *method = input.kind ? input.packing.method : CEL_METHOD_NONE;
    return status == CEL_ERROR_CORRUPT ? CEL_OK : status;
}

/* Gives the unpacked size, or 0 for what is not recognised. */
static size_t recognize(cel_bytes stored, cel_kind *kind, cel_method *method) {
    cel_packing packing;
    *kind = cel_recognize(stored, &packing);
    *method = packing.method;
    return *kind ? packing.content_size : 0;
}

static cel_status note_damage(cel_member *member, const cel_note *notes, cel_worker *worker,
                              cel_error *error) {
    while (notes && !notes->lost_data)
        notes = notes->next;
    if (!notes)
        return CEL_OK;
    cel_error damage;
    (void)CEL_CORRUPT(&damage, notes->offset, "%s", notes->text);
    return cel_walk_mark(member, &damage, &worker->kept, error);
}

/* The children of one container. */
typedef struct brood {
    cel_walk *walk;
    cel_finding *finding;
    cel_bytes content;
    cel_children children;
    bool stays;  /* the content is in memory for good */
    bool packed; /* getting it again would take unpacking */
} brood;

static cel_status identify(cel_walk *walk, const cel_child *child, cel_arena *scratch,
                           cel_found *found, uint64_t *expanded, cel_error *error) {
    found->kind = child->kind;
    found->method = child->method;
    size_t content_size = 0;
    if (!child->kind && !child->method)
        content_size = recognize(child->data, &found->kind, &found->method);
    *expanded += CEL_MAX(content_size, child->data.size);
    CEL_TRY(cel_check_expansion(walk->expanded_bytes + *expanded, walk->stored_bytes, error));
    bool is_searched = !found->kind && child->data.size >= CEL_BUNDLE_LEAST_BYTES;
    found->place.unsearched =
        is_searched && found->place.view && child->data.size >= SEARCHED_APART;
    if (!is_searched || found->place.unsearched)
        return CEL_OK;
    return search(walk, child->data, scratch, &found->kind, &found->method, error);
}

/* Pairing and drawing come back to graphics many times, so some stay unpacked. */
static cel_status keep(cel_walk *walk, cel_bytes data, cel_arena *kept, cel_found *found,
                       cel_error *error) {
    if (cel_kind_is_nitro(found->kind) &&
        atomic_fetch_add(&walk->kept_bytes, data.size) + data.size <= MOST_KEPT_BYTES)
        CEL_NEED(found->place.view = cel_duplicate(kept, data.data, data.size), error);
    return CEL_OK;
}

static cel_status examine_child(const brood *all, uint32_t index, cel_worker *worker,
                                uint64_t *expanded, cel_error *error) {
    const cel_child *child = &all->children.items[index];
    cel_found *found = &all->finding->children[index];
    *found = (cel_found){.place = {.container = all->finding->member, .index = index}};
    if (child->data.size) {
        found->place.view = all->stays ? child->data.data : NULL;
        found->place.offset = (size_t)(child->data.data - all->content.data);
        found->place.size = child->data.size;
    }
    CEL_TRY(identify(all->walk, child, &worker->scratch, found, expanded, error));
    if (child->path && strlen(child->path) <= LONGEST_PATH)
        CEL_NEED(found->path = cel_reference_escape(&worker->kept, child->path), error);
    return all->packed ? keep(all->walk, child->data, &worker->kept, found, error) : CEL_OK;
}

/* The total is shared between threads, so a job adds to it only once. */
static cel_status examine_children(void *context, size_t job, cel_worker *worker,
                                   cel_error *error) {
    const brood *all = context;
    size_t first = job * CHILDREN_IN_A_JOB;
    uint64_t expanded = 0;
    cel_status status = CEL_OK;
    for (size_t i = first;
         status == CEL_OK && i < CEL_MIN(first + CHILDREN_IN_A_JOB, all->children.count); i++)
        status = examine_child(all, (uint32_t)i, worker, &expanded, error);
    all->walk->expanded_bytes += expanded;
    return status;
}

static cel_status examine_container(cel_walk *walk, cel_finding *finding, cel_bytes stored,
                                    cel_worker *worker, cel_error *error) {
    cel_member *member = &walk->state->members.items[finding->member];
    const cel_place *place = &walk->state->places.items[finding->member];
    cel_input input;
    CEL_TRY(cel_unwrap_member(stored, member->method, &worker->scratch, &input, error));
    brood all = {walk, finding, input.content, .stays = place->view && !input.packing.method,
                 .packed = input.packing.method || (!place->view && !place->path)};
    CEL_TRY(cel_container_of(member->kind)
                ->list(input.content, &worker->scratch, &all.children, error));
    CEL_TRY(note_damage(member, all.children.notes, worker, error));
    CEL_TRY(make_room(walk, all.children.count, worker, finding, error));
    size_t jobs = (all.children.count + CHILDREN_IN_A_JOB - 1) / CHILDREN_IN_A_JOB;
    CEL_TRY(cel_parallel_run(&(cel_parallel){walk->threads, .arena = &worker->kept}, jobs,
                             examine_children, &all, error));
    finding->child_count = all.children.count;
    return CEL_OK;
}

static cel_status examine_file(cel_walk *walk, cel_finding *finding, cel_worker *worker,
                               cel_error *error) {
    cel_source_state *state = walk->state;
    cel_member *member = &state->members.items[finding->member];
    cel_place *place = &state->places.items[finding->member];
    cel_bytes stored, mapping;
    CEL_TRY(cel_file_view(place->path, &worker->scratch, &stored, &mapping, error));
    walk->stored_bytes += stored.size;
    size_t content_size = recognize(stored, &member->kind, &member->method);
    if (walk->type && strcmp(member->reference, walk->typed_reference) == 0)
        member->kind = walk->type;
    if (state->is_lone && !cel_kind_is_nitro(member->kind))
        member->kind = CEL_KIND_UNKNOWN;
    cel_status status = CEL_OK;
    if (!member->kind && !state->is_lone)
        status = search(walk, stored, &worker->scratch, &member->kind, &member->method, error);
    if (!member->kind) {
        cel_file_unmap(mapping);
        return status;
    }
    walk->expanded_bytes += member->method ? content_size : 0;
    place->size = stored.size;
    if (finding->member > 0)
        place->hash = XXH3_64bits(stored.data, stored.size);
    /* A build may replace a lone file's neighbour, which Windows refuses while it is mapped. */
    if (state->is_lone) {
        cel_file_unmap(mapping);
        return CEL_OK;
    }
    place->view = mapping.data;
    place->owns_mapping = mapping.size > 0;
    if (!cel_container_of(member->kind))
        return CEL_OK;
    return examine_container(walk, finding, stored, worker, error);
}

static cel_status examine(cel_walk *walk, cel_finding *finding, cel_worker *worker,
                          cel_error *error) {
    cel_source_state *state = walk->state;
    const cel_place *place = &state->places.items[finding->member];
    if (place->depth > CEL_LIMIT_NESTING)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "it lies deeper than the limit of %u levels",
                        CEL_LIMIT_NESTING);
    if (!place->path) {
        cel_bytes stored;
        CEL_TRY(cel_source_stored(state, finding->member, &worker->scratch, &stored, error));
        cel_member *member = &state->members.items[finding->member];
        if (place->unsearched)
            CEL_TRY(search(walk, stored, &worker->scratch, &member->kind, &member->method, error));
        return cel_container_of(member->kind)
                   ? examine_container(walk, finding, stored, worker, error)
                   : CEL_OK;
    }
    cel_path_kind kind = cel_path_kind_of(place->path);
    bool is_root = finding->member == 0;
    if (kind == CEL_PATH_FILE || (is_root && kind == CEL_PATH_MISSING))
        return examine_file(walk, finding, worker, error);
    if (state->is_lone && !is_root)
        return CEL_OK;
    if (kind != CEL_PATH_FOLDER)
        return CEL_FAIL(error, CEL_ERROR_UNSUPPORTED, "this is neither a file nor a folder");
    state->members.items[finding->member].kind = CEL_KIND_FOLDER;
    return examine_folder(walk, finding, worker, error);
}

cel_status cel_walk_mark(cel_member *member, const cel_error *damage, cel_arena *arena,
                         cel_error *error) {
    cel_error *copy = cel_duplicate(arena, damage, sizeof *damage);
    CEL_NEED(copy, error);
    cel_error_set_where(copy, member->reference);
    member->damage = copy;
    return CEL_OK;
}

cel_status cel_walk_examine(void *context, size_t index, cel_worker *worker, cel_error *error) {
    cel_walk *walk = context;
    cel_finding *finding = &walk->findings[index];
    cel_status status = examine(walk, finding, worker, error);
    CEL_TRY(check_totals(walk, error));
    if (status == CEL_OK || status == CEL_ERROR_MEMORY || finding->member == 0)
        return status;
    return cel_walk_mark(&walk->state->members.items[finding->member], error, &worker->kept, error);
}
