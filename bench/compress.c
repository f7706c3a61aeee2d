/*
 * Peers: CUE (a folder of CUE's compressors), and as shared libraries
 * NITROGFX_LIBRARY (its lz.c, rl.c and huff.c) and NITROPAINT_LIBRARY (its compression folder).
 */
#include "support/bench.h"
#include "support/textures.h"

#include <celkit/compress.h>
#include <celkit/file.h>
#include <celkit/source.h>

#include <dlfcn.h>

enum {
    TINY = 512,
    USUAL = 32768,
    LARGE = 10 * USUAL,
};

typedef struct task {
    CEL_LIST(cel_bytes) files;
    cel_compress_options options;
    bool unpacks;
    void *peer;
} task;

static cel_status ours(void *context, cel_arena *arena, cel_error *error) {
    const task *job = context;
    for (size_t i = 0; i < job->files.count; i++) {
        cel_bytes result, file = job->files.items[i];
        CEL_TRY(job->unpacks ? cel_decompress(file, arena, &result, error)
                             : cel_compress(file, &job->options, arena, &result, error));
        cel_arena_free(arena);
    }
    return CEL_OK;
}

typedef void *peer_call(const uint8_t *data, int size, int *result_size);
typedef void *peer_call_with_depth(const uint8_t *data, int size, int *result_size, int depth);
typedef void *peer_lz(const uint8_t *data, int size, int *result_size, int least_distance,
                      bool farthest, bool padded, bool lz11);

static void *call_peer(const task *job, cel_bytes file) {
    cel_method method = job->options.method;
    int size = (int)file.size, result;
    if (job->unpacks || job->options.best || method == CEL_METHOD_RLE)
        return ((peer_call *)job->peer)(file.data, size, &result);
    if (method <= CEL_METHOD_LZ11)
        return ((peer_lz *)job->peer)(file.data, size, &result, 2, true, true,
                                      method == CEL_METHOD_LZ11);
    return ((peer_call_with_depth *)job->peer)(file.data, size, &result,
                                               method == CEL_METHOD_HUFFMAN4 ? 4 : 8);
}

static cel_status theirs(void *context, cel_arena *arena, cel_error *error) {
    const task *job = context;
    for (size_t i = 0; i < job->files.count; i++) {
        cel_bytes file = job->files.items[i];
        if (job->peer)
            free(call_peer(job, file));
        else
            CEL_NEED(cel_duplicate(arena, file.data, file.size), error);
    }
    return CEL_OK;
}

static void *find_peer(const char *setting, const char *name) {
    const char *path = bench_setting(setting);
    void *library = path && name ? dlopen(path, RTLD_LAZY) : NULL;
    return library ? dlsym(library, name) : NULL;
}

static const struct {
    const char *packer, *best_packer, *unpacker, *cue, *cue_flag;
} peers[] = {
    [CEL_METHOD_LZ10] = {"LZCompress", "CxCompressLZ", "LZDecompress", "lzss", "-evf"},
    [CEL_METHOD_LZ11] = {"LZCompress", "CxCompressLZX", "LZDecompress", "lzx", "-evb"},
    [CEL_METHOD_HUFFMAN4] = {"HuffCompress", NULL, "HuffDecompress", "huffman", "-e4"},
    [CEL_METHOD_HUFFMAN8] = {"HuffCompress", NULL, "HuffDecompress", "huffman", "-e8"},
    [CEL_METHOD_RLE] = {"RLCompress", NULL, "RLDecompress", "rle", "-e"},
    [CEL_METHOD_BACKWARD_LZ] = {NULL, NULL, NULL, "blz", "-en"},
};

static const char *name_of(const task *job) {
    return cel_format(&test_arena, "cel_%scompress, %s%s", job->unpacks ? "de" : "",
                      cel_method_name(job->options.method), job->options.best ? " best" : "");
}

/* Times are for one file. */
static void row(task job, const char *input) {
    cel_method method = job.options.method;
    bool best = job.options.best;
    job.peer = best ? find_peer("NITROPAINT_LIBRARY", peers[method].best_packer)
                    : find_peer("NITROGFX_LIBRARY",
                                job.unpacks ? peers[method].unpacker : peers[method].packer);
    const char *peer = best ? "NitroPaint" : "nitrogfx";
    double files = (double)job.files.count;
    bench_row(name_of(&job), input, bench_call(ours, &job).cpu / files, job.peer ? peer : "memcpy",
              bench_call(theirs, &job).cpu / files);
}

static cel_status time_calls(task job, cel_method method, bool with_best, const char *input) {
    job.options.method = method;
    row(job, input);
    job.options.best = with_best;
    if (with_best)
        row(job, input);
    task packed = {.options.method = method, .unpacks = true};
    for (size_t i = 0; i < job.files.count; i++) {
        cel_bytes stream;
        CEL_TRY(cel_compress(job.files.items[i], &packed.options, &test_arena, &stream, NULL));
        CEL_PUSH(&test_arena, packed.files, stream, NULL);
    }
    row(packed, input);
    return CEL_OK;
}

