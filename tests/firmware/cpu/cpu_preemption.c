// Interrupts at awkward moments. SysTick is swept so that it lands in every cycle of each case.
#include "tests/firmware/cpu/check.h"

enum { OUTER = 50, INNER = 51, SWEEP_CYCLES = 90, FRAME_PC = 6, FRAME_XPSR = 7 };

static volatile uint32_t stacked_pc;
static volatile uint32_t stacked_xpsr;
static volatile uint32_t frame_address;
static volatile uint32_t exc_return;
static volatile unsigned entries;

__attribute__((used)) static void record(const uint32_t* frame, uint32_t lr) {
    SYST_CSR = 0;
    SCB_ICSR = 1U << 25U;  // A short period may have ended again.
    stacked_pc = frame[FRAME_PC];
    stacked_xpsr = frame[FRAME_XPSR];
    frame_address = (uint32_t)frame;
    exc_return = lr;
    ++entries;
}

// Also spoils every flag and register that the core has to restore.
__attribute__((naked)) static void recording_handler(void) {
    __asm__ volatile(
        "mov r0, sp; mov r1, lr; push {r0, lr}; bl record\n"
        "mrs r0, apsr; mvn r0, r0; msr apsr_nzcvq, r0\n"
        "mov r1, r0; mov r2, r0; mov r3, r0; mov r12, r0; pop {r0, pc}");
}

static void arm_tick(uint32_t cycles) {
    vectors[SYSTICK] = recording_handler;
    entries = 0;
    SYST_RVR = cycles;
    SYST_CVR = 0;
}

static void await_tick(void) {
    while (entries == 0) {
    }
    CHECK(entries, 1);
}

#define START_TICK "ldr r0, =0xE000E010; movs r1, #7; str r1, [r0]; nop; nop\n"

static void at_each_slot_of_an_it_block(void) {
    uint32_t states = 0;
    for (uint32_t delay = 1; delay < SWEEP_CYCLES; ++delay) {
        uint32_t sum = 0;
        uint32_t first = 0;
        arm_tick(delay);
        __asm__ volatile(START_TICK
                         "cmp.w r0, r0; itete eq\n"
                         "1: addeq %0, #1; addne %0, #2; addeq %0, #4; addne %0, #8\n"
                         "it eq; addeq %0, #16; ldr %1, =1b"
                         : "+l"(sum), "=r"(first)
                         :
                         : "r0", "r1", "cc", "memory");
        await_tick();
        CHECK(sum, 21);
        const uint32_t slot = (stacked_pc - first) / 2;
        if (slot >= 4) continue;
        const uint32_t state = (stacked_xpsr >> 8U & 0xFCU) | (stacked_xpsr >> 25U & 3U);
        CHECK(state, 0x0BU << slot & 0x1FU);
        states |= 1U << slot;
    }
    CHECK(states, 0xF);
}

// The base is in the list, so a wrong restart would load from the wrong address.
static void inside_a_load_multiple(void) {
    static const uint32_t words[] = {1, 2, 4, 8, 16, 32};
    for (uint32_t delay = 1; delay < SWEEP_CYCLES; ++delay) {
        uint32_t sum = 0;
        arm_tick(delay);
        __asm__ volatile(START_TICK
                         "mov r1, %1; ldm r1, {r0-r5}\n"
                         "add r0, r1; add r0, r2; add r0, r3; add r0, r4; add %0, r0, r5"
                         : "=r"(sum)
                         : "r"(words)
                         : "r0", "r1", "r2", "r3", "r4", "r5", "cc", "memory");
        await_tick();
        CHECK(sum, 63);
    }
}

__attribute__((naked)) static void returning_handler(void) {
    __asm__ volatile("push {r4, lr}; mov r4, #0; mov r2, #0; pop {r4, pc}");
}

static void at_each_cycle_of_an_exception_return(void) {
    unsigned nested = 0;
    unsigned chained = 0;
    vectors[SVCALL] = returning_handler;
    SCB_SHPR(SVCALL) = 0x80;
    for (uint32_t delay = 1; delay < 6 * SWEEP_CYCLES; ++delay) {
        uint32_t sum = 0;
        uint32_t after = 0;
        arm_tick(delay);
        __asm__ volatile(START_TICK
                         "movs r2, #5; movs r4, #6; mov r3, sp; cmp r2, r4; svc 0\n"
                         "1: it lo; addlo r2, r4; sub r3, sp, r3; add %0, r2, r3; ldr %1, =1b"
                         : "=r"(sum), "=r"(after)
                         :
                         : "r0", "r1", "r2", "r3", "r4", "cc", "memory");
        await_tick();
        CHECK(sum, 11);
        nested += exc_return == 0xFFFFFFF1;
        chained += stacked_pc == after;
    }
    CHECK(nested >= 4, 1);
    CHECK(chained >= 12, 1);
}

static volatile uint32_t sp_before;
static volatile uint32_t sp_after;

static void misaligning_handler(void) {
    __asm__ volatile(
        "mov r2, sp; bic r0, r2, #7; sub r0, #4; mov sp, r0; str r0, [%0]\n"
        "str %3, [%2]; dsb; isb; str sp, [%1]; mov sp, r2"
        :
        : "r"(&sp_before), "r"(&sp_after), "r"(0xE000EF00U), "r"(INNER)
        : "r0", "r2", "memory");
}

static void nested_with_sp_at_4_mod_8(void) {
    vectors[IRQ0 + OUTER] = misaligning_handler;
    vectors[IRQ0 + INNER] = recording_handler;
    nvic_set_priority(OUTER, 0x80);
    nvic_enable(OUTER);
    nvic_enable(INNER);
    for (uint32_t aligns = 0; aligns < 2; ++aligns) {
        SCB_CCR = aligns << 9U;
        nvic_set_pending(OUTER);
        barrier();
        CHECK(exc_return, 0xFFFFFFF1);
        CHECK(sp_before % 8, 4);
        CHECK(sp_before - frame_address, 32 + 4 * aligns);
        CHECK(stacked_xpsr & 0x3FFU, aligns << 9U | (IRQ0 + OUTER));
        CHECK(sp_after, sp_before);
    }
}

RUN_CASES(at_each_slot_of_an_it_block, inside_a_load_multiple, at_each_cycle_of_an_exception_return,
          nested_with_sp_at_4_mod_8)
