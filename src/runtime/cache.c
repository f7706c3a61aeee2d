/* The content cache. */
#include "base/arena.h"

#include <celkit/assets.h>
#include <celkit/compress.h>
#include <celkit/narc.h>

/* Two more kinds of record, beside those of cel_content_kind. */
enum {
    WHOLE_FILE = CEL_CONTENT_NSCR + 1,
    ART,
};

typedef struct cel_cached {
    struct cel_cached *below[2];
    cel_key key; /* for art, that of its tiles */
    unsigned kind;
    union {
        cel_content content;
        struct {
            cel_bytes bytes;
            cel_narc archive;
            bool is_archive;
        } file;
        struct {
            cel_art_files files;
            const cel_runtime *runtime;
            cel_art *art;
        } art;
    };
} cel_cached;

static bool same_files(const cel_art_files *a, const cel_art_files *b) {
    return a->cells == b->cells && a->palette == b->palette && a->animation == b->animation &&
           a->multicells == b->multicells && a->multicell_animation == b->multicell_animation &&
           a->stream == b->stream;
}

static bool same_record(const cel_cached *a, const cel_cached *b) {
    return a->kind == b->kind && a->key.entry == b->key.entry &&
           strcmp(a->key.path, b->key.path) == 0 &&
           (a->kind != ART ||
            (a->art.runtime == b->art.runtime && same_files(&a->art.files, &b->art.files)));
}

/* Where a record is, or belongs. Each bucket is a tree that branches on the bits of a hash. */
static cel_cached **place_of(cel_cache *cache, const cel_cached *wanted) {
    uint32_t hash = wanted->key.entry;
    if (wanted->kind == ART)
        hash += (uint32_t)(((uintptr_t)wanted->art.files.cells * 31 +
                            (uintptr_t)wanted->art.files.palette) /
                           16);
    for (const char *c = wanted->key.path; *c; c++)
        hash = hash * 31 + (uint8_t)*c;
    cel_cached **place = &cache->buckets[hash % CEL_COUNT_OF(cache->buckets)];
    for (hash /= CEL_COUNT_OF(cache->buckets); *place && !same_record(*place, wanted); hash /= 2)
        place = &(*place)->below[hash % 2];
    return place;
}

static cel_status keep(cel_cache *cache, const cel_cached *record, cel_cached **kept,
                       cel_error *error) {
    const char *path = cel_duplicate(cache->arena, record->key.path, strlen(record->key.path) + 1);
    CEL_NEED(path, error);
    CEL_NEED(*kept = cel_duplicate(cache->arena, record, sizeof *record), error);
    (*kept)->key.path = path;
    *place_of(cache, record) = *kept;
    return CEL_OK;
}

/* Bytes that only look packed stay as they are. */
static cel_status unpack(cel_cache *cache, cel_bytes *bytes, cel_error *error) {
    cel_packing packing;
    cel_bytes content;
    if (!cel_packing_guess(*bytes, &packing))
        return CEL_OK;
    cel_status status = cel_unpack(&packing, cache->arena, &content, error);
    if (status == CEL_OK && cel_packing_fits(&packing))
        *bytes = content;
    return status == CEL_ERROR_MEMORY ? status : CEL_OK;
}

static cel_status load_entry(cel_cache *cache, cel_key key, cel_bytes *bytes, cel_error *error) {
    cel_cached loaded = {.key = {key.path, 0}, .kind = WHOLE_FILE};
    cel_cached *record = *place_of(cache, &loaded);
    if (!record) {
        CEL_TRY(cache->load(cache->user, key.path, cache->arena, &loaded.file.bytes, error));
        CEL_TRY(unpack(cache, &loaded.file.bytes, error));
        loaded.file.is_archive = cel_narc_matches(loaded.file.bytes);
        if (loaded.file.is_archive)
            CEL_TRY(cel_narc_read(loaded.file.bytes, cache->arena, &loaded.file.archive, error));
        CEL_TRY(keep(cache, &loaded, &record, error));
    }
    size_t count = record->file.is_archive ? record->file.archive.member_count : 1;
    if (key.entry >= count)
        return CEL_FAIL(error, CEL_ERROR_NOT_FOUND, "there is no entry %u among its %zu", key.entry,
                        count);
    *bytes =
        record->file.is_archive ? record->file.archive.members[key.entry].data : record->file.bytes;
    return record->file.is_archive ? unpack(cache, bytes, error) : CEL_OK;
}

