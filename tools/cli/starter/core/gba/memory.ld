/* Code and constants stay in the cartridge. Variables go to the fast RAM, below the stack. */
ENTRY(_start)

MEMORY {
  rom (rx) : ORIGIN = 0x08000000, LENGTH = 32M
  ram (rw) : ORIGIN = 0x03000000, LENGTH = 24K
}

SECTIONS {
  .text : { KEEP(*(.header)) *(.text*) } > rom
  .rodata : { *(.rodata*) . = ALIGN(4); } > rom
  .data : { data_start = .; *(.data*) . = ALIGN(4); data_end = .; } > ram AT > rom
  .bss : { bss_start = .; *(.bss* COMMON) bss_end = .; } > ram
  /DISCARD/ : { *(.ARM.exidx*) }
}

data_image = LOADADDR(.data);
