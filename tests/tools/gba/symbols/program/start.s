@ Start-up code, an interrupt dispatcher and library functions, all without unwind tables.
    .syntax unified
    .section .start, "ax"
    .arm
    .global _start
_start:
    b       1f
    .space  0xBC
1:  ldr     r0, =data_in_rom
    ldr     r1, =data_start
    ldr     r2, =data_end
2:  cmp     r1, r2
    ldrlo   r3, [r0], #4
    strlo   r3, [r1], #4
    blo     2b
    ldr     r0, =0x03007FFC
    adr     r1, dispatch
    str     r1, [r0]
    mov     r0, #0x04000000
    mov     r1, #8
    strh    r1, [r0, #4]        @ DISPSTAT: interrupt at vertical blank
    mov     r1, #1
    str     r1, [r0, #0x200]    @ IE
    str     r1, [r0, #0x208]    @ IME
    ldr     r0, =main
    bx      r0

@ Like those of the usual libraries, it runs the handler in system mode, on the game's stack.
dispatch:
    ldr     r1, =0x04000202
    mov     r2, #1
    strh    r2, [r1]
    strh    r2, [r0, #-8]
    mrs     r0, spsr
    push    {r0, lr}
    mrs     r0, cpsr
    orr     r0, r0, #0x1F
    msr     cpsr_c, r0
    push    {r4, lr}
    mov     r4, #0
    ldr     r0, =on_vblank
    adr     lr, 1f
    bx      r0
1:  pop     {r4, lr}
    msr     cpsr_c, #0x92
    pop     {r0, lr}
    msr     spsr_fc, r0
    bx      lr
    .pool

    .global arm_library_call
    .type   arm_library_call, %function
arm_library_call:
    cmp     r0, #0
    bxeq    lr
    push    {r4-r7, r11, lr}
    sub     sp, sp, #0x400
    mov     r7, #0
    mov     r11, #0
    mov     lr, pc
    bx      r0
    add     sp, sp, #0x400
    cmp     r0, #0
    popeq   {r4-r7, r11, lr}
    bxeq    lr
    pop     {r4-r7, r11, lr}
    bx      lr
    .size   arm_library_call, . - arm_library_call

    .thumb
    .global thumb_library_call
    .type   thumb_library_call, %function
thumb_library_call:
    push    {r4, r7, lr}
    mov     r4, r8
    push    {r4}
    sub     sp, #8
    movs    r7, #2
1:  subs    r7, #1
    bne     1b
    bl      arm_library_call
    add     sp, #8
    pop     {r4}
    mov     r8, r4
    pop     {r4, r7}
    pop     {r1}
    bx      r1
    .size   thumb_library_call, . - thumb_library_call

    .global wait_for_vblank
    .type   wait_for_vblank, %function
wait_for_vblank:
    swi     5
    bx      lr
    .size   wait_for_vblank, . - wait_for_vblank

    .data
    .global from_assembly
from_assembly:
    .word   77
