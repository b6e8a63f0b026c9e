// Priorities, masks, sleep and privilege, against B1.5 of the ARMv7-M manual.
#include "tests/firmware/cpu/check.h"

enum { A = 20, B = 21, C = 22 };  // Interrupts that no device drives.
enum { AIRCR_KEY = 0x05FA0000, SCR_SLEEPONEXIT = 2, SCR_SEVONPEND = 16 };

// One hex digit an event: 1 to 3 as A to C start, and 9 to B as they end.
static volatile uint32_t history;
static volatile uint32_t seen;
static volatile int raised_by_a;

static void note(uint32_t digit) {
    history = history << 4U | digit;
}

static uint32_t take_history(void) {
    barrier();
    const uint32_t result = history;
    history = 0;
    return result;
}

static void noting_handler(void) {
    const uint32_t irq = READ_SPECIAL(ipsr) - IRQ0;
    note(irq - A + 1);
    if (irq == A && raised_by_a != 0) nvic_set_pending(raised_by_a);
    barrier();
    seen = SCB_ICSR;
    note(irq - A + 9);
}

static void set_up(uint8_t a, uint8_t b, uint8_t c) {
    const uint8_t priorities[] = {a, b, c};
    for (unsigned i = 0; i < 3; ++i) {
        vectors[IRQ0 + A + i] = noting_handler;
        nvic_set_priority(A + i, priorities[i]);
        nvic_enable(A + i);
    }
    raised_by_a = 0;
}

static void pend_all(void) {
    NVIC_ISPR(A) = 7U << (A % 32U);
}

static void order_is_by_priority_then_number(void) {
    set_up(0x80, 0x40, 0x80);
    pend_all();
    CHECK(take_history(), 0x2A193B);
}

static void only_a_higher_group_preempts(void) {
    set_up(0x60, 0x40, 0x60);
    raised_by_a = B;
    nvic_set_pending(A);
    CHECK(take_history(), 0x12A9);
    raised_by_a = C;
    nvic_set_pending(A);
    CHECK(take_history(), 0x193B);

    SCB_AIRCR = AIRCR_KEY | 5U << 8U;  // Bits 7 and 6 are the group, so A and B share one.
    SCB_AIRCR = 0;                     // Ignored without the key.
    CHECK(SCB_AIRCR, 0xFA050500);
    raised_by_a = B;
    nvic_set_pending(A);
    CHECK(take_history(), 0x192A);
    raised_by_a = 0;
    pend_all();
    CHECK(take_history(), 0x2A193B);
    SCB_AIRCR = AIRCR_KEY;
}

static void basepri_masks_its_level_and_below(void) {
    set_up(0x80, 0x40, 0xC0);
    WRITE_SPECIAL(basepri, 0x80);
    pend_all();
    CHECK(take_history(), 0x2A);
    WRITE_SPECIAL(basepri_max, 0xC0);
    WRITE_SPECIAL(basepri_max, 0);
    CHECK(READ_SPECIAL(basepri), 0x80);
    WRITE_SPECIAL(basepri, 0xC0);
    CHECK(take_history(), 0x19);
    WRITE_SPECIAL(basepri, 0);
    CHECK(take_history(), 0x3B);
}

static void nmi_handler(void) {
    note(0xF);
}

static void masking_handler(void) {
    __asm__ volatile("cpsid f");
    seen = READ_SPECIAL(faultmask);
}

static void faultmask_lets_only_nmi_in(void) {
    set_up(0, 0, 0);
    vectors[NMI] = nmi_handler;
    __asm__ volatile("cpsid f");
    nvic_set_pending(A);
    SCB_ICSR = 1U << 31U;
    CHECK(take_history(), 0xF);
    CHECK(READ_SPECIAL(faultmask), 1);
    __asm__ volatile("cpsie f");
    CHECK(take_history(), 0x19);

    vectors[IRQ0 + A] = masking_handler;
    nvic_set_pending(A);
    barrier();
    CHECK(seen, 1);
    CHECK(READ_SPECIAL(faultmask), 0);
}

