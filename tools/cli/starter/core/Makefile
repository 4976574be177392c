# `make` builds hop.c twice: as a core for framelock, and as a ROM.
CFLAGS = -std=c99 -O2 -g -Wall -Wextra
ARM = arm-none-eabi-
SOURCES = hop.c hop.h framelock_core.h

ifneq ($(shell command -v $(ARM)gcc),)
all: core rom
else
all: core
	@echo "The ROM needs $(ARM)gcc. On Debian or Ubuntu: sudo apt-get install gcc-arm-none-eabi"
endif

.PHONY: all core rom
core: build/libhop.so
rom: build/hop.gba

build/libhop.so: $(SOURCES)
	mkdir -p build
	$(CC) $(CFLAGS) -shared -fPIC -o $@ hop.c

build/hop.elf: $(SOURCES) gba/main.c gba/start.s gba/memory.ld
	mkdir -p build
	$(ARM)gcc $(CFLAGS) -mcpu=arm7tdmi -mthumb -ffreestanding -nostdlib -T gba/memory.ld \
	  -o $@ gba/start.s gba/main.c hop.c -lgcc

build/hop.gba: build/hop.elf
	$(ARM)objcopy -O binary $< $@
