/* What every other header builds on: bytes, errors, memory and progress reports. */
#ifndef CELKIT_BASE_H
#define CELKIT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define CEL_BEGIN_DECLS extern "C" {
#define CEL_END_DECLS }
#else
#define CEL_BEGIN_DECLS
#define CEL_END_DECLS
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define CEL_API __attribute__((visibility("default")))
#else
#define CEL_API
#endif

CEL_BEGIN_DECLS

#define CEL_VERSION "0.2.0"

/* The version of the linked library, in the form of CEL_VERSION. */
CEL_API const char *cel_version(void);

/* A view of bytes that something else owns. */
typedef struct cel_bytes {
    const uint8_t *data;
    size_t size;
} cel_bytes;

typedef enum cel_status {
    CEL_OK = 0,
    CEL_ERROR_CORRUPT,     /* the input breaks its format's rules */
    CEL_ERROR_UNSUPPORTED, /* the input may be sound, but celkit does not handle it */
    CEL_ERROR_LIMIT,       /* the input is past a limit in <celkit/limits.h> */
    CEL_ERROR_MEMORY,
    CEL_ERROR_IO,
    CEL_ERROR_NOT_FOUND,
    CEL_ERROR_ARGUMENT, /* the caller passed a value outside its documented range */
    CEL_ERROR_REFUSED,  /* the job would lose data, or the console could not show the result */
    CEL_ERROR_FULL,     /* a fixed table or memory of the runtime has no room */
    CEL_ERROR_STALE,    /* a runtime handle whose object is gone */
} cel_status;

CEL_API const char *cel_status_text(cel_status status);

#define CEL_NO_OFFSET (-1)

/* Filled by a call that fails. Every call also accepts NULL in its place. */
typedef struct cel_error {
    cel_status status;
    int64_t offset;    /* byte offset in `where`, or CEL_NO_OFFSET */
    char where[512];   /* file or member; empty when the call only saw bytes */
    char message[768]; /* empty in freestanding builds */
} cel_error;

#define CEL_ERROR_TEXT_SIZE 1344

/* Formats "where: byte 0x1C: message" into `text` and returns it. Hosted builds only. */
CEL_API const char *cel_error_text(const cel_error *error, char text[CEL_ERROR_TEXT_SIZE]);

/*
 * Owns everything that calls return, so that one cel_arena_free releases it all, after a failure
 * too. A zeroed arena grows on the heap. One thread uses an arena at a time.
 */
typedef struct cel_arena {
    size_t limit; /* most heap bytes to hold; 0 means CEL_LIMIT_ARENA_BYTES */
    /* The rest is private. */
    size_t held;
    uint8_t *next, *end;
    struct cel_arena_block *blocks;
    bool fixed;
} cel_arena;

/* An arena that hands out `buffer` and never touches the heap. */
CEL_API cel_arena cel_arena_over(void *buffer, size_t size);

/* Zeroed memory for `count` items, aligned for any scalar, or NULL when there is no room. */
CEL_API void *cel_alloc(cel_arena *arena, size_t count, size_t item_size);

/* Releases all that was allocated. A heap arena can be used again. */
CEL_API void cel_arena_free(cel_arena *arena);

/* An oddity that a reader accepted. */
typedef struct cel_note {
    size_t offset;
    const char *text;
    bool lost_data; /* part of the content is missing, as opposed to a harmless quirk */
    const struct cel_note *next;
} cel_note;

typedef enum cel_level {
    CEL_LEVEL_INFO,
    CEL_LEVEL_WARNING,
    CEL_LEVEL_ERROR,
} cel_level;

/* How long jobs talk. Either function may be NULL; calls never overlap. */
typedef struct cel_reporter {
    void (*message)(void *user, cel_level level, const char *text);
    void (*progress)(void *user, const char *stage, size_t done, size_t total);
    void *user;
} cel_reporter;

CEL_END_DECLS

#endif
