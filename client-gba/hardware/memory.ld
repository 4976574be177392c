ENTRY(_start)

MEMORY {
  /* The cartridge's contents follow the program: see format/cartridge.h. */
  rom   (rx)  : ORIGIN = 0x08000000, LENGTH = 256K
  ewram (rw)  : ORIGIN = 0x02000000, LENGTH = 256K
  /* The top 5K of the 32K are the stacks'. */
  iwram (rwx) : ORIGIN = 0x03000000, LENGTH = 27K
}

stack_top = 0x03007D00;
irq_stack_top = 0x03007FA0;

SECTIONS {
  .header : { KEEP(*(.header)) } > rom

  /* ARM code runs four times as fast here as Thumb code does from the cartridge. */
  .fast : ALIGN(4) {
    fast_begin = .;
    */sim/libinternal.a:tick.o(.text* .rodata*)
    */sim/libinternal.a:pack.o(.text*)
    */sim/libinternal.a:rules.o(.text*)
    */libhardware.a:*(.text*)
    *(.data*)
    . = ALIGN(16);
    fast_end = .;
  } > iwram AT > rom
  fast_in_rom = LOADADDR(.fast);

  .text : { *(.text* .glue_7* .v4_bx .rodata*) } > rom

  .bss (NOLOAD) : {
    zeroed_begin = .;
    KEEP(*(.bss.probe))
    *(.bss* COMMON)
  } > ewram
  zeroed_size = SIZEOF(.bss);

  .init_array : { KEEP(*(.init_array*)) } > rom
  ASSERT(SIZEOF(.init_array) == 0, "nothing runs constructors: make every global constinit")

  /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}
