// Each fault's handler, status bits and stacked PC, against B1.5.14 and B3.2 of the ARMv7-M manual.
#include "tests/firmware/cpu/check.h"

#define UNMAPPED 0x30000000U
#define HFSR_FORCED 0x40000000U
#define ENABLE_FAULTS 0x70000U

enum { IACCVIOL = 1, IBUSERR = 0x100, PRECISE = 0x8200, UNSTKERR = 0x800, STKERR = 0x1000 };
enum { UNDEFINSTR = 1 << 16, INVSTATE = 1 << 17, INVPC = 1 << 18, NOCP = 1 << 19 };
enum { UNALIGNED = 1 << 24, DIVBYZERO = 1 << 25 };

static volatile struct {
    uint32_t place;  // The instruction under test.
    uint32_t resume;
    uint32_t exception;
    uint32_t pc;
    uint32_t r0;
    uint32_t lr;
    uint32_t cfsr;
    uint32_t hfsr;
} fault;

__attribute__((used)) static void record(uint32_t* frame, uint32_t lr) {
    fault.exception = READ_SPECIAL(ipsr);
    fault.pc = frame[6];
    fault.r0 = frame[0];
    fault.lr = lr;
    SCB_CFSR = fault.cfsr = SCB_CFSR;
    SCB_HFSR = fault.hfsr = SCB_HFSR;
    frame[6] = fault.resume;
    frame[7] = (frame[7] & 0x200U) | 1U << 24U;
    WRITE_SPECIAL(control, 0);
}

// Always resumes on the main stack, whose top frame has to be a thread's.
__attribute__((naked)) static void fault_handler(void) {
    __asm__ volatile(
        "mov r1, lr; tst lr, #4; it ne; subne sp, #32\n"
        "mov r0, sp; itt ne; movne r2, #0; strne r2, [r0, #28]; bl record; mvn lr, #6; bx lr");
}

// Runs `code` with `value` in r0 and zero in r1.
#define TRY(value, code)                                            \
    fault.exception = 0;                                            \
    __asm__ volatile(                                               \
        "mov r0, %1; ldr r2, =1f; ldr r3, =2f; strd r2, r3, [%0]\n" \
        "movs r1, #0; b 1f; .ltorg; 1: " code "\n2:"                \
        :                                                           \
        : "r"(&fault), "r"(value)                                   \
        : "r0", "r1", "r2", "r3", "r12", "lr", "cc", "memory")

#define CHECK_FAULT(handler, status, stacked) \
    CHECK(fault.exception, handler);          \
    CHECK(fault.cfsr, status);                \
    CHECK(fault.pc, stacked)

static void set_up(void) {
    for (unsigned i = HARD_FAULT; i <= USAGE_FAULT; ++i) vectors[i] = fault_handler;
    SCB_SHCSR = ENABLE_FAULTS;
}

static void bus_errors_are_precise(void) {
    TRY(UNMAPPED, "ldr r1, [r0, #4]!");
    CHECK_FAULT(BUS_FAULT, PRECISE, fault.place);
    CHECK(SCB_BFAR, UNMAPPED + 4);
    CHECK(fault.r0, UNMAPPED);
    TRY(UNMAPPED, "nop; strb r1, [r0, #1]");
    CHECK_FAULT(BUS_FAULT, PRECISE, fault.place + 2);
    CHECK(SCB_BFAR, UNMAPPED + 1);
    TRY(SOC_SRAM_BASE + SOC_SRAM_SIZE - 8, "ldm r0, {r0-r3}");
    CHECK_FAULT(BUS_FAULT, PRECISE, fault.place);
    CHECK(SCB_BFAR, SOC_SRAM_BASE + SOC_SRAM_SIZE);
    CHECK(fault.r0, SOC_SRAM_BASE + SOC_SRAM_SIZE - 8);
    TRY(UNMAPPED, "cmp r0, r0; it ne; ldrne r1, [r0]");
    CHECK(fault.exception, 0);
}

static void bad_jumps(void) {
    TRY(UNMAPPED + 1, "bx r0");
    CHECK_FAULT(BUS_FAULT, IBUSERR, UNMAPPED);
    TRY(SOC_UART0_BASE + 1, "blx r0");
    CHECK_FAULT(MEM_MANAGE, IACCVIOL, SOC_UART0_BASE);
    TRY(0xFFFFFFF9, "bx r0");  // EXC_RETURN means nothing to a thread.
    CHECK_FAULT(MEM_MANAGE, IACCVIOL, 0xFFFFFFF8);
    TRY((uint32_t)set_up - 1, "bx r0");
    CHECK_FAULT(USAGE_FAULT, INVSTATE, (uint32_t)set_up - 1);
}

