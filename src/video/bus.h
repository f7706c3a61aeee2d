/* The private part of a cel_machine. */
#ifndef CEL_VIDEO_BUS_H
#define CEL_VIDEO_BUS_H

#include "base/text.h"
#include "video/cache.h"

#include <celkit/machine.h>

typedef enum cel_dma_start {
    CEL_DMA_NOW,
    CEL_DMA_VBLANK,
    CEL_DMA_HBLANK,
} cel_dma_start;

typedef struct cel_bus {
    cel_arena *arena;
    cel_cleaned cleaned;
    struct {
        const uint8_t *source;
        uint32_t destination, first_destination, control;
    } dma;
    bool in_vblank;
    bool over_budget[2]; /* whether this frame has had its report, for each engine */
} cel_bus;

#define CEL_HAZARD(machine, kind, ...)                                                             \
    ((machine)->hazards[kind]++, cel_report(&(machine)->reporter, CEL_LEVEL_WARNING, __VA_ARGS__))

/* Stores an aligned unit. False when the address is not mapped. */
bool cel_bus_store(cel_machine *machine, uint32_t address, const uint8_t *unit, unsigned size);

bool cel_dma_waits_for(const cel_machine *machine, cel_dma_start event);

/* Runs the transfer that waits for `event`, if there is one. */
void cel_dma_trigger(cel_machine *machine, cel_dma_start event);

#endif
