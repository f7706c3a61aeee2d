/* Opens one file or member without walking the rest. */
#include "source/input.h"

#include "base/text.h"
#include "os/file.h"
#include "os/folder.h"
#include "source/bundle.h"
#include "source/cue.h"
#include "source/recognize.h"
#include "source/reference.h"

#include <stdlib.h>

typedef struct cel_opened {
    cel_input input;       /* only a file has a mapping */
    cel_children children; /* once one is asked for */
    cel_table by_name;     /* of the children before `named` */
    uint32_t named;
} opened;

static cel_status find_by_number(const cel_children *children, const char *digits, uint32_t *index,
                                 cel_error *error) {
    char *end;
    unsigned long number = strtoul(digits, &end, 10);
    if (*digits < '0' || *digits > '9' || *end || number >= children->count)
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND,
                        "there is no member '%s': the file has %zu, numbered from 0", digits,
                        children->count);
    *index = (uint32_t)number;
    return CEL_OK;
}

static cel_status refuse_name(const cel_children *children, const char *step, cel_arena *arena,
                              cel_error *error) {
    cel_suggestion suggestion = {.typed = step};
    for (size_t i = 0; i < children->count; i++) {
        const char *path = children->items[i].path;
        if (!path)
            continue;
        CEL_NEED(path = cel_reference_escape(arena, path), error);
        cel_suggestion_offer(&suggestion, path);
    }
    return CEL_FAIL(error, CEL_ERROR_NOT_FOUND, "there is no member '%s'; %s%s", step,
                    suggestion.best ? "the closest is " : "'celkit info' lists them",
                    suggestion.best ? suggestion.best : "");
}

static cel_status find_by_name(opened *outer, const char *step, cel_arena *arena, uint32_t *index,
                               cel_error *error) {
    const cel_children *children = &outer->children;
    if ((*index = cel_table_get(&outer->by_name, step)) != CEL_TABLE_ABSENT)
        return CEL_OK;
    for (; outer->named < children->count; outer->named++) {
        const char *path = children->items[outer->named].path;
        if (!path)
            continue;
        CEL_NEED(path = cel_reference_escape(arena, path), error);
        if (cel_table_has(&outer->by_name, path))
            continue;
        CEL_TRY(cel_table_set(&outer->by_name, path, *index = outer->named, arena, error));
        if (strcmp(path, step) == 0)
            return CEL_OK;
    }
    return refuse_name(children, step, arena, error);
}

static cel_status step_inside(opened *outer, const char *step, cel_arena *arena, cel_input *input,
                              cel_error *error) {
    const cel_container *container = cel_container_of(outer->input.kind);
    cel_children *children = &outer->children;
    if (!container)
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND,
                        "'#%s' needs an archive, a ROM or a disc in front of it, but that is %s",
                        step, cel_kind_name(outer->input.kind));
    if (!children->items)
        CEL_TRY(container->list(outer->input.content, arena, children, error));
    uint32_t index;
    bool is_number = container->by_path ? step[0] == '@' : !step[strspn(step, "0123456789")];
    CEL_TRY(is_number ? find_by_number(children, step + container->by_path, &index, error)
                      : find_by_name(outer, step, arena, &index, error));
    cel_bytes stored;
    CEL_TRY(
        cel_child_bytes(container, outer->input.content, children, index, arena, &stored, error));
    CEL_TRY(cel_unwrap_member(stored, children->items[index].method, arena, input, error));
    if (children->items[index].kind)
        input->kind = children->items[index].kind;
    return cel_bundle_recognize(input, arena, error);
}

static cel_status open_file(const char *path, cel_arena *arena, cel_input *input,
                            cel_error *error) {
    cel_bytes file;
    CEL_TRY(cel_file_view(path, arena, &file, &input->mapping, error));
    /* Such a file may be the output too, and Windows cannot replace it while it is mapped. */
    cel_kind kind = input->mapping.size ? cel_recognize(file, NULL) : CEL_KIND_UNKNOWN;
    if (kind && !cel_container_of(kind)) {
        cel_input_close(input);
        CEL_TRY(cel_file_read(path, arena, &file, error));
    }
    CEL_TRY(cel_unwrap(file, arena, input, error));
    return cel_bundle_recognize(input, arena, error);
}

static cel_status open_path(const char *path, cel_arena *arena, cel_input *input,
                            cel_error *error) {
    if (cel_path_kind_of(path) == CEL_PATH_FOLDER) {
        input->kind = CEL_KIND_FOLDER;
        return CEL_OK;
    }
    const char *image = path;
    CEL_TRY(open_file(path, arena, input, error));
    if (!input->kind)
        CEL_TRY(cel_cue_follow(path, arena, &image, error));
    if (image == path)
        return CEL_OK;
    cel_input_close(input);
    return open_file(image, arena, input, error);
}

/* Goes from `*at`, or from the disk if that is NULL, to what `text` names up to `end`. */
static cel_status open_step(cel_inputs *inputs, const char *text, size_t step, size_t end,
                            opened **at, cel_error *error) {
    cel_arena *arena = inputs->arena;
    const char *key = cel_copy_text(arena, text, end);
    CEL_NEED(key, error);
    uint32_t number = cel_table_get(&inputs->numbers, key);
    if (number < inputs->opened.count) {
        *at = inputs->opened.items[number];
        return CEL_OK;
    }
    opened *outer = *at;
    CEL_NEW(arena, *at, 1, error);
    CEL_PUSH(arena, inputs->opened, *at, error);
    CEL_TRY(outer ? step_inside(outer, key + step, arena, &(*at)->input, error)
                  : open_path(key, arena, &(*at)->input, error));
    return cel_table_set(&inputs->numbers, key, (uint32_t)inputs->opened.count - 1, arena, error);
}

static cel_status open_input(cel_inputs *inputs, const char *text, cel_input *input,
                             cel_error *error) {
    const char *path, *inside;
    CEL_TRY(cel_reference_split(text, inputs->arena, &path, &inside, error));
    opened *at = NULL;
    CEL_TRY(open_step(inputs, text, 0, strlen(path), &at, error));
    while (*inside) {
        size_t step = (size_t)(inside - text), length = strcspn(inside, "#");
        CEL_TRY(open_step(inputs, text, step, step + length, &at, error));
        inside += length + (inside[length] == '#');
    }
    *input = at->input;
    return CEL_OK;
}

cel_status cel_inputs_open(cel_inputs *inputs, const char *path, cel_input *input,
                           cel_error *error) {
    *input = (cel_input){};
    return cel_error_in(error, path, open_input(inputs, path, input, error));
}

void cel_inputs_close(cel_inputs *inputs) {
    for (size_t i = 0; i < inputs->opened.count; i++)
        cel_input_close(&inputs->opened.items[i]->input);
}

cel_status cel_input_open(const char *path, cel_kind type, cel_arena *arena, cel_input *input,
                          cel_error *error) {
    cel_inputs inputs = {.arena = arena};
    cel_status status = cel_inputs_open(&inputs, path, input, error);
    if (inputs.opened.count > 0)
        input->mapping = inputs.opened.items[0]->input.mapping;
    if (status == CEL_OK && type && input->kind != CEL_KIND_FOLDER)
        input->kind = type;
    return status;
}

void cel_input_close(cel_input *input) {
    cel_file_unmap(input->mapping);
    *input = (cel_input){};
}
