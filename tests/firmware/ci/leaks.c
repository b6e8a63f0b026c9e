// Small functions that leak `key`, each with a twin that does not. The first argument names the
// one to run. A comment "leak: KIND..." marks each line that an audit of it must list.
#include <stdlib.h>
#include <string.h>

#include "drivers/dma.h"
#include "runtime/cpu.h"
#include "runtime/host.h"
#include "runtime/soc.h"

#define REGION __attribute__((noipa, used)) static void
#define CHANNEL(name) REG32(SOC_DMA_BASE + DMA_CHANNEL_##name)

enum { KEY_BYTES = 16, DMA_WORDS = 64, PEND_SV = 1 << 28, PEND_SYSTICK = 1 << 26 };

union {
    uint8_t bytes[KEY_BYTES];
    uint32_t words[KEY_BYTES / 4];
} key;
uint8_t guess[KEY_BYTES] = "what was typed.";
uint8_t table[256];
volatile uint32_t sink;
static volatile uint32_t ticks;

__attribute__((noipa)) static void work(uint32_t value) {
    sink = value;
}

REGION branch(void) {
    for (int i = 0; i < 32; ++i) {
        if (key.words[0] >> i & 1U) work(i);  // leak: branch
    }
}

REGION branch_twin(void) {
    for (int i = 0; i < 32; ++i) work(i & (0 - (key.words[0] >> i & 1U)));
}

REGION lookup(void) {
    sink = table[key.bytes[3]];  // leak: address
}

REGION lookup_twin(void) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < sizeof table; ++i) found |= table[i] & ((i ^ key.bytes[3]) - 1) >> 8;
    sink = found;
}

REGION bit_band(void) {
    sink = REG32(0x22000000 + 32 * ((uintptr_t)&key.bytes[5] - 0x20000000) + 4);
}

REGION mirror(void) {
    sink = REG32((uintptr_t)&key.words[1] + 0x10000000);
}

REGION divide(void) {
    sink = key.words[1] / (sink | 3329);  // leak: cycles
}

REGION divide_twin(void) {
    sink = (key.words[1] & 0xFFFU) * 20159 >> 26;
}

REGION multiply(void) {
    sink = (uint64_t)key.words[0] * key.words[1] >> 32;  // leak: cycles
}

REGION multiply_twin(void) {
    sink = (key.words[0] >> 16) * (key.words[1] >> 16);
}

// Neither the firmware's own key nor a random one is likely to get past the first comparison.
REGION compare(void) {
    for (int i = 0; i < KEY_BYTES; ++i) {
        if (key.bytes[i] != guess[i]) return;  // leak: branch
    }
    sink = 1;
}

REGION compare_words(void) {
    if ((key.words[2] ^ sink) == 0x12345678) work(1);  // leak: branch
}

REGION compare_bits(void) {
    if ((key.words[1] >> 11 & 0xFFFU) == 0xABC) work(1);  // leak: branch
    if ((key.bytes[9] >> 1 & 0x7FU) == 0x2A) work(2);     // leak: branch
    if (key.words[3] - 1000 < 5) work(3);                 // leak: branch
    sink = 0;
}

static uint32_t mac_of_key(void) {
    uint32_t mac = 1;
    for (int i = 0; i < KEY_BYTES; ++i) mac = (mac ^ mac >> 15 ^ key.bytes[i]) * 0x9E3779B1U;
    return mac;
}

REGION compare_mac(void) {
    if (mac_of_key() >> 24 == guess[0]) work(1);  // leak: branch
}

REGION compare_long_mac(void) {
    if (mac_of_key() == 0x5A5A5A5A) work(1);  // No run turns this.
}

REGION crash(void) {
    sink = REG32(SOC_SHARED_BASE + (key.words[0] & ~3U));  // leak: address
}

REGION compare_twin(void) {
    uint32_t difference = 0;
    for (int i = 0; i < KEY_BYTES; ++i) difference |= key.bytes[i] ^ guess[i];
    sink = difference;
}

static void prepare_dma(void) {
    Dma dma;
    dma_open(&dma, SOC_DMA_BASE);
    CHANNEL(SOURCE) = SOC_SHARED_BASE;
    CHANNEL(DESTINATION) = SOC_SHARED_BASE + 4 * DMA_WORDS;
}

static const uint32_t copies_words = 2U << DMA_CHANNEL_CONTROL_SOURCE_WIDTH_SHIFT |
                                     2U << DMA_CHANNEL_CONTROL_DESTINATION_WIDTH_SHIFT |
                                     DMA_CHANNEL_CONTROL_SOURCE_INCREMENT_MASK |
                                     DMA_CHANNEL_CONTROL_DESTINATION_INCREMENT_MASK;

// It returns before the transfer ends, so the CPU does the same for every key.
REGION dma_length(void) {
    prepare_dma();
    CHANNEL(CONTROL) = copies_words | (1 + key.bytes[0] % DMA_WORDS);  // leak: busy port
    CHANNEL(CONFIG) = DMA_CHANNEL_CONFIG_ENABLE_MASK;
}

REGION dma_address(void) {
    prepare_dma();
    CHANNEL(SOURCE) = SOC_SHARED_BASE + 4 * (key.bytes[0] % DMA_WORDS);  // leak: port
    CHANNEL(CONTROL) = copies_words | 1;
    CHANNEL(CONFIG) = DMA_CHANNEL_CONFIG_ENABLE_MASK;
}

