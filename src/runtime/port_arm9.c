/* The port for the console. It has run in emulators only, which forgive much of what it avoids. */
#include <celkit/port.h>

#if defined(__ARM_ARCH_5TE__) && !__STDC_HOSTED__

#define IO16(address) (*(volatile uint16_t *)(address))
#define IO32(address) (*(volatile uint32_t *)(address))
#define VCOUNT IO16(0x04000006)
#define DMA0_SOURCE IO32(0x040000B0)
#define DMA0_DESTINATION IO32(0x040000B4)
#define DMA0_CONTROL IO32(0x040000B8)
#define IME IO32(0x04000208)
/* Thumb code cannot reach the coprocessor. */
#define ARM_CODE __attribute__((target("arm"), noinline))

#define DMA_BUSY 0x80000000u
#define DMA_WORDS 0x04000000u

enum {
    CACHE_LINE = 32,
    CACHE_SIZE = 4096,
    CACHE_WAYS = 4,
    DTCM_SIZE = 16384,
    FIRST_BLANK_LINE = 192,
    LAST_LINE = 262, /* in which the OBJs of line 0 are fetched */
    LINE_CYCLES = 2130,
};

ARM_CODE static void clean_cache(uint32_t start, uint32_t size) {
    if (size < CACHE_SIZE) {
        for (uint32_t line = start - start % CACHE_LINE; line < start + size; line += CACHE_LINE)
            __asm__ volatile("mcr p15, 0, %0, c7, c10, 1" : : "r"(line) : "memory");
    } else {
        for (uint32_t way = 0; way < CACHE_WAYS; way++)
            for (uint32_t line = 0; line < CACHE_SIZE / CACHE_WAYS; line += CACHE_LINE)
                __asm__ volatile("mcr p15, 0, %0, c7, c10, 2" : : "r"(way << 30 | line) : "memory");
    }
    /* Drains the write buffer. */
    __asm__ volatile("mcr p15, 0, %0, c7, c10, 4" : : "r"(0) : "memory");
}

/* DMA sees neither of the tightly coupled memories, and the DTCM may lie over main RAM. */
ARM_CODE static bool dma_reaches(uint32_t start, uint32_t size) {
    uint32_t dtcm;
    __asm__("mrc p15, 0, %0, c9, c1, 0" : "=r"(dtcm));
    dtcm &= ~0xFFFu;
    return start >= 0x02000000 && (start + size <= dtcm || start >= dtcm + DTCM_SIZE);
}

/* Starting a DMA from code in main RAM is said to be unsafe. */
ARM_CODE __attribute__((section(".itcm"), long_call)) static void
run_dma(uint32_t source, uint32_t destination, uint32_t words) {
    uint32_t interrupts = IME;
    IME = 0;
    DMA0_SOURCE = source;
    DMA0_DESTINATION = destination;
    DMA0_CONTROL = DMA_BUSY | DMA_WORDS | words;
    while (DMA0_CONTROL & DMA_BUSY) {
    }
    IME = interrupts;
}

static void dma(void *, const void *source, uint32_t destination, uint32_t size) {
    if (dma_reaches((uint32_t)source, size)) {
        clean_cache((uint32_t)source, size);
        run_dma((uint32_t)source, destination, size / 4);
        return;
    }
    for (uint32_t at = 0; at < size; at += 4)
        IO32(destination + at) = IO32((uint32_t)source + at);
}

static void store(void *, uint32_t address, uint32_t value, unsigned size) {
    if (size == 1)
        *(volatile uint8_t *)address = (uint8_t)value;
    else if (size == 2)
        IO16(address) = (uint16_t)value;
    else
        IO32(address) = value;
}

static uint32_t load(void *, uint32_t address) {
    return IO32(address);
}

static uint32_t cycles_left(void *) {
    uint32_t line = VCOUNT;
    return line >= FIRST_BLANK_LINE && line < LAST_LINE ? (LAST_LINE - 1 - line) * LINE_CYCLES : 0;
}

cel_port cel_port_arm9(void) {
    return (cel_port){dma, store, load, cycles_left, NULL};
}

#endif
