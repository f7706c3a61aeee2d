/* Placement tables. */
#include "base/cursor.h"

#include <celkit/assets.h>

_Static_assert(sizeof(cel_placement_row) == 12, "a row has 12 bytes");

static cel_status place_rows(cel_cache *cache, cel_runtime *runtime,
                             const cel_placement_table *table, cel_sprite *sprites, size_t capacity,
                             size_t *count, cel_error *error) {
    for (cel_cursor rows = cel_cursor_at(table->rows, 0); cel_cursor_left(&rows); ++*count) {
        cel_art_keys keys = {};
        keys.tiles = (cel_key){table->archive, cel_take_u16(&rows)};
        keys.palette = (cel_key){table->archive, cel_take_u16(&rows)};
        keys.cells = (cel_key){table->archive, cel_take_u16(&rows)};
        keys.animation.entry = cel_take_u16(&rows);
        keys.animation.path = keys.animation.entry ? table->archive : NULL;
        int x = cel_take_s16(&rows), y = cel_take_s16(&rows);
        CEL_TRY(cel_cursor_check(&rows, "a placement table's row", error));
        if (!(keys.tiles.entry | keys.palette.entry | keys.cells.entry | keys.animation.entry) &&
            !x && !y)
            break;
        cel_art *art;
        CEL_TRY(cel_cache_art(cache, runtime, &keys, &art, error));
        cel_status status = *count == capacity ? CEL_ERROR_FULL
                                               : cel_sprite_create(runtime, art, x, y, table->flags,
                                                                   &sprites[*count]);
        if (status != CEL_OK)
            return CEL_FAIL(error, status, "cannot place row %zu: %s", *count,
                            cel_status_text(status));
    }
    return CEL_OK;
}

cel_status cel_placement_table_show(cel_cache *cache, cel_runtime *runtime,
                                    const cel_placement_table *table, cel_sprite *sprites,
                                    size_t capacity, size_t *count, cel_error *error) {
    *count = 0;
    cel_status status = place_rows(cache, runtime, table, sprites, capacity, count, error);
    while (status != CEL_OK && *count)
        cel_sprite_destroy(runtime, sprites[--*count]);
    return status;
}
