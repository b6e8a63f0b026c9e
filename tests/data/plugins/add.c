#include <stdio.h>

#include "runtime/cpu.h"
#include "runtime/soc.h"

static const uint32_t words[] = {1, 20, 300, 4000, 50000, 600000};

int main(void) {
    REG32(SOC_USER_BASE) = (uintptr_t)words;
    cpu_sleep_until(SOC_IRQ_USER0);
    printf("%lu\n", (unsigned long)REG32(SOC_USER_BASE));
    return 0;
}
