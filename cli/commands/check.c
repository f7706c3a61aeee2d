#include "conversion.h"

#include "gltf/glb_read.h"
#include "interchange/palette_text.h"
#include "source/container.h"
#include "source/inspect.h"

#include <celkit/image.h>

#include <stdio.h>

typedef struct tally {
    size_t files, damaged, notes, unknown;
} tally;

static void report(cli_call *call, const cel_verdict *verdict, tally *total) {
    total->files++;
    if (verdict->failure) {
        total->damaged++;
        cel_report_error(&call->reporter, CEL_LEVEL_ERROR, verdict->failure);
        return;
    }
    for (const cel_note *note = verdict->notes; note; note = note->next, total->notes++)
        if (!cli_value(call, "quiet"))
            printf("%s: byte 0x%zX: note: %s\n", verdict->where, note->offset, note->text);
}

static cel_status check_file(const char *path, const cel_input *input, cel_arena *arena,
                             const cel_note **notes, cel_error *error) {
    cli_form form = input->kind ? CLI_FORM_NONE : cli_form_of(path, input->content);
    if (form == CLI_FORM_JSON)
        return cel_file_from_json(input->content, arena, &(cel_bytes){}, error);
    if (form == CLI_FORM_JASC)
        return cel_nclr_apply_text(input->content, arena, &(cel_nclr){}, error);
    if (form == CLI_FORM_PNG)
        return cel_png_read(input->content, arena, &(cel_image){}, error);
    if (form == CLI_FORM_GLB)
        return cel_glb_read(input->content, arena, &(cel_glb){}, error);
    if (input->kind == CEL_KIND_UNKNOWN && input->packing.method != CEL_METHOD_NONE)
        return CEL_OK;
    CEL_TRY(cel_inspect(input->kind, input->content, NULL, arena, notes, error));
    return cel_notes_require_whole(*notes, error);
}

static cel_status check_path(cli_call *call, const char *path, const cel_source_options *options,
                             cel_arena *arena, tally *total, cel_error *error) {
    cel_input input;
    cel_verdict alone = {.where = path};
    cel_verdicts verdicts = {&alone, 1, 0};
    cel_status status = cel_input_open(path, options->type, arena, &input, error);
    if (status == CEL_OK && (input.kind == CEL_KIND_FOLDER || cel_container_of(input.kind)))
        status = cel_check_members(path, options, arena, &verdicts, error);
    else if (status == CEL_OK)
        status = check_file(path, &input, arena, &alone.notes, error);
    for (size_t i = 0; status == CEL_OK && i < verdicts.count; i++)
        report(call, &verdicts.items[i], total);
    total->unknown += verdicts.unknown;
    cel_input_close(&input);
    return cel_error_in(error, path, status);
}

static cel_status run(cli_call *call, cel_error *error) {
    cel_source_options options = {.reporter = &call->reporter};
    CEL_TRY(cli_type(call, &options.type, error));
    CEL_TRY(cli_threads(call, &options.threads, error));
    tally total = {};
    for (int i = 0; i < call->operand_count; i++) {
        cel_arena_mark mark = cel_arena_save(call->arena);
        if (check_path(call, call->operands[i], &options, call->arena, &total, error) != CEL_OK)
            report(call, &(cel_verdict){.failure = error}, &total);
        cel_arena_rewind(call->arena, mark);
    }
    if (!cli_value(call, "quiet")) {
        printf("%zu file%s checked: %zu damaged, %zu note%s", total.files, cel_plural(total.files),
               total.damaged, total.notes, cel_plural(total.notes));
        printf(total.unknown ? "; %zu of other formats passed over\n" : "\n", total.unknown);
    }
    return total.damaged ? CLI_ALREADY_REPORTED(error) : CEL_OK;
}

const cli_command cli_check = {
    .name = "check",
    .summary = "say what is wrong with files, and at which byte",
    .usage = "INPUT...",
    .details = "Looks into folders, ROMs, discs, archives and compression. Harmless quirks are\n"
               "notes; a file that is damaged or cut short gives exit status 1. In a compressed\n"
               "file, a Nitro format's offsets count in the unpacked bytes.",
    .example = "celkit check game.nds\n"
               "celkit check --quiet mod/ cells.json",
    .options = {{"quiet", 'q', NULL, "print only the damaged files", false},
                CLI_OPTION_TYPE,
                CLI_OPTION_JOBS},
    .fewest_operands = 1,
    .most_operands = -1,
    .run = run,
};
