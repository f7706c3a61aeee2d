ENTRY(start)

MEMORY {
    itcm : ORIGIN = 0x01000000, LENGTH = 32K
    ram : ORIGIN = 0x02000000, LENGTH = 0x3F0000
}

SECTIONS {
    .text : { KEEP(*(.start)) *(.text* .rodata* .data*) . = ALIGN(4); } > ram
    .itcm : { itcm_start = .; *(.itcm) . = ALIGN(4); itcm_end = .; } > itcm AT> ram
    itcm_source = LOADADDR(.itcm);
    .bss (NOLOAD) : ALIGN(4) { bss_start = .; *(.bss* COMMON) . = ALIGN(4); bss_end = .; } > ram
    /DISCARD/ : { *(.ARM.exidx*) }
}
