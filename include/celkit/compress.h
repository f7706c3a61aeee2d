/* The compression formats of the DS: recognising, unpacking and packing them. */
#ifndef CELKIT_COMPRESS_H
#define CELKIT_COMPRESS_H

#include <celkit/base.h>

CEL_BEGIN_DECLS

typedef enum cel_method {
    CEL_METHOD_NONE,
    CEL_METHOD_LZ10,
    CEL_METHOD_LZ11,
    CEL_METHOD_HUFFMAN4,
    CEL_METHOD_HUFFMAN8,
    CEL_METHOD_RLE,
    CEL_METHOD_BACKWARD_LZ, /* of ROM overlays; it has a footer in place of a header */
} cel_method;

/* "none", "lz10", "lz11", "huffman4", "huffman8", "rle" or "blz". */
CEL_API const char *cel_method_name(cel_method method);

/* How a file is packed. The three views point into the file and make it up, in this order. */
typedef struct cel_packing {
    cel_method method;
    size_t content_size;
    cel_bytes wrapper; /* a game's own header, such as "LZ77" */
    cel_bytes stream;
    cel_bytes padding; /* counted as part of `stream` until the whole content has been unpacked */
} cel_packing;

/*
 * Tells, in constant time, whether `file` looks packed: a stream at the start or after a wrapper
 * of up to 32 bytes, whose sizes fit the file and whose first bytes decode. Backward LZ is never
 * guessed. A few plain files pass; cel_unpack and then cel_packing_fits weed them out.
 */
CEL_API bool cel_packing_guess(cel_bytes file, cel_packing *packing);

/* For a file that is known to be packed: as cel_packing_guess, but any stream header will do. */
CEL_API cel_status cel_packing_read(cel_bytes file, cel_packing *packing, cel_error *error);

/* For an overlay that its table marks as packed. */
CEL_API cel_status cel_packing_read_backward(cel_bytes file, cel_packing *packing,
                                             cel_error *error);

/*
 * Unpacks the first `size` bytes, at most `content_size`, into `buffer`. Needs no other memory.
 * Backward LZ can only be unpacked whole.
 */
CEL_API cel_status cel_unpack_into(cel_packing *packing, void *buffer, size_t size,
                                   cel_error *error);

/* Unpacks the whole content. */
CEL_API cel_status cel_unpack(cel_packing *packing, cel_arena *arena, cel_bytes *content,
                              cel_error *error);

/* After unpacking: whether the stream ended where the file does, apart from plausible padding. */
CEL_API bool cel_packing_fits(const cel_packing *packing);

/* cel_packing_read, then cel_unpack. */
CEL_API cel_status cel_decompress(cel_bytes file, cel_arena *arena, cel_bytes *content,
                                  cel_error *error);

/* The rest is for hosted builds only. */

/* With all but `method` zero, LZ streams come out as the games' own tools wrote them. */
typedef struct cel_compress_options {
    cel_method method; /* CEL_METHOD_NONE means LZ10 */
    bool best;         /* LZ: search for the smallest stream, which has no padding */
    bool unpadded;     /* leave out the zeros that fill the stream up to a multiple of 4 bytes */
    bool nearest;      /* LZ: of equally long matches, take the nearest and not the farthest */
    unsigned least_distance; /* LZ10, LZ11: 1 to 4096; 0 means 2, which is safe for video memory */
} cel_compress_options;

CEL_API cel_status cel_compress(cel_bytes content, const cel_compress_options *options,
                                cel_arena *arena, cel_bytes *stream, cel_error *error);

/*
 * Packs new content like a file that has been unpacked: the same method, the same kind of padding,
 * and the same wrapper with any sizes in it brought up to date. With CEL_METHOD_NONE, the
 * content follows the wrapper as it is.
 */
CEL_API cel_status cel_repack(const cel_packing *like, cel_bytes content, bool best,
                              cel_arena *arena, cel_bytes *file, cel_error *error);

CEL_END_DECLS

#endif
