/* DMA channel 0. */
#include "video/bus.h"
#include "video/registers.h"

constexpr uint32_t DMA_COUNT = 0x001FFFFF;
constexpr uint32_t DMA_DESTINATION_STEP = 0x00600000;
constexpr uint32_t DMA_SOURCE_STEP = 0x01800000;
constexpr uint32_t DMA_REPEAT = 0x02000000;
constexpr uint32_t DMA_WORDS = 0x04000000;
constexpr uint32_t DMA_START = 0x38000000;
constexpr uint32_t DMA_ENABLE = 0x80000000;

enum {
    STEP_FIXED = 2,
    STEP_RELOAD = 3,
    /* An estimate: main RAM and VRAM each move 16 bits in a cycle, and take turns. */
    CYCLES_PER_BYTE = 1,
};

static unsigned unit_size(uint32_t control) {
    return control & DMA_WORDS ? 4 : 2;
}

static int step_of(uint32_t control, uint32_t field) {
    static const int directions[4] = {1, -1, 0, 1};
    return directions[register_field(control, field)] * (int)unit_size(control);
}

static void transfer(cel_machine *machine) {
    cel_bus *bus = machine->bus;
    uint32_t control = bus->dma.control, count = control & DMA_COUNT;
    unsigned size = unit_size(control);
    int source_step = step_of(control, DMA_SOURCE_STEP);
    uint32_t destination_step = (uint32_t)step_of(control, DMA_DESTINATION_STEP);
    unsigned long start = bus->dma.destination, in_tcm = 0, stale = 0, lost = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint8_t unit[4] = {};
        if ((uintptr_t)bus->dma.source - (uintptr_t)machine->tcm.data < machine->tcm.size)
            in_tcm += size;
        else if (!cel_cleaned_read(&bus->cleaned, bus->dma.source, size, unit))
            stale += size;
        if (!cel_bus_store(machine, bus->dma.destination, unit, size))
            lost += size;
        bus->dma.source += source_step;
        bus->dma.destination += destination_step;
    }
    if (in_tcm)
        CEL_HAZARD(
            machine, CEL_HAZARD_TCM,
            "DMA to 0x%08lX cannot read %lu bytes in the DTCM; keep its source off the stack",
            start, in_tcm);
    if (stale)
        CEL_HAZARD(
            machine, CEL_HAZARD_UNCLEANED,
            "DMA to 0x%08lX copied %lu stale bytes; clean the data cache over its source first",
            start, stale);
    if (lost)
        CEL_HAZARD(machine, CEL_HAZARD_UNMAPPED,
                   "DMA to 0x%08lX wrote %lu bytes outside video memory", start, lost);
    cel_machine_spend(machine, count * size * CYCLES_PER_BYTE);
}

bool cel_dma_waits_for(const cel_machine *machine, cel_dma_start event) {
    uint32_t control = machine->bus->dma.control;
    return control & DMA_ENABLE && register_field(control, DMA_START) == event;
}

void cel_dma_trigger(cel_machine *machine, cel_dma_start event) {
    if (!cel_dma_waits_for(machine, event))
        return;
    transfer(machine);
    cel_bus *bus = machine->bus;
    if (event == CEL_DMA_NOW || !(bus->dma.control & DMA_REPEAT))
        bus->dma.control &= ~DMA_ENABLE;
    else if (register_field(bus->dma.control, DMA_DESTINATION_STEP) == STEP_RELOAD)
        bus->dma.destination = bus->dma.first_destination;
}

/* Reports what is wrong with a transfer before it starts. False when it is not to start. */
static bool check_transfer(cel_machine *machine, const void *source, unsigned long destination,
                           uint32_t control) {
    uint32_t start = register_field(control, DMA_START);
    if (machine->bus->dma.control & DMA_ENABLE) {
        CEL_HAZARD(machine, CEL_HAZARD_BUSY,
                   "DMA to 0x%08lX was dropped, as the channel is still enabled; stop it first",
                   destination);
        return false;
    }
    if (!(control & DMA_COUNT)) {
        CEL_HAZARD(
            machine, CEL_HAZARD_EMPTY,
            "DMA to 0x%08lX has a count of 0, which means 2097152 units; skip empty transfers",
            destination);
        return false;
    }
    if (start > CEL_DMA_HBLANK) {
        CEL_HAZARD(machine, CEL_HAZARD_UNMAPPED,
                   "DMA to 0x%08lX has start mode %u, which the model lacks", destination,
                   (unsigned)start);
        return false;
    }
    if (((uintptr_t)source | destination) % unit_size(control))
        CEL_HAZARD(machine, CEL_HAZARD_MISALIGNED,
                   "DMA to 0x%08lX loses low address bits; align both ends to %u bytes",
                   destination, unit_size(control));
    if (start == CEL_DMA_VBLANK && control & DMA_REPEAT &&
        register_field(control, DMA_SOURCE_STEP) != STEP_FIXED)
        CEL_HAZARD(machine, CEL_HAZARD_REPEAT,
                   "DMA to 0x%08lX repeats, and its source runs on; start it anew in each frame",
                   destination);
    return true;
}

void cel_machine_dma(cel_machine *machine, const void *source, uint32_t destination,
                     uint32_t control) {
    cel_bus *bus = machine->bus;
    if (!(control & DMA_ENABLE)) {
        bus->dma.control = control;
    } else if (check_transfer(machine, source, destination, control)) {
        unsigned size = unit_size(control);
        bus->dma.source = (const uint8_t *)source - (uintptr_t)source % size;
        bus->dma.destination = bus->dma.first_destination = destination - destination % size;
        bus->dma.control = control;
        cel_dma_trigger(machine, CEL_DMA_NOW);
    }
}

cel_status cel_machine_clean(cel_machine *machine, const void *memory, size_t size,
                             cel_error *error) {
    return cel_cleaned_add(&machine->bus->cleaned, (cel_bytes){memory, size}, machine->bus->arena,
                           error);
}
