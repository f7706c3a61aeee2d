/* Plays a stage on the host model, frame by frame as the movie is written. */
#include "base/text.h"
#include "image/movie.h"
#include "os/folder.h"
#include "source/input.h"
#include "stage/repertoire.h"
#include "stage/trace.h"
#include "video/registers.h"

enum {
    BLEND_OVER_BG0_AND_BACKDROP = 0x2100,
    POOL_SIZE = 1 << 20,
};

/* A move or a transform that takes several frames. */
typedef struct glide {
    const cel_stage_step *step; /* NULL once it is over */
    int32_t from[3], now[3];
} glide;

typedef struct actor {
    cel_repertoire repertoire; /* without tiles while it is off the stage */
    glide move, transform;
} actor;

typedef struct show {
    const cel_stage *stage;
    const cel_stage_options *options;
    cel_arena *arena;
    cel_error *error; /* the one that the stage's JSON reports to */
    cel_inputs inputs;
    cel_cache cache;
    cel_machine *machine;
    cel_port host;
    cel_script script;
    actor *actors;
    cel_repertoire *repertoires; /* of each asset */
    size_t frame, next_step;
    CEL_LIST(cel_transfer) transfers; /* of the current frame */
    bool out_of_memory;
    unsigned warned; /* a bit for each kind of hazard */
    cel_trace trace;
    cel_rgba *pixels;
} show;

static cel_status load_file(void *user, const char *path, cel_arena *arena, cel_bytes *file,
                            cel_error *error) {
    show *s = user;
    if (s->options->folder)
        CEL_NEED(path = cel_path_from(arena, s->options->folder, path), error);
    cel_input input;
    CEL_TRY(cel_inputs_open(&s->inputs, path, &input, error));
    *file = input.content;
    return CEL_OK;
}

static cel_status note_transfer(show *s, cel_transfer transfer) {
    CEL_PUSH(s->arena, s->transfers, transfer, NULL);
    return CEL_OK;
}

/* Later frames tend to repeat a hazard, so each kind is told once. */
static void warn(void *user, cel_level level, const char *text) {
    show *s = user;
    unsigned seen = 0;
    for (unsigned kind = 0; kind < CEL_HAZARD_KINDS; kind++)
        seen |= (unsigned)(s->machine->hazards[kind] > 0) << kind;
    if (seen != s->warned)
        cel_report(s->options->reporter, level, "frame %zu: %s", s->frame, text);
    s->warned = seen;
}

static void port_dma(void *user, const void *source, uint32_t destination, uint32_t size) {
    show *s = user;
    if (note_transfer(s, (cel_transfer){destination, size}) != CEL_OK ||
        cel_machine_clean(s->machine, source, size, NULL) != CEL_OK)
        s->out_of_memory = true;
    else
        s->host.dma(s->host.user, source, destination, size);
}

static void port_store(void *user, uint32_t address, uint32_t value, unsigned size) {
    cel_machine_store(((show *)user)->machine, address, value, size);
}

static uint32_t port_load(void *user, uint32_t address) {
    return cel_machine_load(((show *)user)->machine, address, 4);
}

static uint32_t port_cycles_left(void *user) {
    const cel_port *host = &((show *)user)->host;
    return host->cycles_left(host->user);
}

static cel_status set_engine(show *s, const cel_port *port, cel_engine_id engine) {
    const cel_stage_engine *setting = &s->stage->engines[engine];
    cel_machine_store(s->machine, cel_register(engine, REG_BLDCNT), BLEND_OVER_BG0_AND_BACKDROP, 2);
    cel_machine_store(s->machine, cel_register(engine, REG_BLDALPHA), setting->blend, 2);
    cel_machine_store(s->machine, cel_register(engine, REG_MOSAIC), setting->mosaic, 2);
    if (setting->background.screen.path)
        CEL_TRY(cel_background_show(&s->cache, port, engine, &setting->background, s->error));
    if (setting->backdrop >= 0)
        cel_machine_store(s->machine, engine == CEL_ENGINE_SUB ? 0x05000400 : 0x05000000,
                          (uint32_t)setting->backdrop, 2);
    return CEL_OK;
}