REGION dma_twin(void) {
    prepare_dma();
    REG32(SOC_SHARED_BASE) = key.words[0];
    CHANNEL(CONTROL) = copies_words | DMA_WORDS;
    CHANNEL(CONFIG) = DMA_CHANNEL_CONFIG_ENABLE_MASK;
}

// The inner loop's length must neither hide what follows it, nor put the outer loop out of step.
// The first run, whose key is zero, never reaches the inner look-up.
REGION several(void) {
    for (uint32_t i = 0; i < 4 + ticks / UINT32_MAX; ++i) {
        uint32_t left = key.bytes[i] % 8;
        __asm__ volatile("1: subs %0, #1\n\tbpl 1b" : "+r"(left) : : "cc");  // leak: branch
        work(table[i]);
    }
    if (key.bytes[5] != 0) {        // leak: branch
        work(table[key.bytes[6]]);  // leak: address
    }
    sink = key.words[3] / (sink | 7);  // leak: cycles
}

// The division is the first instruction after a handler.
REGION resumed(void) {
    uint32_t x = key.words[0];
    cpu_mask_interrupts();
    SCB_ICSR = PEND_SYSTICK;
    __asm__ volatile("cpsie i; udiv %0, %0, %1" : "+r"(x) : "r"(7) : "memory");  // leak: cycles
    sink = x;
}

REGION revealed(void) {
    uint8_t result = key.bytes[0] ^ key.bytes[1];
    audit_public(&result, sizeof result);
    if (table[result] == 0 && result > 100) work(1);
    sink = table[key.bytes[2]];  // leak: address
}

void SVC_Handler(void) {
    sink = table[key.bytes[7]];  // leak: address
}

REGION in_handler(void) {
    __asm__ volatile("svc 0");
}

// A second task, which runs while the region has yielded to it.
static uint32_t task_stack[64] __attribute__((aligned(8)));

__attribute__((noipa)) static void other_task(void) {
    sink = table[key.bytes[8]];  // leak: address
    SCB_ICSR = PEND_SV;
    for (;;) cpu_barrier();
}

// Changes between the main stack and the task's. The task keeps no register, so none is saved.
__attribute__((naked)) void PendSV_Handler(void) {
    __asm__(
        "eor lr, lr, #4\n\t"
        "bx lr");
}

REGION yield(void) {
    uint32_t* frame = &task_stack[64 - 8];
    frame[6] = (uint32_t)other_task & ~1U;
    frame[7] = 0x01000000;
    __asm__ volatile("msr psp, %0" : : "r"(frame) : "memory");
    SCB_ICSR = PEND_SV;
    __asm__ volatile("isb" : : : "r4", "r5", "r6", "r7", "r8", "r9", "r10", "r11", "memory");
}

void SysTick_Handler(void) {
    if (++ticks % 3 == 0) work(ticks);
}

// The key sets the length of a sleep, and nothing else.
REGION nap(void) {
    SYST_RVR = 200 + key.bytes[0];  // leak: duration
    SYST_CVR = 0;
    SYST_CSR = 7;
    cpu_wait_for_interrupt();
    SYST_CSR = 0;
}

REGION endless(void) {
    uint32_t left = key.words[0];
    __asm__ volatile("1: subs %0, #1\n\tbcs 1b" : "+r"(left) : : "cc");  // leak: branch
}

// These two take about a million cycles, for the benchmark.
REGION long_twin(void) {
    for (int i = 0; i < 1880; ++i) branch_twin();
}

REGION long_leak(void) {
    for (int i = 0; i < 2100; ++i) branch();
}

int main(int argc, char** argv) {
#define ROW(function) {#function, function},
    static const struct {
        const char* name;
        void (*function)(void);
    } regions[] = {
        // clang-format off
        ROW(branch) ROW(branch_twin) ROW(lookup) ROW(lookup_twin) ROW(divide) ROW(divide_twin)
        ROW(multiply) ROW(multiply_twin) ROW(compare) ROW(compare_words) ROW(compare_twin)
        ROW(dma_length) ROW(dma_address) ROW(dma_twin) ROW(several) ROW(revealed) ROW(in_handler)
        ROW(nap) ROW(endless) ROW(compare_mac) ROW(compare_long_mac) ROW(crash) ROW(yield)
        ROW(compare_bits) ROW(long_twin) ROW(long_leak) ROW(bit_band) ROW(mirror) ROW(resumed)
        // clang-format on
    };
    for (int i = 2; i < argc; ++i) {
        if (strncmp(argv[i], "pin=", 4) == 0) key.words[0] = strtoul(argv[i] + 4, NULL, 16);
        if (strcmp(argv[i], "ticks") != 0) continue;
        SYST_RVR = 150;
        SYST_CSR = 7;
    }
    for (size_t i = 0; i < sizeof regions / sizeof *regions; ++i) {
        if (argc < 2 || strcmp(argv[1], regions[i].name) != 0) continue;
        const ProfileRegion mark = profile_begin("marked");
        regions[i].function();  // The caller.
        profile_end(mark);
        while (REG32(SOC_DMA_BASE + DMA_ENABLED_CHANNELS) != 0) {
        }
        return 0;
    }
    return 1;
}
