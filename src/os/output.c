/* Writing files, so that each appears whole or not at all. */
#include "os/file.h"

#include "os/system.h"

#include <errno.h>
#include <stdio.h>

/* A path past the limit stays too long for the system, even where it is cut short here. */
static void name_output(cel_output *output, const char *path, const char *number) {
    output->path = path;
    output->staged = !*number;
    snprintf(output->temporary, sizeof output->temporary, "%s%s" CEL_STAGED_SUFFIX, path, number);
}

/* Tells whether the temporary name is taken. Creating never follows a link that was put there. */
static bool create_collides(cel_output *output) {
    output->file = cel_system_open(output->temporary, CEL_ACCESS_CREATE);
    return output->file == CEL_NO_HANDLE && errno == EEXIST;
}

static cel_status check_open(const cel_output *output, cel_error *error) {
    return output->file == CEL_NO_HANDLE ? cel_os_failure("write", output->path, error) : CEL_OK;
}

cel_status cel_output_open(cel_output *output, const char *path, cel_error *error) {
    cel_path_kind kind = cel_path_kind_of(path);
    if (kind == CEL_PATH_FOLDER || kind == CEL_PATH_OTHER) {
        *output = (cel_output){.path = path, .file = cel_system_open(path, CEL_ACCESS_WRITE)};
        return check_open(output, error);
    }
    char number[16] = ".0";
    for (unsigned attempt = 1; name_output(output, path, number), create_collides(output);
         attempt++)
        snprintf(number, sizeof number, ".%u", attempt);
    return check_open(output, error);
}

cel_status cel_output_stage(cel_output *output, const char *path, cel_error *error) {
    name_output(output, path, "");
    if (create_collides(output) && cel_system_remove(output->temporary))
        create_collides(output);
    return check_open(output, error);
}

cel_status cel_output_create(cel_output *output, const char *path, cel_error *error) {
    output->path = path;
    output->temporary[0] = '\0';
    output->file = cel_system_open(path, CEL_ACCESS_CREATE);
    return check_open(output, error);
}

cel_status cel_output_write(cel_output *output, cel_bytes content, cel_error *error) {
    for (size_t done = 0; done < content.size;) {
        ptrdiff_t wrote = cel_system_write(output->file, content.data + done, content.size - done);
        if (wrote < 0)
            return cel_os_failure("write", output->path, error);
        done += (size_t)wrote;
    }
    return CEL_OK;
}

static cel_status copy_from(cel_output *output, cel_handle file, const char *from, size_t offset,
                            size_t size, cel_error *error) {
    if (!cel_system_seek(file, offset))
        return cel_os_failure("read", from, error);
    uint8_t piece[64 << 10];
    for (size_t done = cel_system_copy(file, offset, size, output->file); done < size;) {
        ptrdiff_t got = cel_system_read(file, piece, CEL_MIN(sizeof piece, size - done));
        if (got == 0 && size == SIZE_MAX)
            break;
        if (got == 0)
            errno = EIO;
        if (got <= 0)
            return cel_os_failure("read", from, error);
        CEL_TRY(cel_output_write(output, (cel_bytes){piece, (size_t)got}, error));
        done += (size_t)got;
    }
    return CEL_OK;
}

cel_status cel_output_copy(cel_output *output, const char *from, size_t offset, size_t size,
                           cel_error *error) {
    cel_handle file = cel_system_open(from, CEL_ACCESS_READ);
    if (file == CEL_NO_HANDLE)
        return cel_os_failure("read", from, error);
    cel_status status = copy_from(output, file, from, offset, size, error);
    cel_system_close(file);
    return status;
}

static cel_status take_name(const cel_output *output, cel_error *error) {
    cel_status status = cel_path_rename(output->temporary, output->path, error);
    if (status != CEL_OK)
        cel_system_remove(output->temporary);
    return status;
}

cel_status cel_output_close(cel_output *output, cel_status status, cel_error *error) {
    if (!cel_system_close(output->file) && status == CEL_OK)
        status = cel_os_failure("write", output->path, error);
    if (!output->temporary[0])
        return status;
    if (status != CEL_OK)
        cel_system_remove(output->temporary);
    return status != CEL_OK || output->staged ? status : take_name(output, error);
}

cel_status cel_file_write(const char *path, cel_bytes content, cel_error *error) {
    cel_output output;
    CEL_TRY(cel_output_open(&output, path, error));
    return cel_output_close(&output, cel_output_write(&output, content, error), error);
}

cel_status cel_file_create(const char *path, cel_bytes content, cel_error *error) {
    cel_output output;
    CEL_TRY(cel_output_create(&output, path, error));
    return cel_output_close(&output, cel_output_write(&output, content, error), error);
}

cel_status cel_file_stage(const char *path, cel_bytes content, cel_error *error) {
    cel_output output;
    CEL_TRY(cel_output_stage(&output, path, error));
    return cel_output_close(&output, cel_output_write(&output, content, error), error);
}

cel_status cel_file_publish(const char *path, cel_error *error) {
    cel_output output;
    name_output(&output, path, "");
    return take_name(&output, error);
}

cel_status cel_file_replace(const char *path, cel_bytes content, cel_error *error) {
    CEL_TRY(cel_file_stage(path, content, error));
    return cel_file_publish(path, error);
}

void cel_file_unstage(const char *path) {
    cel_output output;
    name_output(&output, path, "");
    cel_system_remove(output.temporary);
}
