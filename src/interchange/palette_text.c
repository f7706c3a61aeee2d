#include "interchange/palette_text.h"

#include "base/parse.h"
#include "base/text.h"
#include "base/writer.h"

#include <celkit/limits.h>

#define JASC_TAG "JASC-PAL"
#define GIMP_TAG "GIMP Palette"

typedef struct scanner {
    const uint8_t *at, *line_end;
    cel_bytes rest; /* the lines that follow */
    size_t line;
    cel_error *error;
} scanner;

static void skip_spaces(scanner *scan) {
    while (scan->at < scan->line_end && (*scan->at == ' ' || *scan->at == '\t'))
        scan->at++;
}

/* Moves to the next line that has any text. */
static bool next_line(scanner *scan) {
    do {
        cel_bytes line;
        if (!cel_take_line(&scan->rest, &line))
            return false;
        scan->at = line.data;
        scan->line_end = line.data + line.size;
        scan->line++;
        skip_spaces(scan);
    } while (scan->at == scan->line_end);
    return true;
}

/* Letter case does not matter. */
static bool starts_with(const scanner *scan, const char *word) {
    const uint8_t *at = scan->at;
    for (; *word && at < scan->line_end && (*at | 0x20) == (*word | 0x20); at++)
        word++;
    return !*word;
}

static cel_status expected(const scanner *scan, const char *what) {
    int length = (int)CEL_MIN(scan->line_end - scan->at, 40);
    return CEL_FAIL(scan->error, CEL_ERROR_CORRUPT, "line %zu: expected %s, found %s%.*s%s",
                    scan->line, what, length ? "'" : "the end of the line", length, scan->at,
                    length ? "'" : "");
}

static bool take_number(scanner *scan, size_t most, size_t *value) {
    const uint8_t *at = scan->at;
    for (*value = 0; at < scan->line_end && *at >= '0' && *at <= '9' && *value <= most; at++)
        *value = *value * 10 + (size_t)(*at - '0');
    if (at == scan->at || *value > most || (at < scan->line_end && *at != ' ' && *at != '\t'))
        return false;
    scan->at = at;
    skip_spaces(scan);
    return true;
}

/* A GIMP colour may go on with a name, and a JASC one with an alpha value. */
static cel_status take_color(scanner *scan, bool jasc, cel_rgba *color) {
    size_t red, green, blue, alpha;
    if (!take_number(scan, 255, &red) || !take_number(scan, 255, &green) ||
        !take_number(scan, 255, &blue))
        return expected(scan, "red, green and blue, each from 0 to 255");
    *color = (cel_rgba){(uint8_t)red, (uint8_t)green, (uint8_t)blue, 255};
    if (jasc && scan->at < scan->line_end &&
        (!take_number(scan, 255, &alpha) || scan->at < scan->line_end))
        return expected(scan, "the end of the line");
    return CEL_OK;
}

static cel_status take_jasc_header(scanner *scan, size_t *count) {
    size_t version;
    if (!next_line(scan) || !take_number(scan, 100, &version) || version != 100)
        return expected(scan, "the version 0100");
    if (!next_line(scan) || !take_number(scan, CEL_LIMIT_TEXT_BYTES, count) ||
        scan->at < scan->line_end)
        return expected(scan, "the number of colours");
    return CEL_OK;
}

static scanner first_line(cel_bytes text, cel_error *error) {
    text = cel_skip_bom(text.size ? text : (cel_bytes){(const uint8_t *)"", 0});
    scanner scan = {text.data, text.data, text, 0, error};
    next_line(&scan);
    return scan;
}

bool cel_palette_text_matches(cel_bytes text) {
    scanner scan = first_line((cel_bytes){text.data, CEL_MIN(text.size, 64)}, NULL);
    return starts_with(&scan, JASC_TAG) || starts_with(&scan, GIMP_TAG);
}

cel_bytes cel_palette_text_comment(cel_bytes text, const char *mark) {
    for (scanner scan = first_line(text, NULL); next_line(&scan);) {
        if (starts_with(&scan, mark)) {
            scan.at += strlen(mark);
            return (cel_bytes){scan.at, (size_t)(scan.line_end - scan.at)};
        }
    }
    return (cel_bytes){};
}

cel_status cel_palette_text_read(cel_bytes text, cel_arena *arena, cel_rgba **colors, size_t *count,
                                 cel_error *error) {
    if (text.size > CEL_LIMIT_TEXT_BYTES)
        return CEL_FAIL(error, CEL_ERROR_LIMIT, "a palette's text may have %u MiB",
                        CEL_LIMIT_TEXT_BYTES >> 20);
    if (!cel_palette_text_matches(text))
        return CEL_FAIL(
            error, CEL_ERROR_CORRUPT,
            "line 1: expected '" JASC_TAG "' or '" GIMP_TAG
            "'; save the palette in one of these formats, as plain text and not as UTF-16");
    scanner scan = first_line(text, error);
    bool jasc = starts_with(&scan, JASC_TAG);
    size_t stated = 0;
    if (jasc)
        CEL_TRY(take_jasc_header(&scan, &stated));
    size_t count_line = scan.line;
    /* A colour takes six bytes at the least. */
    CEL_NEW_RAW(arena, *colors, text.size / 6 + 1, error);
    for (*count = 0; next_line(&scan);) {
        bool setting = !jasc && (starts_with(&scan, "Name:") || starts_with(&scan, "Columns:") ||
                                 starts_with(&scan, "Channels:"));
        if (!setting && *scan.at != '#')
            CEL_TRY(take_color(&scan, jasc, &(*colors)[(*count)++]));
    }
    if (jasc && *count != stated)
        return CEL_FAIL(error, CEL_ERROR_CORRUPT,
                        "line %zu: the count is %zu, but %zu colour%s follow%s", count_line, stated,
                        *count, cel_plural(*count), *count == 1 ? "s" : "");
    return CEL_OK;
}

static void put_channel(cel_writer *out, unsigned value, bool aligned, char after) {
    char text[] = {(char)(value < 100 ? ' ' : '0' + value / 100),
                   (char)(value < 10 ? ' ' : '0' + value / 10 % 10), (char)('0' + value % 10),
                   after};
    size_t skipped = aligned ? 0 : (size_t)(value < 100) + (value < 10);
    cel_put(out, text + skipped, sizeof text - skipped);
}

static cel_status put_colors(cel_writer *out, const cel_rgba *colors, size_t count, bool gimp,
                             cel_bytes *text, cel_error *error) {
    for (size_t i = 0; i < count; i++) {
        put_channel(out, colors[i].r, gimp, ' ');
        put_channel(out, colors[i].g, gimp, ' ');
        put_channel(out, colors[i].b, gimp, gimp ? '\n' : '\r');
        cel_put(out, "\n", !gimp);
    }
    return cel_writer_finish(out, text, error);
}

cel_status cel_jasc_write(const cel_rgba *colors, size_t count, cel_arena *arena, cel_bytes *text,
                          cel_error *error) {
    cel_writer out = cel_writer_in(arena);
    cel_put_format(&out, JASC_TAG "\r\n0100\r\n%zu\r\n", count);
    return put_colors(&out, colors, count, false, text, error);
}

cel_status cel_gimp_write(const cel_rgba *colors, size_t count, cel_bytes comment, cel_arena *arena,
                          cel_bytes *text, cel_error *error) {
    cel_writer out = cel_writer_in(arena);
    cel_put_text(&out, GIMP_TAG "\nName: celkit\nColumns: 16\n");
    cel_put_bytes(&out, comment);
    cel_put_text(&out, "\n");
    return put_colors(&out, colors, count, true, text, error);
}
