#include "gallery/gallery.h"

#include "interchange/json_writer.h"

/* web/, joined into one page by the build. web/project.js describes the data that goes into it. */
static const unsigned char page_template[] = {
#embed "gallery_page.html" suffix(, 0)
};
static const char data_marker[] = "@data@";

static void put_optional_text(cel_json_writer *json, const char *key, const char *text) {
    if (text)
        cel_json_put_text(json, key, text);
}

static void put_pair(cel_json_writer *json, const char *key, int64_t first, int64_t second) {
    cel_json_begin_array(json, key, CEL_JSON_LINE);
    cel_json_put_int(json, NULL, first);
    cel_json_put_int(json, NULL, second);
    cel_json_end(json);
}

static void put_picture(cel_json_writer *json, const cel_gallery_picture *picture) {
    cel_json_begin_object(json, NULL, CEL_JSON_LINE);
    cel_json_put_text(json, "file", picture->file);
    put_optional_text(json, "label", picture->label);
    put_pair(json, "size", picture->width, picture->height);
    put_pair(json, "origin", picture->origin_x, picture->origin_y);
    if (picture->is_animation)
        cel_json_put_bool(json, "animated", true);
    if (picture->box_count) {
        cel_json_begin_array(json, "boxes", CEL_JSON_LINE);
        for (size_t i = 0; i < picture->box_count; i++) {
            cel_json_put_int(json, NULL, picture->boxes[i].x);
            cel_json_put_int(json, NULL, picture->boxes[i].y);
            cel_json_put_int(json, NULL, picture->boxes[i].width);
            cel_json_put_int(json, NULL, picture->boxes[i].height);
        }
        cel_json_end(json);
    }
    cel_json_end(json);
}

static void put_source(cel_json_writer *json, const cel_gallery_source *source) {
    cel_json_begin_object(json, NULL, CEL_JSON_LINE);
    cel_json_put_text(json, "role", source->role);
    cel_json_put_text(json, "reference", source->reference);
    put_optional_text(json, "name", source->name);
    if (source->confidence >= 0)
        cel_json_put_int(json, "confidence", source->confidence);
    cel_json_end(json);
}

cel_status cel_gallery_describe(const cel_gallery_set *set, cel_arena *arena,
                                cel_bytes *description, cel_error *error) {
    cel_json_writer json = cel_json_writer_in(arena, CEL_JSON_COMPACT);
    cel_json_begin_object(&json, NULL, CEL_JSON_LINE);
    cel_json_put_choice(&json, "kind", "sprite|screen|sheet|scene", (int)set->kind);
    cel_json_put_text(&json, "dir", set->dir);
    cel_json_begin_array(&json, "sources", CEL_JSON_LINE);
    for (size_t i = 0; i < set->source_count; i++)
        put_source(&json, &set->sources[i]);
    cel_json_end(&json);
    cel_json_begin_array(&json, "pictures", CEL_JSON_LINE);
    for (size_t i = 0; i < set->picture_count; i++)
        put_picture(&json, &set->pictures[i]);
    cel_json_end(&json);
    cel_json_begin_array(&json, "candidates", CEL_JSON_LINE);
    for (size_t i = 0; i < set->candidate_count; i++) {
        cel_json_begin_object(&json, NULL, CEL_JSON_LINE);
        cel_json_put_text(&json, "reference", set->candidates[i].reference);
        put_optional_text(&json, "file", set->candidates[i].file);
        cel_json_end(&json);
    }
    cel_json_end(&json);
    cel_json_begin_array(&json, "files", CEL_JSON_LINE);
    for (size_t i = 0; i < set->file_count; i++)
        cel_json_put_text(&json, NULL, set->files[i]);
    return cel_json_finish(&json, description, error);
}

cel_status cel_gallery_page(const char *title, const cel_bytes *descriptions, size_t count,
                            cel_arena *arena, cel_bytes *page, cel_error *error) {
    cel_json_writer json = cel_json_writer_in(arena, CEL_JSON_COMPACT);
    cel_bytes quoted_title;
    cel_json_put_text(&json, NULL, title);
    CEL_TRY(cel_json_finish(&json, &quoted_title, error));

    const char *start = (const char *)page_template, *marker = strstr(start, data_marker);
    cel_writer out = cel_writer_in(arena);
    cel_put(&out, start, (size_t)(marker - start));
    cel_put_format(&out, "{\"title\":%s,\"sets\":[", (const char *)quoted_title.data);
    const char *separator = "\n";
    for (size_t i = 0; i < count; i++) {
        if (descriptions[i].size == 0)
            continue;
        cel_put_text(&out, separator);
        cel_put_bytes(&out, descriptions[i]);
        separator = ",\n";
    }
    cel_put_text(&out, "]}");
    cel_put_text(&out, marker + strlen(data_marker));
    return cel_writer_finish(&out, page, error);
}
