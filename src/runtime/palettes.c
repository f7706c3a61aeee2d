#include "runtime/palettes.h"

#include "sprite/colors.h"

enum {
    PLAIN_ROWS = 0xFFFF,
    MOST_ROW_COLORS = 256,
};

static unsigned next_row(uint32_t rows, unsigned from) {
    return from < CEL_ROWS && rows >> from ? from + (unsigned)__builtin_ctz(rows >> from)
                                           : CEL_ROWS;
}

static unsigned row_colors(unsigned row) {
    return row < CEL_EXTENDED_ROW ? 16 : MOST_ROW_COLORS;
}

static uint32_t rows_like(unsigned row) {
    return row < CEL_EXTENDED_ROW ? PLAIN_ROWS : ~(uint32_t)PLAIN_ROWS;
}

static uint16_t *bank_colors(const cel_palette_memory *palettes, unsigned bank) {
    return palettes->colors[bank / 16] + bank % 16 * row_colors(bank);
}

typedef struct color_source {
    cel_slot_colors slots[2]; /* for 4-bit and 8-bit pieces */
    int forced;
} color_source;

static color_source source_of(const cel_nclr *palette, uint32_t rows, int forced) {
    uint32_t used = forced < 0 ? rows : 0;
    unsigned extended = palette->extended ? used >> CEL_EXTENDED_ROW : 0;
    return (color_source){{cel_slot_colors_of(palette, used & PLAIN_ROWS, 16),
                           cel_slot_colors_of(palette, extended, MOST_ROW_COLORS)},
                          forced};
}

static void read_row(const color_source *source, unsigned row, uint16_t *colors) {
    const cel_slot_colors *slots = &source->slots[row / 16];
    unsigned slot = source->forced < 0 ? row % 16 : (unsigned)source->forced;
    if (row >= CEL_EXTENDED_ROW && !slots->nclr->extended)
        slot = 0;
    cel_slot_colors_read(slots, slot * slots->slot_size, slots->slot_size, colors);
    /* It never shows, so it must not keep equal rows apart. */
    colors[0] = 0;
}

static uint32_t banks_in_use(const cel_palette_memory *palettes) {
    uint32_t banks = 0;
    for (unsigned bank = 0; (bank = next_row(palettes->filled, bank)) < CEL_ROWS; bank++)
        banks |= (uint32_t)(palettes->users[bank] > 0) << bank;
    return banks;
}

/* CEL_ROWS when none of `banks` has these colours. */
static unsigned find_bank(const cel_palette_memory *palettes, uint32_t banks,
                          const uint16_t *colors) {
    for (unsigned bank = 0; (bank = next_row(banks, bank)) < CEL_ROWS; bank++) {
        if (memcmp(bank_colors(palettes, bank), colors, row_colors(bank) * 2) == 0)
            return bank;
    }
    return CEL_ROWS;
}

static unsigned take_bank(cel_runtime *runtime, cel_palette_memory *palettes, unsigned row,
                          const uint16_t *colors) {
    unsigned bank = find_bank(palettes, palettes->filled & rows_like(row), colors);
    if (bank == CEL_ROWS) {
        uint32_t vacant = palettes->available & rows_like(row) & ~banks_in_use(palettes);
        if (!vacant)
            return CEL_ROWS;
        bank = (unsigned)__builtin_ctz(vacant);
        if (palettes->sending >> bank & 1)
            cel_runtime_set_ready(runtime, false);
        memcpy(bank_colors(palettes, bank), colors, row_colors(bank) * 2);
        palettes->filled |= 1u << bank;
        palettes->stale |= 1u << bank;
    }
    palettes->users[bank]++;
    return bank;
}

static void add_users(cel_palette_memory *palettes, const cel_banks *held, int change) {
    for (unsigned row = 0; (row = next_row(held->rows, row)) < CEL_ROWS; row++)
        palettes->users[held->of_row[row]] += (uint32_t)change;
}

void cel_palettes_release(cel_palette_memory *palettes, cel_banks *held) {
    add_users(palettes, held, -1);
    held->rows = 0;
}

