/* All that the runtime asks of a machine, and the transfers that are built on it. Freestanding. */
#ifndef CELKIT_PORT_H
#define CELKIT_PORT_H

#include <celkit/base.h>

CEL_BEGIN_DECLS

typedef enum cel_engine_id {
    CEL_ENGINE_MAIN,
    CEL_ENGINE_SUB,
} cel_engine_id;

/* Addresses are the console's. */
typedef struct cel_port {
    /* Copies `size` bytes, at least 4, and returns when they have arrived. All is word-aligned. */
    void (*dma)(void *user, const void *source, uint32_t destination, uint32_t size);
    /* A register of 1, 2 or 4 bytes. */
    void (*store)(void *user, uint32_t address, uint32_t value, unsigned size);
    uint32_t (*load)(void *user, uint32_t address);
    /* Bus cycles until the hardware needs OAM again; 0 outside the vertical blank. */
    uint32_t (*cycles_left)(void *user);
    void *user;
} cel_port;

/* The console itself, in ARM9 builds. Uses DMA channel 0 and cleans the data cache. */
cel_port cel_port_arm9(void);

/* The model of <celkit/machine.h>, in hosted builds. */
struct cel_machine;
CEL_API cel_port cel_port_host(struct cel_machine *machine);

/*
 * Copies to video memory at once. An empty copy does nothing; a source, destination or size that is
 * not a multiple of 4 gives CEL_ERROR_ARGUMENT.
 */
CEL_API cel_status cel_dma(const cel_port *port, const void *source, uint32_t destination,
                           uint32_t size);

/* As cel_dma, to an offset in one memory. Running past its end gives CEL_ERROR_ARGUMENT. */
CEL_API cel_status cel_load_main_oam(const cel_port *port, const void *source, uint32_t offset,
                                     uint32_t size);
CEL_API cel_status cel_load_sub_oam(const cel_port *port, const void *source, uint32_t offset,
                                    uint32_t size);
CEL_API cel_status cel_load_main_tiles(const cel_port *port, const void *source, uint32_t offset,
                                       uint32_t size);
CEL_API cel_status cel_load_sub_tiles(const cel_port *port, const void *source, uint32_t offset,
                                      uint32_t size);

/* The address of an engine's register; DISPCNT is at offset 0. */
static inline uint32_t cel_register(cel_engine_id engine, uint32_t offset) {
    return (engine == CEL_ENGINE_SUB ? 0x04001000u : 0x04000000u) + offset;
}

CEL_END_DECLS

#endif
