/* The four transfers, over one DMA primitive. */
#include <celkit/port.h>

cel_status cel_dma(const cel_port *port, const void *source, uint32_t destination, uint32_t size) {
    if (((uintptr_t)source | destination | size) % 4)
        return CEL_ERROR_ARGUMENT;
    if (size)
        port->dma(port->user, source, destination, size);
    return CEL_OK;
}

static cel_status load(const cel_port *port, const void *source, uint32_t offset, uint32_t size,
                       uint32_t base, uint32_t capacity) {
    if (offset > capacity || size > capacity - offset)
        return CEL_ERROR_ARGUMENT;
    return cel_dma(port, source, base + offset, size);
}

cel_status cel_load_main_oam(const cel_port *port, const void *source, uint32_t offset,
                             uint32_t size) {
    return load(port, source, offset, size, 0x07000000, 0x400);
}

cel_status cel_load_sub_oam(const cel_port *port, const void *source, uint32_t offset,
                            uint32_t size) {
    return load(port, source, offset, size, 0x07000400, 0x400);
}

cel_status cel_load_main_tiles(const cel_port *port, const void *source, uint32_t offset,
                               uint32_t size) {
    return load(port, source, offset, size, 0x06400000, 0x40000);
}

cel_status cel_load_sub_tiles(const cel_port *port, const void *source, uint32_t offset,
                              uint32_t size) {
    return load(port, source, offset, size, 0x06600000, 0x20000);
}