static cel_status whole(cel_status status, const cel_note *const *notes, cel_error *error) {
    return status == CEL_OK ? cel_notes_require_whole(*notes, error) : status;
}

#define READ_WHOLE(format)                                                                         \
    whole(cel_##format##_read(bytes, cache->arena, &content->format, error),                       \
          &content->format.notes, error)

static cel_status load_content(cel_cache *cache, cel_key key, cel_content_kind kind,
                               cel_content *content, cel_error *error) {
    cel_bytes bytes;
    CEL_TRY(load_entry(cache, key, &bytes, error));
    switch (kind) {
    case CEL_CONTENT_NCER:
        return READ_WHOLE(ncer);
    case CEL_CONTENT_NCGR:
        return READ_WHOLE(ncgr);
    case CEL_CONTENT_NCLR:
        return READ_WHOLE(nclr);
    case CEL_CONTENT_NANR:
        return READ_WHOLE(nanr);
    case CEL_CONTENT_NMCR:
        return READ_WHOLE(nmcr);
    case CEL_CONTENT_NSCR:
        return READ_WHOLE(nscr);
    default:
        content->bytes = bytes;
        return CEL_OK;
    }
}

cel_status cel_cache_get(cel_cache *cache, cel_key key, cel_content_kind kind,
                         const cel_content **content, cel_error *error) {
    if (!key.path || (unsigned)kind >= WHOLE_FILE)
        return CEL_FAIL(error, CEL_ERROR_ARGUMENT, "expected a path and a kind of content");
    cel_cached loaded = {.key = key, .kind = kind}, *record = *place_of(cache, &loaded);
    if (!record) {
        CEL_TRY(
            cel_error_in(error, key.path, load_content(cache, key, kind, &loaded.content, error)));
        CEL_TRY(keep(cache, &loaded, &record, error));
    }
    *content = &record->content;
    return CEL_OK;
}

static cel_status get_files(cel_cache *cache, const cel_art_keys *keys, cel_art_files *files,
                            cel_error *error) {
    static const uint8_t kinds[] = {CEL_CONTENT_NCER, CEL_CONTENT_NCGR, CEL_CONTENT_NCLR,
                                    CEL_CONTENT_NANR, CEL_CONTENT_NMCR, CEL_CONTENT_NANR};
    const cel_key wanted[] = {keys->cells,     keys->tiles,      keys->palette,
                              keys->animation, keys->multicells, keys->multicell_animation};
    const void *found[CEL_COUNT_OF(kinds)];
    for (size_t i = 0; i < CEL_COUNT_OF(kinds); i++) {
        const cel_content *content = NULL;
        bool needed = i < 3;
        if (wanted[i].path || needed)
            CEL_TRY(cel_cache_get(cache, wanted[i], kinds[i], &content, error));
        found[i] = content;
    }
    *files =
        (cel_art_files){found[0], found[1], found[2], found[3], found[4], found[5], keys->stream};
    return CEL_OK;
}

cel_status cel_cache_art(cel_cache *cache, cel_runtime *runtime, const cel_art_keys *keys,
                         cel_art **art, cel_error *error) {
    cel_cached made = {.key = keys->tiles, .kind = ART, .art.runtime = runtime};
    CEL_TRY(get_files(cache, keys, &made.art.files, error));
    cel_cached *record = *place_of(cache, &made);
    if (!record) {
        CEL_TRY(cel_art_create(runtime, &made.art.files, cache->arena, &made.art.art, error));
        CEL_TRY(keep(cache, &made, &record, error));
    }
    *art = record->art.art;
    return CEL_OK;
}