static void unaligned_accesses(void) {
    static _Alignas(4) uint8_t bytes[16];
    TRY(bytes + 2, "ldrd r2, r3, [r0]");
    CHECK_FAULT(USAGE_FAULT, UNALIGNED, fault.place);
    TRY(bytes + 1, "ldm r0!, {r2, r3}");
    CHECK_FAULT(USAGE_FAULT, UNALIGNED, fault.place);
    CHECK(fault.r0, bytes + 1);
    TRY(bytes + 2, "strd r2, r3, [r0]");
    CHECK_FAULT(USAGE_FAULT, UNALIGNED, fault.place);
    TRY(bytes + 2, "stm r0!, {r2, r3}");
    CHECK_FAULT(USAGE_FAULT, UNALIGNED, fault.place);
    CHECK(bytes[4], 0);
    TRY(bytes + 2, "ldrex r2, [r0]");
    CHECK_FAULT(USAGE_FAULT, UNALIGNED, fault.place);
    TRY(bytes + 1, "ldr r2, [r0]; ldrh r2, [r0]");
    CHECK(fault.exception, 0);
    SCB_CCR |= 8U;
    TRY(bytes + 1, "ldrb r2, [r0]; ldrh r2, [r0]");
    SCB_CCR &= ~8U;
    CHECK_FAULT(USAGE_FAULT, UNALIGNED, fault.place + 2);
}

static void bad_instructions(void) {
    TRY(0, "udf #1");
    CHECK_FAULT(USAGE_FAULT, UNDEFINSTR, fault.place);
    TRY(0, "mrc p15, 0, r0, c0, c0, 0");
    CHECK_FAULT(USAGE_FAULT, NOCP, fault.place);
    TRY(7, "udiv r0, r0, r1");
    CHECK(fault.exception, 0);
    SCB_CCR |= 16U;
    TRY(7, "sdiv r0, r0, r1");
    SCB_CCR &= ~16U;
    CHECK_FAULT(USAGE_FAULT, DIVBYZERO, fault.place);
    CHECK(fault.r0, 7);
}

static void the_control_space_needs_privilege(void) {
    TRY(&SCB_VTOR, "ldrt r1, [r0]");
    CHECK_FAULT(BUS_FAULT, PRECISE, fault.place);
    TRY(&SYST_CSR, "movs r2, #1; msr control, r2; str r1, [r0]");
    CHECK_FAULT(BUS_FAULT, PRECISE, fault.place + 6);
}

static void escalation(void) {
    SCB_SHCSR = 0;
    TRY(UNMAPPED, "ldr r1, [r0]");
    CHECK_FAULT(HARD_FAULT, PRECISE, fault.place);
    CHECK(fault.hfsr, HFSR_FORCED);
    SCB_SHCSR = ENABLE_FAULTS;
    TRY(0, "cpsid i; udf #1");
    CHECK_FAULT(HARD_FAULT, UNDEFINSTR, fault.place + 2);
    TRY(0, "svc 0");
    __asm__ volatile("cpsie i");
    CHECK_FAULT(HARD_FAULT, 0, fault.place + 2);
    CHECK(fault.hfsr, HFSR_FORCED);
    TRY(0, "bkpt 1");
    CHECK_FAULT(HARD_FAULT, 0, fault.place);
    CHECK(fault.hfsr, 0x80000000);
}

static void faultmask_can_ignore_bus_errors(void) {
    SCB_CCR |= 0x100U;
    TRY(UNMAPPED, "cpsid f; ldr r1, [r0]; cpsie f");
    SCB_CCR &= ~0x100U;
    CHECK(fault.exception, 0);
}

__attribute__((naked)) static void returns_through_r0(void) {
    __asm__ volatile("bx r0");
}

static void bad_exception_returns(void) {
    vectors[SVCALL] = returns_through_r0;
    TRY(0xFFFFFFF1, "svc 0");
    CHECK_FAULT(USAGE_FAULT, INVPC, fault.place + 2);
    CHECK(fault.lr, 0xFFFFFFF1);
    TRY(0xFFFFFFE9, "svc 0");
    CHECK_FAULT(USAGE_FAULT, INVPC, fault.place + 2);
}

__attribute__((naked)) static void spoils_psp(void) {
    __asm__ volatile("mov r0, #0x30000000; msr psp, r0; bx lr");
}

static void broken_stacks(void) {
    static uint64_t stack[8];
    vectors[SVCALL] = spoils_psp;
    TRY(&stack[8], "msr psp, r0; movs r2, #2; msr control, r2; svc 0");
    CHECK(fault.exception, BUS_FAULT);
    CHECK(fault.cfsr, UNSTKERR);
    // The fault overtakes SVCall, which stays pending and runs after it.
    SCB_SHPR(SVCALL) = 0x80;
    TRY(UNMAPPED, "msr psp, r0; movs r2, #2; msr control, r2; svc 0");
    CHECK(fault.exception, BUS_FAULT);
    CHECK(fault.cfsr, STKERR);
}

RUN_CASES(set_up, bus_errors_are_precise, bad_jumps, unaligned_accesses, bad_instructions,
          the_control_space_needs_privilege, escalation, faultmask_can_ignore_bus_errors,
          bad_exception_returns, broken_stacks)
