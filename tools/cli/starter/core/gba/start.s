@ From power-on to main, with an interrupt handler that only wakes VBlankIntrWait.
        .section .header, "ax"
        .arm
        .global _start
_start: b reset
        .fill 0xAE              @ Emulators do without the logo. For a real GBA, run gbafix.
        .byte 0x96
        .fill 0x0D

reset:  ldr r0, =data_start
        ldr r1, =data_image
        ldr r2, =data_end
        sub r2, r2, r0
        bl memcpy
        ldr r0, =bss_start
        mov r1, #0
        ldr r2, =bss_end
        sub r2, r2, r0
        bl memset
        ldr r0, =0x03007FFC     @ where the BIOS looks for the handler
        adr r1, acknowledge
        str r1, [r0]
        ldr r0, =main
        bx r0

acknowledge:
        ldr r0, =0x04000200
        ldrh r1, [r0, #2]       @ IF
        strh r1, [r0, #2]
        ldr r0, =0x03007FF8     @ the BIOS's own copy of it
        ldrh r2, [r0]
        orr r2, r2, r1
        strh r2, [r0]
        bx lr

@ The compiler calls these two to copy and clear structs.
        .global memcpy, memset
        .type memcpy, %function
        .type memset, %function
memcpy: subs r2, r2, #1
        ldrgeb r3, [r1, r2]
        strgeb r3, [r0, r2]
        bgt memcpy
        bx lr

memset: subs r2, r2, #1
        strgeb r1, [r0, r2]
        bgt memset
        bx lr
