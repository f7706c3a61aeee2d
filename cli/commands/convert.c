#include "conversion.h"

#include "os/folder.h"
#include "source/inspect.h"
#include "source/recognize.h"

#include <celkit/edit.h>
#include <celkit/file.h>

#define JSON_KINDS                                                                                 \
    (CLI_KIND(CELLS) | CLI_KIND(ANIMATION) | CLI_KIND(MULTICELLS) | CLI_KIND(MULTICELL_ANIMATION))
#define SCENE_KINDS (CLI_KIND(SCENE) | CLI_KIND(GEOMETRY))

typedef enum direction {
    EXPORT, /* from a game's format to an open one */
    IMPORT,
} direction;

static const struct route {
    direction way;
    unsigned kinds, forms;
    const char *options; /* those it takes beside --type, each between spaces */
    cli_converter *convert;
} routes[] = {
    {EXPORT, JSON_KINDS, CLI_FORM_JSON, "", cli_nitro_to_json},
    {IMPORT, JSON_KINDS | CLI_KIND(UNKNOWN), CLI_FORM_JSON, " base ", cli_nitro_from_json},
    {EXPORT, CLI_KIND(TILES), CLI_FORM_PNG, " palette width scramble salvage ", cli_tiles_to_png},
    {IMPORT, CLI_KIND(TILES), CLI_FORM_PNG, " base palette depth colors scramble salvage ",
     cli_tiles_from_png},
    {EXPORT, CLI_KIND(PALETTE), CLI_FORM_JASC | CLI_FORM_GIMP, " salvage ", cli_palette_to_text},
    {IMPORT, CLI_KIND(PALETTE) | CLI_KIND(UNKNOWN), CLI_FORM_JASC, " base depth ",
     cli_palette_from_text},
    {IMPORT, CLI_KIND(PALETTE), CLI_FORM_PNG, " base depth colors ", cli_palette_from_png},
    {EXPORT, SCENE_KINDS, CLI_FORM_GLB, "", cli_scene_to_glb},
    {EXPORT, SCENE_KINDS, CLI_FORM_OBJ, "", cli_scene_to_obj},
    {EXPORT, CLI_KIND(SCENE), CLI_FORM_PNG, " texture ", cli_scene_to_png},
    {IMPORT, SCENE_KINDS | CLI_KIND(UNKNOWN), CLI_FORM_GLB, " base colors ", cli_scene_from_glb},
    {IMPORT, CLI_KIND(SCENE), CLI_FORM_PNG, " base texture colors ", cli_scene_from_png},
    {EXPORT, CLI_KIND(TIM), CLI_FORM_PNG, "", cli_tim_to_png},
    {IMPORT, CLI_KIND(TIM), CLI_FORM_PNG, " base ", cli_tim_from_png},
};

/* Writing over a game's file should not lose what its open form does not hold. */
static void open_replaced(cli_conversion *job) {
    cel_input *old = &job->replaced;
    if (cel_path_kind_of(job->output) != CEL_PATH_FILE ||
        cli_open(job->call, job->output, CEL_KIND_UNKNOWN, old, NULL) != CEL_OK ||
        !cel_kind_is_nitro(old->kind) || (job->kind && job->kind != old->kind))
        cel_input_close(old);
}

static cel_status plan_import(cli_conversion *job, cel_kind type, cel_error *error) {
    const char *base = cli_value(job->call, "base");
    CEL_TRY(cel_kind_named(job->output, job->call->arena, &job->kind, error));
    job->kind = type ? type : job->kind;
    if (!base) {
        open_replaced(job);
        if (!job->kind && job->form == CLI_FORM_PNG)
            job->kind = job->replaced.kind;
        return CEL_OK;
    }
    CEL_TRY(cli_open(job->call, base, type, &job->base, error));
    if (job->base.kind == CEL_KIND_UNKNOWN || (job->kind && job->kind != job->base.kind))
        return cel_error_in(error, base,
                            CEL_FAIL(error, CEL_ERROR_REFUSED,
                                     "--base must be the original of the output, but is of the "
                                     "kind %s",
                                     cel_kind_name(job->base.kind)));
    job->kind = job->base.kind;
    return CEL_OK;
}

static cel_status find_route(const cli_conversion *job, direction way, const struct route **route,
                             cel_error *error) {
    bool named_open = way == IMPORT && cli_form_named(job->output) && !job->kind;
    for (*route = routes; !named_open && *route < routes + CEL_COUNT_OF(routes); ++*route)
        if ((*route)->way == way && (*route)->kinds >> job->kind & 1 && (*route)->forms & job->form)
            return cli_check_options(job->call, (*route)->options, "this conversion", error);
    return CLI_MISUSE(job->call, error,
                      "there is no conversion from %s to '%s'; 'celkit convert --help' lists them",
                      way == EXPORT ? cel_kind_name(job->kind) : "this file", job->output);
}

