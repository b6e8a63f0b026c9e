// Firmware for another memory map, which waits for a vendor's clock controller at start-up.
#include <stdio.h>

#include "runtime/cpu.h"

enum { CLOCK_CONTROL = 0x40021000, CLOCK_IS_READY = 1 << 25 };

// Its load address is in `code` and its run address in `sram`.
static volatile int initialised = 1234;

int main(void) {
    while ((REG32(CLOCK_CONTROL) & CLOCK_IS_READY) == 0) {
    }
    printf("%d\n", initialised);
    return 0;
}
