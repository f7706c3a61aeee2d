#include "base/parse.h"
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

/* Takes the next line off `text`. */
static bool next_line(cel_bytes *text, line *taken) {
    cel_bytes whole;
    if (!cel_take_line(text, &whole))
        return false;
    const uint8_t *at = whole.data, *end = at + whole.size;
    *taken = (line){.number = taken->number + 1};
    const uint8_t *previous_end = at;
    while (at < end) {
        if (is_blank(*at)) {
            at++;
            continue;
        }
        const uint8_t *start = at;
        for (bool quoted = false; at < end && (quoted || !is_blank(*at)); at++)
            quoted ^= *at == '"';
        taken->words[CEL_MIN(taken->word_count, MOST_WORDS - 1)] =
            (cel_bytes){start, (size_t)(at - start)};
        taken->word_count++;
        taken->middle_end = previous_end;
        previous_end = at;
    }
    return true;
}

static bool is_word(cel_bytes word, const char *wanted) {
    return word.size == strlen(wanted) &&
           strncasecmp((const char *)word.data, wanted, word.size) == 0;
}

static bool is_utf16(cel_bytes text) {
    return text.size >= 2 && (cel_load16(text.data) == 0xFEFF || cel_load16(text.data) == 0xFFFE);
}

bool cel_cue_matches(cel_bytes text) {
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
    for (line each = {}; next_line(&text, &each);) {
        file |= is_word(each.words[0], "FILE");
        track |= is_word(each.words[0], "TRACK") || is_word(each.words[0], "INDEX");
    }
    return file && track;
}

/* Takes a number of up to three digits off the front of `word`; -1 when there is none. */
static int take_number(cel_bytes *word) {
    int number = -1;
    for (int i = 0; i < 3 && word->size && word->data[0] >= '0' && word->data[0] <= '9'; i++) {
        number = CEL_MAX(number, 0) * 10 + (*word->data++ - '0');
        word->size--;
    }
    return number;
}

/* True when `word` is `count` numbers with colons between them, each below its limit. */
static bool is_numbers(cel_bytes word, const int *limits, size_t count) {
    for (size_t i = 0; i < count; i++) {
        int number = take_number(&word);
        if (number < 0 || number >= limits[i] ||
            (i + 1 < count && (!word.size || *word.data != ':')))
            return false;
        if (i + 1 < count)
            word = (cel_bytes){word.data + 1, word.size - 1};
    }
    return word.size == 0;
}

static bool is_data_mode(cel_bytes word) {
    /* The image itself shows the kind of its sectors, and many sheets have the wrong mode. */
    return is_word(word, "MODE2/2352") || is_word(word, "MODE2/2048") ||
           is_word(word, "MODE1/2352") || is_word(word, "MODE1/2048");
}

static cel_status check_values(const line *each, cel_error *error) {
    static const int number[] = {100}, time[] = {100, 60, 75};
    cel_bytes word = each->words[0];
    bool has_three = each->word_count >= MOST_WORDS;
    const char *form = NULL;
    if (is_word(word, "FILE") && !has_three)
        form = "FILE \"NAME\" BINARY";
    else if (is_word(word, "TRACK") && !(has_three && is_numbers(each->words[1], number, 1)))
        form = "TRACK, a number below 100 and a mode";
    else if (is_word(word, "INDEX") &&
             !(is_numbers(each->words[1], number, 1) && is_numbers(each->words[2], time, 3)))
        form = "INDEX, a number below 100 and a time from 00:00:00 to 99:59:74";
    return form ? CEL_FAIL(error, CEL_ERROR_CORRUPT, "line %zu: expected %s", each->number, form)
                : CEL_OK;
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
    return check_values(each, error);
}

static cel_status check_first_track(const line *file, const line *track, cel_error *error) {
    if (!is_word(file->words[2], "BINARY"))
        return CEL_FAIL(error, CEL_ERROR_CORRUPT,
                        "line %zu: expected FILE \"NAME\" BINARY before the first TRACK",
                        file->number ? file->number : track->number);
    if (!is_data_mode(track->words[2]))
        return CEL_FAIL(error, CEL_ERROR_UNSUPPORTED,
                        "line %zu: expected a PlayStation data track first: TRACK 01 MODE2/2352",
                        track->number);
    return CEL_OK;
}

/* Its name is NULL without memory. */
static cel_cue_file file_on(const line *file, cel_arena *arena) {
    const uint8_t *start = file->words[1].data, *end = file->middle_end;
    size_t size = (size_t)(end - start),
           quotes = file->words[1].size && size >= 2 && start[0] == '"' && end[-1] == '"';
    return (cel_cue_file){cel_copy_text(arena, (const char *)start + quotes, size - 2 * quotes),
                          {start, size}};
}

cel_status cel_cue_read(cel_bytes text, cel_arena *arena, cel_cue *cue, cel_error *error) {
    if (is_utf16(text))
        return CEL_FAIL(error, CEL_ERROR_UNSUPPORTED, "the cue sheet is UTF-16; save it as UTF-8");
    CEL_LIST(cel_cue_file) files = {};
    line file = {}, each = {};
    bool has_track = false;
    for (cel_bytes rest = cel_skip_bom(text); next_line(&rest, &each);) {
        CEL_TRY(check_command(&each, error));
        if (is_word(each.words[0], "FILE")) {
            file = each;
            files.count = has_track ? files.count : 0;
            CEL_PUSH(arena, files, file_on(&file, arena), error);
            CEL_NEED(files.items[files.count - 1].name, error);
        } else if (is_word(each.words[0], "TRACK") && !has_track) {
            CEL_TRY(check_first_track(&file, &each, error));
            has_track = true;
        }
    }
    if (!has_track)
        return CEL_FAIL(error, CEL_ERROR_CORRUPT, "expected a TRACK line in the cue sheet");
    *cue = (cel_cue){text, files.items, files.count};
    return CEL_OK;
}

cel_status cel_cue_write(const cel_cue *cue, cel_arena *arena, cel_bytes *text, cel_error *error) {
    cel_writer writer = cel_writer_in(arena);
    const uint8_t *done = cue->text.data;
    for (const cel_cue_file *file = cue->files; file < cue->files + cue->file_count; file++) {
        cel_put(&writer, done, (size_t)(file->stored.data - done));
        cel_put_format(&writer, "\"%s\"", file->name);
        done = file->stored.data + file->stored.size;
    }
    cel_put(&writer, done, (size_t)(cue->text.data + cue->text.size - done));
    return cel_writer_finish(&writer, text, error);
}

cel_status cel_cue_for_disc(const cel_disc *disc, const char *name, cel_arena *arena,
                            cel_bytes *text, cel_error *error) {
    cel_writer writer = cel_writer_in(arena);
    cel_put_format(&writer, "FILE \"%s\" BINARY\r\n  TRACK 01 %s\r\n    INDEX 01 00:00:00\r\n",
                   name, disc->raw ? "MODE2/2352" : "MODE1/2048");
    return cel_writer_finish(&writer, text, error);
}
