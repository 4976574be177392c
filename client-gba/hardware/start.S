// This file has the cartridge header, and the code that runs before main().

    .syntax unified
    .arm
    .section .header, "ax"
    .global _start

    .set header_sum, 0
    .macro summed bytes:vararg
    .irp value, \bytes
    .byte \value
    .set header_sum, header_sum + \value
    .endr
    .endm

_start:
    b reset
    .fill 156, 1, 0  // Nintendo's logo, which gbafix adds
    summed 'F', 'R', 'A', 'M', 'E', 'L', 'O', 'C', 'K', 0, 0, 0  // title
    summed '2', 'F', 'L', 'K', '0', '0'  // game and maker; an EverDrive takes the 2 for SRAM
    summed 0x96, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0                    // a fixed value, unit and version
    .byte -(header_sum + 0x19) & 0xFF, 0, 0

    // Emulators and flash carts search for this to pick the kind of save memory.
    .ascii "SRAM_V113\0\0\0"

reset:
    msr cpsr_c, #0x12  // IRQ mode
    ldr sp, =irq_stack_top
    msr cpsr_c, #0x1F  // system mode
    ldr sp, =stack_top

    ldr r0, =fast_begin
    ldr r1, =fast_in_rom
    ldr r2, =fast_end
1:  ldmia r1!, {r3-r6}
    stmia r0!, {r3-r6}
    cmp r0, r2
    blo 1b

    ldr r0, =zeroed_begin
    mov r1, #0
    ldr r2, =zeroed_size
    bl memset

    ldr r0, =main
    bx r0