/* Small sizes come as many different files, since a processor learns the branches of a single one.
 */
static cel_status make_files(test_texture texture, size_t size, task *job, const char **input) {
    *job = (task){};
    for (size_t i = 0; i < LARGE / size; i++)
        CEL_PUSH(&test_arena, job->files, test_texture_bytes(texture, size, i), NULL);
    *input = cel_format(&test_arena, "%zu bytes, %s", size, test_texture_names[texture]);
    return CEL_OK;
}

static cel_status time_tiles(size_t size) {
    task job;
    const char *input;
    CEL_TRY(make_files(TEXTURE_TILES, size, &job, &input));
    CEL_TRY(time_calls(job, CEL_METHOD_LZ10, true, input));
    for (cel_method method = CEL_METHOD_LZ11; size == USUAL && method <= CEL_METHOD_RLE; method++)
        CEL_TRY(time_calls(job, method, method == CEL_METHOD_LZ11, input));
    return CEL_OK;
}

/* The data that is worst for a match finder: beside the peer, and how the deepest search grows. */
static cel_status time_worst_case(test_texture texture) {
    task usual, large;
    const char *input;
    CEL_TRY(make_files(texture, USUAL, &usual, &input));
    usual.options.method = CEL_METHOD_LZ10;
    row(usual, input);
    CEL_TRY(make_files(texture, LARGE, &large, &input));
    usual.options = large.options = (cel_compress_options){CEL_METHOD_LZ11, .best = true};
    bench_row(name_of(&large), input, bench_call(ours, &large).cpu, "a tenth of the input",
              bench_call(ours, &usual).cpu / (double)usual.files.count);
    return CEL_OK;
}

static cel_status time_game(const char *data) {
    task job = {};
    for (int member = 0; member < 300; member += 4) {
        cel_input input;
        const char *path =
            cel_format(&test_arena, "%s/games/heartgold/files/a/0/0/7#%d", data, member);
        CEL_TRY(cel_input_open(path, CEL_KIND_UNKNOWN, &test_arena, &input, NULL));
        CEL_PUSH(&test_arena, job.files, input.content, NULL);
    }
    CEL_TRY(time_calls(job, CEL_METHOD_LZ10, true, "a game's file, mean of 75"));
    return time_calls(job, CEL_METHOD_LZ11, false, "a game's file, mean of 75");
}

static cel_status time_commands(cel_method method, size_t size) {
    CEL_TRY(cel_file_write("in", test_texture_bytes(TEXTURE_TILES, size, 0), NULL));
    const char *input = cel_format(&test_arena, "%zu bytes, tiles", size);
    const char *celkit = bench_setting("CELKIT"), *cue = bench_setting("CUE");
    const char *name = cel_method_name(method), *peer = cue ? "CUE" : "cp";
    const char *program = cel_format(&test_arena, "%s/%s", cue ? cue : "", peers[method].cue);
    const char *clear = "rm -f out";
    double time = bench_command(clear, "%s compress in -f %s -o out", celkit, name).cpu;
    bench_shell("mv out packed");
    bench_time other = cue ? bench_command(clear, "%s %s in out", program, peers[method].cue_flag)
                           : bench_command(clear, "cp in out");
    bench_row(cel_format(&test_arena, "compress, %s", name), input, time, peer, other.cpu);
    time = bench_command(clear, "%s decompress packed -o out %s", celkit,
                         method == CEL_METHOD_BACKWARD_LZ ? "--blz" : "")
               .cpu;
    other = cue ? bench_command(clear, "%s -d packed out", program) : other;
    bench_row(cel_format(&test_arena, "decompress, %s", name), input, time, peer, other.cpu);
    return CEL_OK;
}

static cel_status run(void) {
    static const size_t sizes[] = {TINY, USUAL, LARGE};
    for (size_t i = 0; i < CEL_COUNT_OF(sizes); i++)
        CEL_TRY(time_tiles(sizes[i]));
    if (bench_setting("CELKIT_DATA"))
        CEL_TRY(time_game(bench_setting("CELKIT_DATA")));
    static const test_texture worst[] = {TEXTURE_NOISE, TEXTURE_ZEROS, TEXTURE_PERIODIC,
                                         TEXTURE_TWO_VALUES};
    for (size_t i = 0; i < CEL_COUNT_OF(worst); i++)
        CEL_TRY(time_worst_case(worst[i]));
    if (!bench_setting("CELKIT"))
        return CEL_OK;
    bench_enter_scratch();
    CEL_TRY(time_commands(CEL_METHOD_LZ10, TINY));
    for (cel_method method = CEL_METHOD_LZ10; method <= CEL_METHOD_BACKWARD_LZ; method++)
        CEL_TRY(time_commands(method, LARGE));
    CEL_TRY(time_commands(CEL_METHOD_LZ10, 10 * (size_t)LARGE));
    CEL_TRY(time_commands(CEL_METHOD_RLE, 10 * (size_t)LARGE));
    return CEL_OK;
}

int main(void) {
    return run() != CEL_OK;
}
