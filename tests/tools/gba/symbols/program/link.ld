/* image_start comes from the command line. */
ENTRY(_start)
SECTIONS {
  .text image_start : { KEEP(*(.start)) *(.text .text.* .glue_7* .v4_bx) }
  .rodata : { *(.rodata .rodata.*) . = ALIGN(8); }
  data_in_rom = .;
  .data 0x03000000 : AT(data_in_rom) { data_start = .; *(.data .data.*) . = ALIGN(4); data_end = .; }
  .bss (NOLOAD) : { *(.bss .bss.* COMMON) }
  /DISCARD/ : { *(.ARM.exidx*) }
}
