/* Runs a scene on the console. With libnds, its own calls do this set-up. */
#include "../scene.h"

#define IO16(address) (*(volatile uint16_t *)(address))
#define IO32(address) (*(volatile uint32_t *)(address))
#define DISPSTAT IO16(0x04000004)
#define KEYINPUT IO16(0x04000130)
#define IME IO32(0x04000208)
#define IE IO32(0x04000210)
#define IF IO32(0x04000214)
#define VRAMCNT_A_TO_D IO32(0x04000240)
#define POWCNT1 IO16(0x04000304)
#define MASTER_BRIGHT IO16(0x0400006C)
#define INTERRUPT_HANDLER IO32(0x0B003FFC)

enum {
    VBLANK = 1
};

extern const uint8_t game_data[], game_data_end[];
void wait_for_interrupt(void);

static cel_runtime *runtime;
static volatile unsigned vblanks;

static void on_interrupt(void) {
    cel_runtime_vblank(runtime);
    vblanks++;
    IF = VBLANK;
}

static cel_status run(void) {
    static uint8_t memory[SCENE_MEMORY];
    cel_arena arena = cel_arena_over(memory, sizeof memory);
    cel_port port = cel_port_arm9();
    cel_bytes data = {game_data, (uintptr_t)game_data_end - (uintptr_t)game_data};
    cel_status status = scene_start(&port, data, &arena, &runtime, NULL);

    INTERRUPT_HANDLER = (uintptr_t)on_interrupt;
    DISPSTAT = 0x08;
    IE = IF = VBLANK;
    IME = status == CEL_OK;
    while (status == CEL_OK) {
        for (unsigned seen = vblanks; vblanks == seen;)
            wait_for_interrupt();
        status = scene_step(~KEYINPUT & 0x3FFu);
    }
    return status;
}

int main(void) {
    POWCNT1 = 0x8203;            /* both engines, with the main one on top */
    VRAMCNT_A_TO_D = 0x84848182; /* main OBJ, main BG, sub BG, sub OBJ */
    run();
    MASTER_BRIGHT = 0x4010; /* a white screen stands for any failure */
    return 1;
}