static void status_names_the_active_and_the_pending(void) {
    set_up(0x40, 0x80, 0);
    raised_by_a = B;
    nvic_disable(B);
    nvic_set_pending(A);
    CHECK(take_history(), 0x19);
    CHECK(seen, 1U << 22U | 1U << 11U | (IRQ0 + A));
    const uint32_t primask = cpu_mask_interrupts();
    nvic_enable(B);
    CHECK(SCB_ICSR >> 12U & 0x1FFU, IRQ0 + B);
    nvic_clear_pending(B);
    cpu_restore_interrupts(primask);
    CHECK(take_history(), 0);
}

static void tick_handler(void) {
    if (++seen == 3) SCB_SCR = 0;
    if (seen == 3) SYST_CSR = 0;
}

static void start_tick(void) {
    vectors[SYSTICK] = tick_handler;
    seen = 0;
    SYST_RVR = 1999;
    SYST_CVR = 0;
    SYST_CSR = 7;
}

static void wfi_wakes_with_primask_set(void) {
    const uint32_t primask = cpu_mask_interrupts();
    const uint32_t start = cpu_cycles();
    start_tick();
    cpu_wait_for_interrupt();
    CHECK(cpu_cycles() - start >= 2000, 1);
    CHECK(seen, 0);
    SYST_CSR = 0;
    cpu_restore_interrupts(primask);
    barrier();
    CHECK(seen, 1);
}

static void sleep_on_exit_stays_out_of_the_thread(void) {
    SCB_SCR = SCR_SLEEPONEXIT;
    start_tick();
    cpu_wait_for_interrupt();
    CHECK(seen, 3);
}

static void wfe_waits_for_an_event(void) {
    __asm__ volatile("sev; wfe");  // Leaves the event register clear.
    start_tick();
    __asm__ volatile("wfe" ::: "memory");
    CHECK(seen, 1);

    __asm__ volatile("sev; wfe; cpsid i");
    SCB_SCR = SCR_SEVONPEND;
    __asm__ volatile("wfe" ::: "memory");
    CHECK(SCB_ICSR >> 26U & 1U, 1);
    CHECK(seen, 1);
    SYST_CSR = 0;
    SCB_SCR = 0;
    __asm__ volatile("cpsie i");
}

static void privileging_handler(void) {
    seen = (uint32_t)__builtin_return_address(0);
    WRITE_SPECIAL(control, 0);
}

static void a_thread_can_drop_privilege_and_change_stack(void) {
    static uint64_t stack[32];
    vectors[SVCALL] = privileging_handler;
    WRITE_SPECIAL(psp, &stack[32]);
    uint32_t sp = 0;
    uint32_t control = 0;
    uint32_t hidden = 0;
    __asm__ volatile(
        "movs r0, #3; msr control, r0; isb\n"
        "cpsid i; movs r0, #0; msr control, r0\n"  // Both are ignored now.
        "mov %0, sp; mrs %1, control; mrs %2, msp\n"
        "svc 0; msr control, r0; isb"
        : "=&r"(sp), "=&r"(control), "=&r"(hidden)
        :
        : "r0", "cc", "memory");
    CHECK(sp, &stack[32]);
    CHECK(control, 3);
    CHECK(hidden, 0);
    CHECK(seen, 0xFFFFFFFD);
    CHECK(READ_SPECIAL(primask), 0);
    CHECK(READ_SPECIAL(control), 0);
}

static void an_exception_clears_the_monitor(void) {
    static uint32_t word;
    uint32_t failed = 0;
    vectors[SVCALL] = privileging_handler;
    word = 1;
    __asm__ volatile("ldrex r0, %1; svc 0; strex %0, %2, %1"
                     : "=&r"(failed), "+Q"(word)
                     : "r"(2)
                     : "r0", "memory");
    CHECK(failed, 1);
    CHECK(word, 1);
    CHECK(__atomic_add_fetch(&word, 5, __ATOMIC_SEQ_CST), 6);
}

RUN_CASES(order_is_by_priority_then_number, only_a_higher_group_preempts,
          basepri_masks_its_level_and_below, faultmask_lets_only_nmi_in,
          status_names_the_active_and_the_pending, wfi_wakes_with_primask_set,
          sleep_on_exit_stays_out_of_the_thread, wfe_waits_for_an_event,
          a_thread_can_drop_privilege_and_change_stack, an_exception_clears_the_monitor)