static cel_status start_machine(show *s) {
    CEL_TRY(cel_machine_create(s->arena, &s->machine, s->error));
    s->machine->reporter = (cel_reporter){.message = warn, .user = s};
    s->host = cel_port_host(s->machine);
    cel_runtime_options options = s->stage->options;
    options.port = (cel_port){port_dma, port_store, port_load, port_cycles_left, s};
    options.slot_count = (unsigned)CEL_MAX(s->stage->actors.count, 1);
    options.pool_size = POOL_SIZE;
    options.engines[CEL_ENGINE_MAIN].tile_size = options.tile_step * 1024;
    for (cel_engine_id engine = CEL_ENGINE_MAIN; engine <= CEL_ENGINE_SUB; engine++) {
        options.engines[engine].extended_palettes = true;
        CEL_TRY(set_engine(s, &options.port, engine));
    }
    return cel_runtime_create(&options, s->arena, &s->script.runtime, s->error);
}

static cel_status load_assets(show *s) {
    const cel_stage *stage = s->stage;
    cel_art **arts;
    cel_placement *placements;
    CEL_NEED(arts = cel_alloc(s->arena, stage->assets.count, sizeof(cel_art *)), s->error);
    CEL_NEW(s->arena, s->repertoires, stage->assets.count, s->error);
    for (size_t i = 0; i < stage->assets.count; i++) {
        const cel_art_keys *keys = &stage->assets.items[i];
        if (keys->cells.path)
            CEL_TRY(cel_cache_art(&s->cache, s->script.runtime, keys, &arts[i], s->error));
        CEL_TRY(cel_repertoire_load(&s->cache, keys, &s->repertoires[i], s->error));
    }
    CEL_NEW(s->arena, placements, stage->pictures.count, s->error);
    for (size_t i = 0; i < stage->pictures.count; i++) {
        const cel_stage_picture *picture = &stage->pictures.items[i];
        placements[i] = picture->placement;
        placements[i].tiles = s->repertoires[picture->asset].tiles;
        placements[i].palette = s->repertoires[picture->asset].palette;
    }
    s->script = (cel_script){s->script.runtime,   NULL,       stage->actors.count,  arts,
                             stage->assets.count, placements, stage->pictures.count};
    CEL_NEW(s->arena, s->script.actors, stage->actors.count, s->error);
    CEL_NEW(s->arena, s->actors, stage->actors.count, s->error);
    return CEL_OK;
}

static const char *shortage_text(const show *s) {
    static const char *const texts[] = {
        [CEL_SHORT_OF_NOTHING] = "no room",
        [CEL_SHORT_OF_SLOTS] = "out of slots",
        [CEL_SHORT_OF_ENTRIES] = "an engine has more than 128 OBJs on screen; show fewer, or set "
                                 "\"drop_excess\" under \"runtime\"",
        [CEL_SHORT_OF_MATRICES] = "an engine needs more than 32 matrices; transform fewer sprites, "
                                  "or set \"drop_excess\" under \"runtime\"",
        [CEL_SHORT_OF_TILES] = "out of tile memory; remove sprites, or \"stream\" an asset",
        [CEL_SHORT_OF_PALETTES] = "an engine needs more than 16 different palettes",
        [CEL_SHORT_OF_POOL] = "out of memory for placed pictures",
        [CEL_SHORT_OF_TIME] = "more of the tiles on screen change than one vertical blank can "
                              "send; change them over several frames",
    };
    return texts[cel_runtime_usage(s->script.runtime).shortage];
}

static const char *refusal_text(cel_opcode opcode) {
    switch (opcode) {
    case CEL_OP_SPAWN:
        return "it is on the stage already";
    case CEL_OP_PLACE:
        return "it is a sprite of cells; remove it first";
    default:
        return "those attribute bits cannot be written";
    }
}

