/* Start-up without an SDK: memory protection, caches, stacks and sections. */
#define DTCM 0x0B000000
#define REGION(base, log2_size) ((base) | ((log2_size) - 1) << 1 | 1)

    .macro set_cp15 register, index, option, value
    ldr r0, =\value
    mcr p15, 0, r0, \register, \index, \option
    .endm

    .section .start, "ax"
    .arm
    .global start
start:
    set_cp15 c1, c0, 0, 0x2078          /* all off, with the BIOS's high vectors */
    set_cp15 c7, c5, 0, 0               /* empty both caches */
    set_cp15 c7, c6, 0, 0
    set_cp15 c9, c1, 0, (DTCM | 5 << 1) /* 16 KiB */
    set_cp15 c9, c1, 1, (16 << 1)       /* the ITCM, mirrored up to main RAM */
    set_cp15 c6, c0, 0, (REGION(0x04000000, 26))
    set_cp15 c6, c1, 0, (REGION(0x02000000, 22))
    set_cp15 c6, c2, 0, (REGION(DTCM, 14))
    set_cp15 c6, c3, 0, (REGION(0x01000000, 15))
    set_cp15 c6, c4, 0, (REGION(0xFFFF0000, 15))
    set_cp15 c6, c5, 0, 0
    set_cp15 c6, c6, 0, 0
    set_cp15 c6, c7, 0, 0
    set_cp15 c2, c0, 0, 0x02            /* cache main RAM, and code from the BIOS */
    set_cp15 c2, c0, 1, 0x12
    set_cp15 c3, c0, 0, 0x02
    set_cp15 c5, c0, 2, 0x33333333      /* full access everywhere */
    set_cp15 c5, c0, 3, 0x33333333
    set_cp15 c1, c0, 0, 0x5307D         /* all on */

    msr cpsr_c, #0xD2                   /* the stack for interrupts */
    ldr sp, =DTCM + 0x3F00
    msr cpsr_c, #0x5F                   /* system mode, with interrupts allowed */
    ldr sp, =DTCM + 0x3800

    ldr r0, =itcm_start
    ldr r1, =itcm_source
    ldr r2, =itcm_end
    sub r2, r2, r0
    bl memcpy
    ldr r0, =bss_start
    mov r1, #0
    ldr r2, =bss_end
    sub r2, r2, r0
    bl memset
    bl main
1:  b 1b

    .global wait_for_interrupt
    .type wait_for_interrupt, %function
wait_for_interrupt:
    set_cp15 c7, c0, 4, 0
    bx lr

    .section .rodata
    .balign 4
    .global game_data, game_data_end
game_data:
    .incbin "demo.nds"
game_data_end:
