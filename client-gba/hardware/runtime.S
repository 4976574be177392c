// These are the C library functions that the compiler expects, and the one BIOS call. They use no
// DMA, which would hold up interrupts.

    .syntax unified
    .arm

    .macro function name
    .section .text.\name, "ax"
    .balign 4
    .global \name
    .type \name, %function
\name:
    .endm

// Whole aligned words are copied as words, which video memory requires.
function memcpy
    mov ip, r0
    orr r3, r0, r1
    tst r3, #3
    bne 3f
    push {r4-r6}
1:  cmp r2, #16
    ldmiahs r1!, {r3-r6}
    stmiahs ip!, {r3-r6}
    subhs r2, #16
    bhi 1b
    pop {r4-r6}
2:  cmp r2, #4
    ldrhs r3, [r1], #4
    strhs r3, [ip], #4
    subhs r2, #4
    bhi 2b
3:  subs r2, #1
    ldrbhs r3, [r1], #1
    strbhs r3, [ip], #1
    bhi 3b
    bx lr

function memmove
    cmp r0, r1
    bls memcpy
1:  subs r2, #1
    ldrbhs r3, [r1, r2]
    strbhs r3, [r0, r2]
    bhi 1b
    bx lr

function memset
    mov ip, r0
    tst r0, #3
    bne 2f
    and r1, #0xFF
    orr r1, r1, r1, lsl #8
    orr r1, r1, r1, lsl #16
    mov r3, r1
3:  cmp r2, #16
    stmiahs ip!, {r1, r3}
    stmiahs ip!, {r1, r3}
    subhs r2, #16
    bhi 3b
1:  cmp r2, #4
    strhs r1, [ip], #4
    subhs r2, #4
    bhi 1b
2:  subs r2, #1
    strbhs r1, [ip], #1
    bhi 2b
    bx lr

function memcmp
    mov ip, r0
    mov r0, #0
1:  subs r2, #1
    bxlo lr
    ldrb r0, [ip], #1
    ldrb r3, [r1], #1
    subs r0, r3
    beq 1b
    bx lr

function strlen
    mov r1, r0
1:  ldrb r2, [r0], #1
    cmp r2, #0
    bne 1b
    sub r0, r0, r1
    sub r0, #1
    bx lr

function bios_wait_for_vblank
    swi #0x050000
    bx lr
