/* The files that a job touches beside the two that it names. */
#include "nitrogfx/job.h"

#include <celkit/nclr.h>

const char *cel_gfx_key_path(const cel_gfx_job *job, cel_gfx_path picture) {
    return cel_format(job->arena, "%s.key", picture.text);
}

const char *cel_gfx_bit15_path(const cel_gfx_job *job, const char *palette) {
    return cel_format(job->arena, "%s.bit15", palette);
}

const char *cel_gfx_header_path(const cel_gfx_job *job) {
    return cel_format(job->arena, "%s.h", job->output.text);
}

const char *cel_gfx_turned_path(const cel_gfx_job *job, int degrees) {
    cel_gfx_path path = job->output;
    return cel_format(job->arena, "%.*s_%ddeg%s", path.stem, path.text, degrees,
                      path.text + path.stem);
}

static const char *bank_path(const cel_gfx_job *job, cel_gfx_path path, int dropped, int bank) {
    return cel_format(job->arena, "%.*s_%d%s", CEL_MAX(path.stem - dropped, 0), path.text, bank,
                      path.text + path.stem);
}

/* The input is the first bank, and ends in "_0". */
const char *cel_gfx_bank_input_path(const cel_gfx_job *job, int bank) {
    return bank_path(job, job->input, 2, bank);
}

const char *cel_gfx_bank_output_path(const cel_gfx_job *job, int bank) {
    return bank_path(job, job->output, 0, bank);
}

static cel_status add(const cel_gfx_job *job, cel_name_list *list, const char *path,
                      cel_error *error) {
    CEL_NEED(path, error);
    CEL_PUSH(job->arena, *list, path, error);
    return CEL_OK;
}

/* A ".bit15" file is never touched without its palette, so it needs no entry. */
cel_status cel_gfx_list_files(const cel_gfx_job *job, cel_name_list *read, cel_name_list *written,
                              cel_error *error) {
    const cel_gfx_flags *flags = &job->flags;
    bool from_picture = cel_path_has_extension(job->input.text, "png");
    cel_name_list *beside_picture = from_picture ? read : written;
    read->count = written->count = 0;
    CEL_TRY(add(job, read, job->input.text, error));
    CEL_TRY(add(job, written, job->output.text, error));
    if (flags->palette)
        CEL_TRY(add(job, read, flags->palette, error));
    if (flags->cell)
        CEL_TRY(add(job, read, flags->cell, error));
    if (flags->metadata)
        CEL_TRY(add(job, beside_picture, flags->metadata, error));
    if (flags->scramble)
        CEL_TRY(add(job, beside_picture,
                    cel_gfx_key_path(job, from_picture ? job->input : job->output), error));
    if (flags->embed)
        CEL_TRY(add(job, written, cel_gfx_header_path(job), error));
    for (int degrees = 90; degrees <= flags->rotate; degrees += 90)
        CEL_TRY(add(job, written, cel_gfx_turned_path(job, degrees), error));
    for (int bank = 1; bank < flags->extended; bank++)
        CEL_TRY(add(job, read, cel_gfx_bank_input_path(job, bank), error));
    for (int bank = 0; job->groups & GFX_NCLR_IN && bank < CEL_NCLR_MOST_COLORS / 256; bank++)
        CEL_TRY(add(job, written, cel_gfx_bank_output_path(job, bank), error));
    return CEL_OK;
}
