ENTRY(_start)

MEMORY {
  /* The cartridge's contents follow the program: see format/cartridge.h. */
  rom   (rx)  : ORIGIN = 0x08000000, LENGTH = 256K
  ewram (rw)  : ORIGIN = 0x02000000, LENGTH = 256K
  /* The top 9K of the 32K are the stacks'. */
  iwram (rwx) : ORIGIN = 0x03000000, LENGTH = 23K
}

stack_top = 0x03007D00;
irq_stack_top = 0x03007FA0;

SECTIONS {
  .header : { KEEP(*(.header)) } > rom

  /* ARM code runs four times as fast here as Thumb code does from the cartridge. */
  .fast : ALIGN(4) {
    fast_begin = .;
    /* What the platformer's tick shares with code that runs before it is loaded. */
    *(.text.*platformer7Terrain* .rodata.*platformer*stuff_of_tile*)
    */sim/engine/libengine.a:*(.text.*sim4hash*)
    */sim/libinternal.a:pack.o(.text*)
    */sim/libinternal.a:rules.o(.text*)
    */libhardware.a:*(.text*)
    */libactors.a:*(.text*)
    *(.data*)
    . = ALIGN(16);
    fast_end = .;
  } > iwram AT > rom
  fast_in_rom = LOADADDR(.fast);

  /* Both cores do not fit, so load_core() copies in the one that is in play. */
  OVERLAY : NOCROSSREFS {
    .simple_core { */sim/libinternal.a:tick.o(.text* .rodata*) . = ALIGN(16); }
    .platformer_core { */sim/platformer/libtick.a:*(.text* .rodata*) . = ALIGN(16); }
  } > iwram AT > rom
  core_place = ADDR(.simple_core);
  simple_core_begin = LOADADDR(.simple_core);
  platformer_core_begin = LOADADDR(.platformer_core);
  platformer_core_end = platformer_core_begin + SIZEOF(.platformer_core);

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
