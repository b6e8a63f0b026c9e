// Enciphers one block again and again on the xtea core, and sleeps while the core works.
#include <stdio.h>

#include "runtime/cpu.h"
#include "runtime/host.h"
#include "runtime/soc.h"
#include "xtea_registers.h"

#define XTEA(offset) REG32(SOC_USER_BASE + (offset))

enum { BLOCKS = 100 };

static void encipher(uint32_t block[2]) {
    XTEA(XTEA_BLOCK) = block[0];
    XTEA(XTEA_BLOCK + 4) = block[1];
    XTEA(XTEA_START) = 1;
    cpu_sleep_until(SOC_IRQ_USER0);
    XTEA(XTEA_STATUS) = XTEA_STATUS_DONE;
    block[0] = XTEA(XTEA_BLOCK);
    block[1] = XTEA(XTEA_BLOCK + 4);
}

int main(void) {
    static const uint32_t key[4] = {0x00010203, 0x04050607, 0x08090a0b, 0x0c0d0e0f};
    uint32_t block[2] = {0x41424344, 0x45464748};
    for (unsigned i = 0; i < 4; ++i) XTEA(XTEA_KEY + 4 * i) = key[i];

    for (int count = 1; count <= BLOCKS; ++count) {
        const ProfileRegion region = profile_begin("encipher");
        encipher(block);
        profile_end(region);
        if (count != 1 && count != BLOCKS) continue;
        printf("after %d: %08lx%08lx\n", count, (unsigned long)block[0], (unsigned long)block[1]);
    }
    return 0;
}
