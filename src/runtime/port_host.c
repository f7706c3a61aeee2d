/* The port for the host model. */
#include <celkit/machine.h>
#include <celkit/port.h>

static void dma(void *machine, const void *source, uint32_t destination, uint32_t size) {
    /* Should the model run out of memory here, it reports the transfer as uncleaned. */
    cel_machine_clean(machine, source, size, NULL);
    cel_machine_dma(machine, source, destination, 0x84000000 | size / 4);
}

static void store(void *machine, uint32_t address, uint32_t value, unsigned size) {
    cel_machine_store(machine, address, value, size);
}

static uint32_t load(void *machine, uint32_t address) {
    return cel_machine_load(machine, address, 4);
}

static uint32_t cycles_left(void *machine) {
    uint32_t spent = ((const cel_machine *)machine)->vblank_cycles;
    return spent < CEL_VBLANK_CYCLES ? CEL_VBLANK_CYCLES - spent : 0;
}

cel_port cel_port_host(cel_machine *machine) {
    return (cel_port){dma, store, load, cycles_left, machine};
}
