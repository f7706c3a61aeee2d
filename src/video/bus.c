/* The console's addresses, and the CPU's loads and stores. */
#include "video/bus.h"

#include "video/registers.h"

constexpr uint32_t REGISTERS_END = 0x05000000;
#define WHOLE(member) sizeof((cel_machine *)0)->member, offsetof(cel_machine, member)

static const struct region {
    uint32_t address, size;
    size_t offset;
} regions[] = {
    {0x07000000, WHOLE(main.oam)},
    {0x07000400, WHOLE(sub.oam)},
    {0x06400000, WHOLE(main.obj_vram)},
    {0x06600000, SUB_VRAM_BYTES, offsetof(cel_machine, sub.obj_vram)},
    {0x06000000, WHOLE(main.bg_vram)},
    {0x06200000, SUB_VRAM_BYTES, offsetof(cel_machine, sub.bg_vram)},
    {0x05000000, WHOLE(main.palette)},
    {0x05000400, WHOLE(sub.palette)},
    {0x04000000, WHOLE(main.io)},
    {0x04001000, WHOLE(sub.io)},
    {0x06880000, WHOLE(main.bg_extended)},
    {0x06890000, WHOLE(main.obj_extended)},
    {0x06898000, WHOLE(sub.bg_extended)},
    {0x068A0000, WHOLE(sub.obj_extended)},
};

/* Where the address is in a cel_machine. */
static bool locate(uint32_t address, size_t *offset) {
    for (size_t i = 0; i < CEL_COUNT_OF(regions); i++) {
        *offset = regions[i].offset + (address - regions[i].address);
        if (address - regions[i].address < regions[i].size)
            return true;
    }
    return false;
}

static bool is_bank_or_power_control(uint32_t address) {
    return address - 0x04000240 < 10 || address - 0x04000304 < 4;
}

static bool is_write_only(uint32_t address) {
    uint32_t offset = address & 0xFC;
    return address < REGISTERS_END && ((offset >= REG_BGSCROLL && offset < REG_WININ) ||
                                       offset == REG_MOSAIC || offset == REG_BLDY);
}

static bool is_unit(unsigned size) {
    return size == 1 || size == 2 || size == 4;
}

bool cel_bus_store(cel_machine *machine, uint32_t address, const uint8_t *unit, unsigned size) {
    size_t offset;
    if (!locate(address, &offset))
        return is_bank_or_power_control(address);
    for (unsigned i = 0; i < size; i++)
        ((uint8_t *)machine)[offset + i] = unit[i];
    return true;
}

void cel_machine_store(cel_machine *machine, uint32_t address, uint32_t value, unsigned size) {
    uint8_t unit[4];
    cel_store32(unit, value);
    unsigned long shown = address;
    if (is_unit(size) && address % size)
        CEL_HAZARD(machine, CEL_HAZARD_MISALIGNED,
                   "a store of %u bytes to 0x%08lX loses the address's low bits", size, shown);
    if (size == 1 && address >= REGISTERS_END)
        CEL_HAZARD(machine, CEL_HAZARD_BYTE_STORE,
                   "an 8-bit store to 0x%08lX does nothing; video memory takes 16 or 32 bits",
                   shown);
    else if (!is_unit(size) || !cel_bus_store(machine, address - address % size, unit, size))
        CEL_HAZARD(machine, CEL_HAZARD_UNMAPPED,
                   "the model has nothing that takes %u bytes at 0x%08lX", size, shown);
}

uint32_t cel_machine_load(const cel_machine *machine, uint32_t address, unsigned size) {
    uint8_t unit[4] = {};
    size_t offset;
    if (is_unit(size) && locate(address - address % size, &offset) && !is_write_only(address))
        memcpy(unit, (const uint8_t *)machine + offset, size);
    return cel_load32(unit);
}