static cel_status pack(const cli_conversion *job, cel_bytes *file, cel_error *error) {
    bool replaces = job->replaced.kind && job->replaced.kind == cel_recognize(*file, NULL);
    const cel_packing *like = replaces ? &job->replaced.packing : &job->base.packing;
    if (like->method != CEL_METHOD_NONE || like->wrapper.size > 0)
        return cel_repack(like, *file, false, job->call->arena, file, error);
    if (cel_path_has_extension(job->output, "lz"))
        return cel_compress(*file, &(cel_compress_options){}, job->call->arena, file, error);
    return CEL_OK;
}

static cel_status convert(cli_call *call, cel_bytes *file, cel_error *error) {
    const char *path = call->operands[0];
    cel_kind type;
    cel_input input;
    CEL_TRY(cli_type(call, &type, error));
    CEL_TRY(cli_open(call, path, CEL_KIND_UNKNOWN, &input, error));
    cli_conversion job = {.call = call, .output = call->operands[1], .content = input.content};
    job.form = input.kind ? CLI_FORM_NONE : cli_form_of(path, input.content);
    direction way = job.form ? IMPORT : EXPORT;
    if (way == IMPORT) {
        CEL_TRY(plan_import(&job, type, error));
    } else {
        job.kind = type ? type : input.kind;
        job.form = cli_form_named(job.output);
        if (job.kind == CEL_KIND_UNKNOWN)
            return cel_refuse_unknown(input.content, error);
    }
    const struct route *route;
    CEL_TRY(find_route(&job, way, &route, error));
    CEL_TRY(route->convert(&job, file, error));
    CEL_TRY(pack(&job, file, error));
    /* Windows cannot replace a file that is mapped. */
    cel_input_close(&job.replaced);
    return CEL_OK;
}

static cel_status run(cli_call *call, cel_error *error) {
    cel_bytes file = {};
    CEL_TRY(cel_error_in(error, call->operands[0], convert(call, &file, error)));
    bool on_disc;
    CEL_TRY(cli_scene_onto_disc(call, file, &on_disc, error));
    return on_disc ? CEL_OK : cel_file_write(call->operands[1], file, error);
}

const cli_command cli_convert = {
    .name = "convert",
    .summary = "convert one file to or from its open form",
    .usage = "INPUT OUTPUT",
    .details = "The input is known by its content, and the output by its extension:\n"
               "  NCER, NANR, NMCR, NMAR  <->  .json\n"
               "  NCGR, NCBR              <->  .png\n"
               "  NCLR                    <->  .pal (JASC), .gpl (GIMP); also from .png\n"
               "  battle scene            <->  .glb, a texture as .png; also to .obj\n"
               "  TIM                     <->  .png\n"
               "When converting back, --base keeps what the open form does not hold, such as a\n"
               "palette's slots and the compression; without it, a Nitro file that the output\n"
               "replaces gives these. An output that ends in .lz is compressed.",
    .example = "celkit convert 'game.nds#data/menu.narc#3' cells.json\n"
               "celkit convert hero.ncgr hero.png --palette hero.nclr\n"
               "celkit convert hero.pal new.nclr --base hero.nclr\n"
               "celkit convert 'disc.bin#94' arena.glb\n"
               "celkit convert arena.glb new.bin --base 'disc.bin#94'",
    .options =
        {
            {"type", 0, CEL_KIND_CHOICES, "the kind of the game's file, be it input or output",
             false},
            {"base", 'b', "FILE", "the original that the output is to replace", false},
            {"palette", 'p', "FILE", "the tiles' colours: NCLR, JASC or GIMP (default: greys)",
             false},
            {"width", 0, "N", "tiles across the picture", false},
            {"depth", 0, "4|8", "bits per pixel of new tiles or a new palette", false},
            {"colors", 0, CEL_COLOR_RULE_CHOICES, "for colours that do not fit (default: exact)",
             false},
            {"texture", 0, "N", "the scene's texture (default: from a name like texture_03.png)",
             false},
            {"scramble", 0, CEL_SCRAMBLE_CHOICES, "how the tiles are scrambled (default: detect)",
             false},
            {"salvage", 0, NULL, "convert what is left of tiles or a palette that were cut short",
             false},
        },
    .fewest_operands = 2,
    .most_operands = 2,
    .run = run,
};
