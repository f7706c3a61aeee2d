/* Opens one file or member without walking the rest. */
#include "base/text.h"
#include "os/file.h"
#include "os/folder.h"
#include "source/bundle.h"
#include "source/cue.h"
#include "source/recognize.h"
#include "source/reference.h"

#include <stdlib.h>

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

static cel_status find_child(const cel_container *container, const cel_children *children,
                             const char *step, cel_arena *arena, uint32_t *index,
                             cel_error *error) {
    if (container->by_path ? step[0] == '@' : !step[strspn(step, "0123456789")])
        return find_by_number(children, step + container->by_path, index, error);
    cel_suggestion suggestion = {.typed = step};
    for (*index = 0; *index < children->count; ++*index) {
        const char *path = children->items[*index].path;
        if (!path)
            continue;
        CEL_NEED(path = cel_reference_escape(arena, path), error);
        if (strcmp(path, step) == 0)
            return CEL_OK;
        cel_suggestion_offer(&suggestion, path);
    }
    return CEL_FAIL(error, CEL_ERROR_NOT_FOUND, "there is no member '%s'; %s%s", step,
                    suggestion.best ? "the closest is " : "'celkit info' lists them",
                    suggestion.best ? suggestion.best : "");
}

static cel_status step_inside(const char *step, cel_arena *arena, cel_input *input,
                              cel_error *error) {
    const cel_container *container = cel_container_of(input->kind);
    if (!container)
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND,
                        "'#%s' needs an archive, a ROM or a disc in front of it, but that is %s",
                        step, cel_kind_name(input->kind));
    cel_children children;
    uint32_t index;
    cel_bytes stored;
    CEL_TRY(container->list(input->content, arena, &children, error));
    CEL_TRY(find_child(container, &children, step, arena, &index, error));
    CEL_TRY(cel_child_bytes(container, input->content, &children, index, arena, &stored, error));
    CEL_TRY(cel_unwrap_member(stored, children.items[index].method, arena, input, error));
    if (children.items[index].kind)
        input->kind = children.items[index].kind;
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

static cel_status open_input(const char *text, cel_arena *arena, cel_input *input,
                             cel_error *error) {
    const char *path, *inside;
    CEL_TRY(cel_reference_split(text, arena, &path, &inside, error));
    if (cel_path_kind_of(path) == CEL_PATH_FOLDER) {
        input->kind = CEL_KIND_FOLDER;
    } else {
        const char *image = path;
        CEL_TRY(open_file(path, arena, input, error));
        if (!input->kind)
            CEL_TRY(cel_cue_follow(path, arena, &image, error));
        if (image != path) {
            cel_input_close(input);
            CEL_TRY(open_file(image, arena, input, error));
        }
    }
    while (*inside) {
        size_t length = strcspn(inside, "#");
        const char *step = cel_copy_text(arena, inside, length);
        CEL_NEED(step, error);
        CEL_TRY(step_inside(step, arena, input, error));
        inside += length + (inside[length] == '#');
    }
    return CEL_OK;
}

cel_status cel_input_open(const char *path, cel_kind type, cel_arena *arena, cel_input *input,
                          cel_error *error) {
    *input = (cel_input){0};
    CEL_TRY(cel_error_in(error, path, open_input(path, arena, input, error)));
    if (type && input->kind != CEL_KIND_FOLDER)
        input->kind = type;
    return CEL_OK;
}

void cel_input_close(cel_input *input) {
    cel_file_unmap(input->mapping);
    *input = (cel_input){0};
}
