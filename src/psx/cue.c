#include "base/text.h"
#include "base/writer.h"

#include <celkit/psx.h>

#include <strings.h>

enum {
    RECOGNIZED_WITHIN = 8192,
    MOST_WORDS = 3,
};

typedef struct line {
    size_t number;
    cel_bytes words[MOST_WORDS]; /* the first two and the last, with their quotes */
    const uint8_t *middle_end;   /* where the word before the last one ends */
    size_t word_count;
} line;

static bool is_blank(uint8_t byte) {
    return byte <= ' ';
}

static bool ends_line(uint8_t byte) {
    return byte == '\n' || byte == '\r';
}

/* Takes the next line off `text`. */
static bool next_line(cel_bytes *text, line *taken) {
    if (text->size == 0)
        return false;
    const uint8_t *at = text->data, *end = at + text->size;
    *taken = (line){.number = taken->number + 1};
    const uint8_t *previous_end = at;
    while (at < end && !ends_line(*at)) {
        if (is_blank(*at)) {
            at++;
            continue;
        }
        const uint8_t *start = at;
        for (bool quoted = false; at < end && !ends_line(*at) && (quoted || !is_blank(*at)); at++)
            quoted ^= *at == '"';
        taken->words[CEL_MIN(taken->word_count, MOST_WORDS - 1)] =
            (cel_bytes){start, (size_t)(at - start)};
        taken->word_count++;
        taken->middle_end = previous_end;
        previous_end = at;
    }
    if (at < end)
        at += at[0] == '\r' && at + 1 < end && at[1] == '\n' ? 2 : 1;
    *text = (cel_bytes){at, (size_t)(end - at)};
    return true;
}

static bool is_word(cel_bytes word, const char *wanted) {
    return word.size == strlen(wanted) &&
           strncasecmp((const char *)word.data, wanted, word.size) == 0;
}

static bool is_utf16(cel_bytes text) {
    return text.size >= 2 && (cel_load16(text.data) == 0xFEFF || cel_load16(text.data) == 0xFFFE);
}

bool cel_cue_recognize(cel_bytes text) {
    text.size = CEL_MIN(text.size, RECOGNIZED_WITHIN);
    /* A sheet saved as UTF-16 is recognised too, so that reading it can say what is wrong. */
    uint8_t narrow[RECOGNIZED_WITHIN];
    if (is_utf16(text)) {
        size_t count = text.size / 2 - 1;
        for (size_t i = 0; i < count; i++)
            narrow[i] = text.data[2 * i + 2] | text.data[2 * i + 3];
        text = (cel_bytes){narrow, count};
    }
    if (text.size == 0 || memchr(text.data, 0, text.size))
        return false;
    text = cel_skip_bom(text);
    bool file = false, track = false;
    for (line each = {0}; next_line(&text, &each);) {
        file |= is_word(each.words[0], "FILE");
        track |= is_word(each.words[0], "TRACK") || is_word(each.words[0], "INDEX");
    }
    return file && track;
}

static cel_status check_command(const line *each, cel_error *error) {
    static const char *const commands[] = {"CATALOG",    "CDTEXTFILE", "FILE",    "FLAGS",  "INDEX",
                                           "ISRC",       "PERFORMER",  "POSTGAP", "PREGAP", "REM",
                                           "SONGWRITER", "TITLE",      "TRACK"};
    cel_bytes word = each->words[0];
    bool known = word.size == 0 || word.data[0] == ';' || word.data[0] == '/';
    for (size_t i = 0; i < CEL_COUNT_OF(commands); i++)
        known |= is_word(word, commands[i]);
    if (!known)
        return CEL_FAIL(error, CEL_ERROR_CORRUPT,
                        "line %zu: expected a cue sheet command such as FILE, TRACK or INDEX, "
                        "found \"%.*s\"",
                        each->number, (int)CEL_MIN(word.size, 40), (const char *)word.data);
    if (is_word(word, "FILE") && each->word_count < MOST_WORDS)
        return CEL_FAIL(error, CEL_ERROR_CORRUPT, "line %zu: expected FILE \"NAME\" BINARY",
                        each->number);
    return CEL_OK;
}

static cel_status take_image(cel_bytes text, const line *file, const line *track, cel_arena *arena,
                             cel_cue *cue, cel_error *error) {
    if (!is_word(file->words[2], "BINARY"))
        return CEL_FAIL(error, CEL_ERROR_CORRUPT,
                        "line %zu: expected FILE \"NAME\" BINARY before the first TRACK",
                        file->number ? file->number : track->number);
    if (!is_word(track->words[2], "MODE2/2352") && !is_word(track->words[2], "MODE2/2048") &&
        !is_word(track->words[2], "MODE1/2048"))
        return CEL_FAIL(error, CEL_ERROR_UNSUPPORTED,
                        "line %zu: expected a PlayStation data track first: TRACK 01 MODE2/2352",
                        track->number);
    const uint8_t *start = file->words[1].data, *end = file->middle_end;
    cue->before = (cel_bytes){text.data, (size_t)(start - text.data)};
    cue->after = (cel_bytes){end, (size_t)(text.data + text.size - end)};
    size_t quotes = end - start >= 2 && start[0] == '"' && end[-1] == '"';
    cue->image =
        cel_copy_text(arena, (const char *)start + quotes, (size_t)(end - start) - 2 * quotes);
    CEL_NEED(cue->image, error);
    return CEL_OK;
}

cel_status cel_cue_read(cel_bytes text, cel_arena *arena, cel_cue *cue, cel_error *error) {
    *cue = (cel_cue){0};
    if (is_utf16(text))
        return CEL_FAIL(error, CEL_ERROR_UNSUPPORTED, "the cue sheet is UTF-16; save it as UTF-8");
    line file = {0}, each = {0};
    for (cel_bytes rest = cel_skip_bom(text); next_line(&rest, &each);) {
        CEL_TRY(check_command(&each, error));
        if (is_word(each.words[0], "FILE")) {
            file = each;
            cue->file_count++;
        } else if (is_word(each.words[0], "TRACK") && !cue->image) {
            CEL_TRY(take_image(text, &file, &each, arena, cue, error));
        }
    }
    if (!cue->image)
        return CEL_FAIL(error, CEL_ERROR_CORRUPT, "expected a TRACK line in the cue sheet");
    return CEL_OK;
}

cel_status cel_cue_write(const cel_cue *cue, const char *image, cel_arena *arena, cel_bytes *text,
                         cel_error *error) {
    cel_writer writer = cel_writer_in(arena);
    if (cue->image) {
        cel_put_bytes(&writer, cue->before);
        cel_put_format(&writer, "\"%s\"", image);
        cel_put_bytes(&writer, cue->after);
    } else {
        cel_put_format(&writer,
                       "FILE \"%s\" BINARY\r\n  TRACK 01 MODE2/2352\r\n    INDEX 01 00:00:00\r\n",
                       image);
    }
    return cel_writer_finish(&writer, text, error);
}
