/*
 * A host model of what sprite code touches on a DS: both 2D engines, their memories and DMA
 * channel 0. It reports the mistakes that emulators forgive and a console does not.
 */
#ifndef CELKIT_MACHINE_H
#define CELKIT_MACHINE_H

#include <celkit/engine.h>

CEL_BEGIN_DECLS

typedef enum cel_hazard {
    CEL_HAZARD_UNCLEANED,   /* DMA from bytes not cleaned since they changed: stale ones arrive */
    CEL_HAZARD_MISALIGNED,  /* the low bits of an address were dropped */
    CEL_HAZARD_EMPTY,       /* a DMA count of 0, which a console takes as 2^21 units; skipped */
    CEL_HAZARD_TCM,         /* DMA from tightly coupled memory: zeros arrive */
    CEL_HAZARD_REPEAT,      /* a repeating VBlank DMA whose source runs on */
    CEL_HAZARD_BUSY,        /* DMA0 was programmed while a transfer was waiting */
    CEL_HAZARD_BYTE_STORE,  /* an 8-bit store to video memory, which does nothing */
    CEL_HAZARD_UNMAPPED,    /* an address or a display feature that the model does not have */
    CEL_HAZARD_OVERRUN,     /* the work of a vertical blank ran into the picture */
    CEL_HAZARD_LINE_BUDGET, /* a line has more OBJs than the console has time for */
    CEL_HAZARD_KINDS
} cel_hazard;

/* Bus cycles from the start of the vertical blank until the OBJs of line 0 are fetched. */
#define CEL_VBLANK_CYCLES 149100u

typedef struct cel_machine {
    cel_engine main, sub;
    cel_reporter reporter;              /* gets each hazard as a warning; may stay zeroed */
    cel_bytes tcm;                      /* host memory that stands for the DTCM; may stay empty */
    unsigned hazards[CEL_HAZARD_KINDS]; /* how often each was seen */
    uint32_t vblank_cycles;             /* spent in the current or last vertical blank */
    struct cel_bus *bus;                /* private */
} cel_machine;

/* A machine at power-on with its VRAM banks mapped. It goes on allocating from `arena`. */
CEL_API cel_status cel_machine_create(cel_arena *arena, cel_machine **machine, cel_error *error);

/*
 * A store or load of 1, 2 or 4 bytes by the CPU, at a console address: the engines' registers
 * (0x04000000, 0x04001000), palettes (0x05000000), BG VRAM (0x06000000, 0x06200000), OBJ VRAM
 * (0x06400000, 0x06600000) and OAM (0x07000000). Extended palettes are filled where their banks
 * lie in LCDC mode: BG at 0x06880000 (E) and 0x06898000 (H), OBJ at 0x06890000 (F) and 0x068A0000
 * (I). Stores to POWCNT1 and to the bank control bytes are accepted and change nothing.
 */
CEL_API void cel_machine_store(cel_machine *machine, uint32_t address, uint32_t value,
                               unsigned size);
CEL_API uint32_t cel_machine_load(const cel_machine *machine, uint32_t address, unsigned size);

/*
 * Cleans the data cache over host memory: DMA sees these bytes as they are now. It sees zeros in
 * place of bytes that were never cleaned, constant ones too.
 */
CEL_API cel_status cel_machine_clean(cel_machine *machine, const void *memory, size_t size,
                                     cel_error *error);

/*
 * Programs DMA0's three registers. `source` is host memory, which stands for main RAM, and
 * `control` is the word at 0x040000B8: 0x84000100 copies 256 words at once.
 */
CEL_API void cel_machine_dma(cel_machine *machine, const void *source, uint32_t destination,
                             uint32_t control);

/* Starts a vertical blank and any DMA that waits for it. The caller's handler runs next. */
CEL_API void cel_machine_vblank(cel_machine *machine);

/* Counts CPU work, in bus cycles, against the vertical blank. DMA counts by itself. */
CEL_API void cel_machine_spend(cel_machine *machine, uint32_t cycles);

/*
 * Draws line `y`, 0 to 191, of each engine whose pixels are not NULL, then runs any HBlank DMA.
 * Line 0 ends the vertical blank.
 */
CEL_API void cel_machine_draw_line(cel_machine *machine, unsigned y, cel_rgba *main_pixels,
                                   cel_rgba *sub_pixels);

/* Lines 0 to 191, into CEL_DISPLAY_PIXELS pixels for each engine. */
CEL_API void cel_machine_draw_frame(cel_machine *machine, cel_rgba *main_pixels,
                                    cel_rgba *sub_pixels);

CEL_END_DECLS

#endif
