/* Ceilings on input, set above what real games bring. Past one, a call gives CEL_ERROR_LIMIT. */
#ifndef CELKIT_LIMITS_H
#define CELKIT_LIMITS_H

/* Heap bytes in one arena, unless its `limit` says otherwise. */
#define CEL_LIMIT_ARENA_BYTES 0x80000000u
/* A ROM or a disc image. */
#define CEL_LIMIT_IMAGE_BYTES 0x40000000u
/* Any other file or archive member, packed or unpacked. */
#define CEL_LIMIT_FILE_BYTES 0x10000000u
/* A text file that users edit. */
#define CEL_LIMIT_TEXT_BYTES 0x4000000u
/* All the bytes that unpacking one source may produce. */
#define CEL_LIMIT_EXPANDED_BYTES 0x80000000u
/* A small source may unpack to less: CEL_LIMIT_FILE_BYTES, and this many times its own size. */
#define CEL_LIMIT_EXPANSION_RATIO 64u
/* Members of one source, nested ones included. */
#define CEL_LIMIT_MEMBERS 1000000u
/* Folders and archives inside each other. */
#define CEL_LIMIT_NESTING 32u
/* One picture. */
#define CEL_LIMIT_PICTURE_SIDE 65536u
#define CEL_LIMIT_PICTURE_PIXELS 0x4000000u
/* One exported animation: its frames, and the pixels of all of them together. */
#define CEL_LIMIT_ANIMATION_FRAMES 16384u
#define CEL_LIMIT_ANIMATION_PIXELS 0x20000000u

#endif