static cel_status refuse(const show *s, const cel_stage_step *step, const char *reason) {
    cel_json_fail(step->place, "\"%s\" in frame %zu: %s",
                  s->stage->actors.items[step->command.actor], s->frame, reason);
    return cel_json_status(step->place);
}

static cel_status dispatch(show *s, const cel_stage_step *step, const cel_command *command) {
    cel_status status = cel_dispatch(&s->script, command);
    if (status == CEL_OK)
        return CEL_OK;
    return refuse(s, step,
                  status == CEL_ERROR_FULL    ? shortage_text(s)
                  : status == CEL_ERROR_STALE ? "it is not on the stage"
                                              : refusal_text(command->opcode));
}

/* A glide over N frames starts from where the sprite is, and arrives N frames later. */
static cel_status advance_glide(show *s, glide *g) {
    const cel_stage_step *step = g->step;
    if (!step)
        return CEL_OK;
    cel_command command = step->command;
    int64_t done = (int64_t)(s->frame - step->frame), all = step->duration;
    for (size_t i = 0; i < CEL_COUNT_OF(g->now); i++) {
        if (done < all) {
            int64_t way = ((int64_t)command.operands[i] - g->from[i]) * done;
            command.operands[i] = g->from[i] + (int32_t)((way + (way < 0 ? -all : all) / 2) / all);
        }
        g->now[i] = command.operands[i];
    }
    if (done >= all)
        g->step = NULL;
    return dispatch(s, step, &command);
}

static cel_status start_glide(show *s, glide *g, const cel_stage_step *step) {
    memcpy(g->from, g->now, sizeof g->from);
    g->step = step;
    return advance_glide(s, g);
}

static cel_status take_step(show *s, const cel_stage_step *step) {
    cel_command command = step->command;
    actor *who = &s->actors[command.actor];
    cel_writer refusal = cel_writer_in(s->arena);
    if (command.opcode != CEL_OP_COMPACT && who->repertoire.tiles &&
        !cel_repertoire_resolve(&who->repertoire, step, &command, &refusal)) {
        cel_bytes reason;
        CEL_TRY(cel_writer_finish(&refusal, &reason, s->error));
        return refuse(s, step, (const char *)reason.data);
    }
    cel_sprite_state state = {};
    switch (command.opcode) {
    case CEL_OP_SPAWN:
        who->repertoire = s->repertoires[command.operands[0]];
        break;
    case CEL_OP_PLACE: {
        const cel_placement *placement = &s->script.placements[command.operands[0]];
        *who = (actor){.repertoire = {.tiles = placement->tiles, .palette = placement->palette}};
        break;
    }
    case CEL_OP_REMOVE:
        *who = (actor){};
        break;
    case CEL_OP_MOVE:
        cel_sprite_inspect(s->script.runtime, s->script.actors[command.actor], &state);
        who->move = (glide){.now = {state.x, state.y}};
        return start_glide(s, &who->move, step);
    case CEL_OP_TRANSFORM:
        return start_glide(s, &who->transform, step);
    default:
        break;
    }
    return dispatch(s, step, &command);
}

static cel_status run_frame(show *s) {
    const cel_stage *stage = s->stage;
    for (size_t i = 0; i < stage->actors.count; i++) {
        CEL_TRY(advance_glide(s, &s->actors[i].move));
        CEL_TRY(advance_glide(s, &s->actors[i].transform));
    }
    while (s->next_step < stage->steps.count && stage->steps.items[s->next_step].frame == s->frame)
        CEL_TRY(take_step(s, &stage->steps.items[s->next_step++]));
    if (cel_runtime_commit(s->script.runtime) != CEL_OK)
        return CEL_FAIL(s->error, CEL_ERROR_FULL, "frame %zu: %s", s->frame, shortage_text(s));
    s->transfers.count = 0;
    /* The movie begins once the first frame has loaded. */
    do {
        cel_machine_vblank(s->machine);
        cel_runtime_vblank(s->script.runtime);
    } while (s->frame == 0 && cel_runtime_pending(s->script.runtime));
    return s->out_of_memory ? CEL_NO_MEMORY(s->error) : CEL_OK;
}

