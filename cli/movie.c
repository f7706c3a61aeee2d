#include "movie.h"

#include "os/path.h"

cel_status cli_movie_format(cli_call *call, cel_movie_format *format, cel_error *error) {
    const char *output = cli_value(call, "output");
    bool gif = cel_path_has_extension(output, "gif");
    if (!gif && !cel_path_has_extension(output, "png|apng"))
        return CLI_MISUSE(call, error, "the output must end in .png, .apng or .gif, unlike '%s'",
                          output);
    *format = gif ? CEL_MOVIE_GIF : CEL_MOVIE_APNG;
    return CEL_OK;
}
