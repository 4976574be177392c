#pragma once

// Lets an object's address escape, so that no optimiser may drop or split it.
#define KEEP(object) __asm__ volatile("" : : "r"(&(object)) : "memory")
