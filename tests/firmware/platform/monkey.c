// Writes seeded random values to every block's registers, with descriptors and programs of random
// words in `shared`, or makes random semihosting calls. Words: blocks|host STEPS.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/cpu.h"
#include "runtime/host.h"
#include "runtime/host_calls.h"
#include "runtime/interrupts.h"
#include "runtime/semihosting.h"
#include "runtime/soc.h"

enum { BLOCK_COUNT = 9, BLOCK_SPACING = 0x10000, ARENA_BYTES = 0x2000, SYS_EXIT = 0x18 };

static uint32_t state;
static unsigned bus_errors;

// Marsaglia's xorshift.
static uint32_t below(uint32_t limit) {
    state ^= state << 13U;
    state ^= state >> 17U;
    state ^= state << 5U;
    return state % limit;
}

// Mostly the first registers, where the commands are.
static uint32_t any_register(void) {
    static const uint32_t spans[] = {0x20, 0x20, 0x80, 0x80, 0x200, 0x200, BLOCK_SPACING};
    const uint32_t span = spans[below(sizeof spans / sizeof *spans)];
    return SOC_DMA_BASE + below(BLOCK_COUNT) * BLOCK_SPACING + below(span / 4) * 4;
}

// Plain random words would nearly all be refused, so most values look like counts and addresses.
static uint32_t any_value(void) {
    switch (below(8)) {
        case 0: return 1;
        case 1: return below(16);
        case 2: return below(4096);
        case 3: return any_register();
        case 4: return SOC_SHARED_BASE + below(ARENA_BYTES);
        case 5: return SOC_SHARED_BASE + below(ARENA_BYTES / 64) * 64;
        case 6: return UINT32_MAX - below(4);
        default: return below(UINT32_MAX);
    }
}

__attribute__((used)) static void skip_instruction(uint32_t* frame) {
    const bool is_wide = *(const uint16_t*)(uintptr_t)frame[6] >= 0xE800;
    frame[6] += is_wide ? 4 : 2;
    ++bus_errors;
}

__attribute__((naked)) void HardFault_Handler(void) {
    __asm__ volatile("mov r0, sp\n\tb skip_instruction");
}

static void change_arena(void) {
    REG32(SOC_SHARED_BASE + below(ARENA_BYTES / 4) * 4) = any_value();
}

// Apart from the rest, so that no access lies in an IT block, which skipping would upset.
__attribute__((noipa)) static void write_and_read(uint32_t to, uint32_t value, uint32_t from) {
    REG32(to) = value;
    (void)REG32(from);
}

static void poke_block(void) {
    const uint32_t address = any_register();
    const uint32_t value = any_value();
    write_and_read(address, value, any_register());
    change_arena();
}

static void call_host(void) {
    const uint32_t operation = below(4) == 0 ? HOST_CALL_REGION_BEGIN + below(6) : below(0x32);
    if (operation == SYS_EXIT || operation == SYS_EXIT_EXTENDED) return;
    uint32_t fields[4];
    for (int i = 0; i < 4; ++i) fields[i] = any_value();
    semihosting_call(operation, below(4) == 0 ? any_value() : (uintptr_t)fields);
    // Letters give the calls names of files, all in the working directory.
    REG8(SOC_SHARED_BASE + below(ARENA_BYTES)) = (uint8_t)('a' + below(26));
}

int main(int argc, char** argv) {
    if (argc != 3) return EXIT_FAILURE;
    state = (uint32_t)host_seed() * 2654435761U + 1;
    const bool pokes_blocks = strcmp(argv[1], "blocks") == 0;
    for (int i = 0; pokes_blocks && i < ARENA_BYTES / 2; ++i) change_arena();
    for (long left = atol(argv[2]); left > 0; --left) {
        if (pokes_blocks) {
            poke_block();
        } else {
            call_host();
        }
    }
    printf("\nsurvived bus_errors=%u\n", bus_errors);
    return 0;
}
