/*
 * Peers: CUE (a folder of CUE's compressors), and as shared libraries
 * NITROGFX_LIBRARY (its lz.c, rl.c and huff.c) and NITROPAINT_LIBRARY (its compression.c).
 */
#include "support/bench.h"
#include "support/textures.h"

#include <celkit/compress.h>
#include <celkit/file.h>
#include <celkit/source.h>

#include <dlfcn.h>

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
    /* nitrogfx cannot lay out a full 8-bit tree. */
    [CEL_METHOD_HUFFMAN8] = {NULL, NULL, "HuffDecompress", "huffman", "-e8"},
    [CEL_METHOD_RLE] = {"RLCompress", NULL, "RLDecompress", "rle", "-e"},
    [CEL_METHOD_BACKWARD_LZ] = {NULL, NULL, NULL, "blz", "-en"},
};

static void row(task job, const char *function, const char *input) {
    const char *peer = job.options.best ? "NitroPaint" : "nitrogfx";
    job.peer = find_peer(job.options.best ? "NITROPAINT_LIBRARY" : "NITROGFX_LIBRARY", function);
    const char *name =
        cel_format(&test_arena, "cel_%scompress, %s%s", job.unpacks ? "de" : "",
                   cel_method_name(job.options.method), job.options.best ? " best" : "");
    bench_row(name, input, bench_call(ours, &job).cpu, job.peer ? peer : "memcpy",
              bench_call(theirs, &job).cpu);
}

static cel_status time_calls(task job, cel_method method, bool with_best, const char *input) {
    job.options.method = method;
    row(job, peers[method].packer, input);
    job.options.best = with_best;
    if (with_best)
        row(job, peers[method].best_packer, input);
    task packed = {.options.method = method, .unpacks = true};
    for (size_t i = 0; i < job.files.count; i++) {
        cel_bytes stream;
        CEL_TRY(cel_compress(job.files.items[i], &packed.options, &test_arena, &stream, NULL));
        CEL_PUSH(&test_arena, packed.files, stream, NULL);
    }
    row(packed, peers[method].unpacker, input);
    return CEL_OK;
}

static cel_status time_texture(test_texture texture, size_t size, cel_method last) {
    task job = {0};
    /* Several files, as a processor learns the branches of a single small one. */
    size_t count = size < 10000 ? 32 : 1;
    for (size_t i = 0; i < count; i++)
        CEL_PUSH(&test_arena, job.files, test_texture_bytes(texture, size, i), NULL);
    const char *input =
        cel_format(&test_arena, "%zu x %zu bytes, %s", count, size, test_texture_names[texture]);
    /* NitroPaint's LZ11 takes cubic time on long runs. */
    for (cel_method method = CEL_METHOD_LZ10; method <= last; method++)
        CEL_TRY(time_calls(
            job, method, method == CEL_METHOD_LZ10 || (method == CEL_METHOD_LZ11 && size < 100000),
            input));
    return CEL_OK;
}

static cel_status time_game(const char *data) {
    task job = {0};
    for (int member = 0; member < 300; member += 4) {
        cel_input input;
        const char *path =
            cel_format(&test_arena, "%s/games/heartgold/files/a/0/0/7#%d", data, member);
        CEL_TRY(cel_input_open(path, CEL_KIND_UNKNOWN, &test_arena, &input, NULL));
        CEL_PUSH(&test_arena, job.files, input.content, NULL);
    }
    CEL_TRY(time_calls(job, CEL_METHOD_LZ10, true, "75 members of a game's archive"));
    return time_calls(job, CEL_METHOD_LZ11, false, "75 members of a game's archive");
}

static void time_commands(cel_method method, const char *input) {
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
}

static cel_status run(void) {
    static const size_t sizes[] = {512, 32768, 327680};
    for (size_t i = 0; i < CEL_COUNT_OF(sizes); i++)
        CEL_TRY(time_texture(TEXTURE_TILES, sizes[i], CEL_METHOD_RLE));
    for (test_texture texture = TEXTURE_NOISE; texture < TEXTURE_COUNT; texture++)
        CEL_TRY(time_texture(texture, sizes[1], CEL_METHOD_LZ10));
    if (bench_setting("CELKIT_DATA"))
        CEL_TRY(time_game(bench_setting("CELKIT_DATA")));
    bench_enter_scratch();
    for (size_t i = 0; bench_setting("CELKIT") && i < CEL_COUNT_OF(sizes); i++) {
        CEL_TRY(cel_file_write("in", test_texture_bytes(TEXTURE_TILES, sizes[i], 0), NULL));
        for (cel_method method = CEL_METHOD_LZ10; method <= CEL_METHOD_BACKWARD_LZ; method++)
            if (method == CEL_METHOD_LZ10 || i == 2)
                time_commands(method, cel_format(&test_arena, "%zu bytes, tiles", sizes[i]));
    }
    return CEL_OK;
}

int main(void) {
    return run() != CEL_OK;
}