/* Whether the rows would find banks even if no two of them were alike. */
static bool surely_fits(const cel_palette_memory *palettes, const color_source *source,
                        uint32_t rows) {
    uint16_t colors[MOST_ROW_COLORS];
    uint32_t in_use = banks_in_use(palettes), vacant = palettes->available & ~in_use;
    for (unsigned row = 0; (row = next_row(rows, row)) < CEL_ROWS; row++) {
        read_row(source, row, colors);
        if (find_bank(palettes, in_use & rows_like(row), colors) < CEL_ROWS)
            continue;
        if (!(vacant & rows_like(row)))
            return false;
        vacant &= ~(1u << __builtin_ctz(vacant & rows_like(row)));
    }
    return true;
}

cel_status cel_palettes_bind(cel_runtime *runtime, cel_palette_memory *palettes, cel_banks *held,
                             uint32_t rows, const cel_nclr *palette, int forced) {
    if (rows >> CEL_EXTENDED_ROW && !palettes->colors[1])
        return CEL_ERROR_UNSUPPORTED;
    color_source source = source_of(palette, rows, forced);
    /* The old banks are given up first only when there is no way to need them back. */
    add_users(palettes, held, -1);
    if (surely_fits(palettes, &source, rows))
        held->rows = 0;
    else
        add_users(palettes, held, 1);

    cel_banks bound = {.palette = palette};
    for (unsigned row = 0; (row = next_row(rows, row)) < CEL_ROWS; row++) {
        uint16_t colors[MOST_ROW_COLORS];
        read_row(&source, row, colors);
        bound.of_row[row] = (uint8_t)take_bank(runtime, palettes, row, colors);
        if (bound.of_row[row] == CEL_ROWS) {
            cel_palettes_release(palettes, &bound);
            return cel_runtime_short_of(runtime, CEL_SHORT_OF_PALETTES);
        }
        bound.rows |= 1u << row;
    }
    cel_palettes_release(palettes, held);
    *held = bound;
    return CEL_OK;
}

uint8_t cel_banks_shift(const cel_banks *held) {
    unsigned shifts = 0;
    for (unsigned row = 0; (row = next_row(held->rows, row)) < CEL_ROWS; row++)
        shifts |= 1u << (held->of_row[row] - row) % 16;
    return shifts && !(shifts & (shifts - 1)) ? (uint8_t)__builtin_ctz(shifts) : CEL_SCATTERED;
}

void cel_palettes_commit(cel_palette_memory *palettes) {
    uint32_t changed = palettes->stale | palettes->sending;
    palettes->sending = changed ? changed & banks_in_use(palettes) : 0;
    palettes->stale = changed & ~palettes->sending;
}

uint32_t cel_palettes_cost(const cel_palette_memory *palettes) {
    uint32_t cost = 0;
    for (unsigned bank = 0; (bank = next_row(palettes->sending, bank)) < CEL_ROWS; bank++)
        cost += row_colors(bank) * 2;
    return cost;
}

uint32_t cel_palettes_send(cel_palette_memory *palettes, const cel_port *port,
                           cel_engine_id engine) {
    /* Extended palettes take writes only while their VRAM bank is out of its role. */
    static const struct {
        uint32_t memory[2], bank_control, bank_role;
    } places[] = {{{0x05000200, 0x06890000}, 0x04000245, 0x85},
                  {{0x05000600, 0x068A0000}, 0x04000249, 0x83}};
    bool extended = palettes->sending >> CEL_EXTENDED_ROW;
    uint32_t sent = 0;
    if (extended)
        port->store(port->user, places[engine].bank_control, 0x80, 1);
    for (unsigned bank = 0; (bank = next_row(palettes->sending, bank)) < CEL_ROWS; bank++) {
        uint32_t size = row_colors(bank) * 2;
        cel_dma(port, bank_colors(palettes, bank),
                places[engine].memory[bank / 16] + bank % 16 * size, size);
        sent += size;
    }
    if (extended)
        port->store(port->user, places[engine].bank_control, places[engine].bank_role, 1);
    palettes->sending = 0;
    return sent;
}
