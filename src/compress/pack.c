/* Puts headers, padding and wrappers around what the encoders write. */
#include "base/writer.h"
#include "compress/lz_match.h"

static cel_status encode(cel_encoding *job, cel_error *error) {
    cel_method method = job->options.method;
    if (method == CEL_METHOD_BACKWARD_LZ)
        return cel_backward_lz_encode(job, error);
    cel_store32(job->out, (uint32_t)job->content.size << 8 | cel_method_tag(method));
    job->out += CEL_STREAM_HEADER_BYTES;
    if (job->content.size == 0)
        return CEL_OK;
    if (method == CEL_METHOD_LZ10 || method == CEL_METHOD_LZ11)
        return cel_lz_encode(job, error);
    if (method != CEL_METHOD_RLE)
        return cel_huffman_encode(job, method == CEL_METHOD_HUFFMAN4 ? 4 : 8, error);
    cel_rle_encode(job);
    return CEL_OK;
}

cel_status cel_compress(cel_bytes content, const cel_compress_options *options, cel_arena *arena,
                        cel_bytes *stream, cel_error *error) {
    cel_encoding job = {.content = content, .scratch = arena};
    if (options)
        job.options = *options;
    if (job.options.method == CEL_METHOD_NONE)
        job.options.method = CEL_METHOD_LZ10;
    if ((unsigned)job.options.method > CEL_METHOD_BACKWARD_LZ ||
        job.options.least_distance > CEL_LZ_WINDOW)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "the method or least distance is out of range");
    if (content.size > CEL_STREAM_MOST_CONTENT)
        return CEL_FAIL(error, CEL_ERROR_LIMIT,
                        "%zu bytes are too many to compress: the size field holds at most %d",
                        content.size, CEL_STREAM_MOST_CONTENT);
    CEL_NEW_RAW(arena, job.out, cel_stream_bound(content.size), error);
    const uint8_t *start = job.out;
    cel_arena_mark mark = cel_arena_save(arena);
    cel_status status = encode(&job, error);
    cel_arena_rewind(arena, mark);
    CEL_TRY(status);
    size_t size = (size_t)(job.out - start);
    memset(job.out, 0, 3);
    bool smallest = job.options.best && job.options.method <= CEL_METHOD_LZ11;
    *stream = (cel_bytes){start, job.options.unpadded || smallest ? size : cel_round_up(size, 4)};
    return CEL_OK;
}

/* Padding is made anew where it explains the old size; anything else after the stream is kept. */
static void put_padding(cel_writer *writer, const cel_packing *like) {
    cel_bytes padding = like->padding;
    size_t old_size = like->wrapper.size + like->stream.size + padding.size, multiple = 4;
    while (multiple <= padding.size)
        multiple *= 2;
    bool filler = cel_is_filler(padding);
    if (old_size % multiple == 0 && (filler || multiple == 4))
        cel_put_padding(writer, multiple, filler && padding.size ? padding.data[0] : 0);
    else
        cel_put_bytes(writer, padding);
    if (old_size % 4 == 0 && filler)
        cel_put_padding(writer, 4, padding.size ? padding.data[0] : 0);
}

cel_status cel_repack(const cel_packing *like, cel_bytes content, bool best, cel_arena *arena,
                      cel_bytes *file, cel_error *error) {
    *file = content;
    if (like->method == CEL_METHOD_NONE && like->wrapper.size == 0)
        return CEL_OK;
    cel_compress_options options = {.method = like->method, .best = best, .unpadded = true};
    cel_bytes stream = content;
    if (like->method != CEL_METHOD_NONE)
        CEL_TRY(cel_compress(content, &options, arena, &stream, error));
    cel_writer writer = cel_writer_in(arena);
    cel_put_bytes(&writer, like->wrapper);
    cel_put_bytes(&writer, stream);
    if (like->method != CEL_METHOD_NONE)
        put_padding(&writer, like);

    size_t wrapper = like->wrapper.size, padded = like->stream.size + like->padding.size;
    const size_t sizes[][2] = {{like->content_size, content.size},
                               {wrapper + padded, writer.size},
                               {padded, writer.size - wrapper},
                               {wrapper + like->stream.size, wrapper + stream.size},
                               {like->stream.size, stream.size}};
    for (size_t at = 0; at + 4 <= wrapper; at += 4)
        for (size_t i = CEL_COUNT_OF(sizes); i-- > 0;)
            if (cel_load32(like->wrapper.data + at) == sizes[i][0])
                cel_patch_u32(&writer, at, sizes[i][1]);
    return cel_writer_finish(&writer, file, error);
}
