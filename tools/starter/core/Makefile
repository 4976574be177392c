CFLAGS = -std=c99 -O2 -g -Wall -Wextra

build/libhop.so: hop.c hop.h framelock_core.h
	mkdir -p build
	$(CC) $(CFLAGS) -shared -fPIC -o $@ hop.c
