/* Tells the open formats apart. */
#include "conversion.h"

#include "base/parse.h"
#include "interchange/palette_text.h"
#include "os/path.h"

#include <celkit/image.h>

cli_form cli_form_named(const char *path) {
    int bit = cel_parse_choice(cel_path_extension(path), "json|png|pal|gpl|glb|obj");
    return bit < 0 ? CLI_FORM_NONE : (cli_form)(1 << bit);
}

cli_form cli_form_of(const char *path, cel_bytes content) {
    if (cel_png_matches(content))
        return CLI_FORM_PNG;
    if (cel_palette_text_matches(content))
        return CLI_FORM_JASC;
    if (content.size >= 4 && memcmp(content.data, "glTF", 4) == 0)
        return CLI_FORM_GLB;
    cel_bytes text = cel_skip_bom(content);
    if (text.size >= 2 && text.data[0] == '{' && text.data[1] && strchr("\" \t\r\n", text.data[1]))
        return CLI_FORM_JSON;
    cli_form named = cli_form_named(path);
    return named == CLI_FORM_GIMP ? CLI_FORM_JASC : named;
}