/* An engine that was sent nothing shows what it showed before. */
static cel_rgba *pixels_to_draw(const show *s, cel_engine_id engine) {
    bool changed = s->frame == 0;
    for (size_t i = 0; i < s->transfers.count; i++)
        changed |= cel_transfer_engine(&s->transfers.items[i]) == engine;
    return changed ? s->pixels + (size_t)engine * CEL_DISPLAY_PIXELS : NULL;
}

/* The error is the same as the show's. */
static cel_status make_frame(void *user, size_t number, cel_movie_frame *frame, cel_error *) {
    show *s = user;
    s->frame = number;
    CEL_TRY(run_frame(s));
    cel_machine_draw_frame(s->machine, pixels_to_draw(s, CEL_ENGINE_MAIN),
                           pixels_to_draw(s, CEL_ENGINE_SUB));
    if (s->options->trace)
        cel_trace_frame(&s->trace, number, s->transfers.items, s->transfers.count);
    cel_runtime_tick(s->script.runtime, 1);
    *frame = (cel_movie_frame){
        {.width = CEL_DISPLAY_WIDTH, .height = 2 * CEL_DISPLAY_HEIGHT, .pixels = s->pixels}, 1};
    return CEL_OK;
}

static cel_status show_tables(show *s) {
    for (size_t i = 0; i < s->stage->tables.count; i++) {
        const cel_stage_table *table = &s->stage->tables.items[i];
        size_t count;
        cel_status status = cel_placement_table_show(
            &s->cache, s->script.runtime, &table->table, s->script.actors + table->first_actor,
            s->script.actor_count - table->first_actor, &count, s->error);
        if (status != CEL_OK)
            cel_error_prefix(s->error, "tables[%zu]", i);
        CEL_TRY(status);
        for (size_t row = table->first_actor; row < table->first_actor + count; row++) {
            actor *who = &s->actors[row];
            who->transform = (glide){.now = {0, CEL_ONE, CEL_ONE}};
            CEL_TRY(cel_repertoire_load(&s->cache, &s->stage->rows.items[row], &who->repertoire,
                                        s->error));
        }
    }
    return CEL_OK;
}

static cel_status play(show *s, cel_arena *arena, cel_stage_result *result) {
    const cel_stage_options *options = s->options;
    s->cache = options->load ? (cel_cache){options->load, options->user, s->arena, {}}
                             : (cel_cache){load_file, s, s->arena, {}};
    CEL_TRY(start_machine(s));
    CEL_TRY(load_assets(s));
    CEL_TRY(show_tables(s));
    CEL_NEW_RAW(s->arena, s->pixels, 2 * CEL_DISPLAY_PIXELS, s->error);
    s->trace =
        (cel_trace){cel_writer_in(s->arena), s->machine, &s->script, s->stage->actors.items, NULL};
    CEL_NEW(s->arena, s->trace.hashes, s->stage->actors.count, s->error);

    cel_movie_source source = {make_frame, s, s->stage->frame_count, false};
    CEL_TRY(cel_movie_encode(&source, options->format, options->threads, NULL, arena,
                             &result->movie, s->error));
    CEL_TRY(cel_writer_finish(&s->trace.text, &result->trace, s->error));
    CEL_NEED(result->trace.data = cel_duplicate(arena, result->trace.data, result->trace.size + 1),
             s->error);
    return CEL_OK;
}

cel_status cel_stage_play(cel_bytes text, const cel_stage_options *options, cel_arena *arena,
                          cel_stage_result *result, cel_error *error) {
    static const cel_stage_options defaults = {};
    cel_arena scratch = {.limit = arena->limit};
    cel_stage stage;
    show s = {.stage = &stage,
              .options = options ? options : &defaults,
              .arena = &scratch,
              .error = error,
              .inputs.arena = &scratch};
    cel_status status = cel_stage_read(text, &scratch, &stage, error);
    if (status == CEL_OK)
        status = play(&s, arena, result);
    cel_inputs_close(&s.inputs);
    cel_arena_free(&scratch);
    return status;
}
