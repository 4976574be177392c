//! Stands in for compiler_builtins, which is slow to compile. libgcc has the arithmetic.

#![allow(internal_features)]
#![feature(compiler_builtins)]
#![compiler_builtins]
#![no_std]

// The start-up code has memcpy and memset.
core::arch::global_asm!(
    r"
    .macro function name
    .global \name
    .type \name, %function
\name:
    .endm

    .arm
    function __aeabi_memcpy
    function __aeabi_memcpy4
    function __aeabi_memcpy8
    b memcpy

    function __aeabi_memclr
    function __aeabi_memclr4
    function __aeabi_memclr8
    mov r2, r1
    mov r1, #0
    b memset

    @ Nothing unwinds, but the tables name these.
    function __aeabi_unwind_cpp_pr0
    function __aeabi_unwind_cpp_pr1
    b .
    "
);
