/* Makes sets and edits, and checks an edit by drawing everything before and after it. */
#ifndef TESTS_SUPPORT_EDIT_TRIAL_H
#define TESTS_SUPPORT_EDIT_TRIAL_H

#include "support/test.h"

#include <celkit/edit.h>
#include <celkit/sprite.h>

/* An RGBA picture, and the point of its cell that is at its top-left corner. */
typedef struct test_picture {
    cel_image image;
    int left, top;
} test_picture;

test_picture test_draw(const cel_edit_set *set, size_t cell);
/* An edit that changes nothing yet. */
cel_edit test_edit_of(const cel_edit_set *sets, size_t set, size_t cell);
/* Adds transparent margins. Ones on the left or top move the origin. */
void test_enlarge(cel_edit *edit, int left, int top, int right, int bottom);
/* Clipped to the picture. */
void test_fill(cel_edit *edit, cel_rect rect, cel_rgba color);
/* The colour of a colour number. */
cel_rgba test_color(const cel_edit_set *set, unsigned number);

/* Paints, erases and enlarges at random, with colours that the hardware can show there. */
cel_edit test_scribble(uint64_t *seed, const cel_edit_set *sets, size_t index, size_t cell);

/*
 * Applies exact edits. After a success, requires that each draws as given, that all other pictures
 * draw as before and that unused tile data stays; after a failure, that nothing has changed.
 */
cel_status test_edit_trial(const cel_edit_set *sets, size_t set_count, const cel_edit *edits,
                           size_t edit_count, const cel_edit_options *options);

cel_obj test_obj_at(int x, int y, int width, int height, unsigned tile, unsigned row);
/* Random values of which about a third are 0. */
cel_ncgr *test_noise_tiles(uint64_t *seed, size_t bytes, unsigned depth);
/* All colours differ. */
cel_nclr *test_distinct_palette(size_t color_count);
/* With boxes. Each cell takes the next of `objs`. */
cel_ncer *test_bank(cel_mapping mapping, const cel_obj *objs, const size_t *obj_counts,
                    size_t cell_count);
/* A 4-bit tile for each hexadecimal digit, filled with that value. */
cel_ncgr *test_flat_tiles(const char *values);

/*
 * A set whose tile numbers are all taken, and an edit for each of up to 512 cells. Each edit needs
 * a new tile, and only a re-cut of its cell frees one.
 */
cel_edit *test_full_bank(size_t cell_count, cel_edit_set *set);

typedef struct test_messages {
    cel_reporter reporter;
    char text[2048];
} test_messages;

/* A reporter that gathers its messages in `text`. */
const cel_reporter *test_listen(test_messages *messages);

#endif
