#include "drivers/accelerator.h"

#include <stddef.h>

/* ARMv7-M B3.4.3: one bit for each interrupt. */
#define NVIC_SET_ENABLE ((volatile uint32_t*)0xe000e100)
#define NVIC_CLEAR_ENABLE ((volatile uint32_t*)0xe000e180)
#define NVIC_CLEAR_PENDING ((volatile uint32_t*)0xe000e280)

#define JOB_CAUSES (ACCEL_IRQ_STATUS_DONE_MASK | ACCEL_IRQ_STATUS_ERROR_MASK)

int accel_open(accel_t* accel, uintptr_t base, uint32_t id) {
    *accel = (accel_t){.base = base};
    if (accel_read(accel, ACCEL_ID) != id) return ACCEL_WRONG_BLOCK;
    accel_abort(accel);
    return 0;
}

/* Each look at the status comes after clearing the causes, so a hook that blocks until the
 * interrupt neither misses the job's end nor wakes for an earlier one. */
static void wait_through_hook(const accel_t* accel) {
    for (;;) {
        accel_write(accel, ACCEL_IRQ_STATUS, JOB_CAUSES);
        if (accel_poll(accel)) return;
        accel->wait(accel->wait_context);
    }
}

int accel_finish(const accel_t* accel) {
    if (accel->wait != NULL) wait_through_hook(accel);
    while (!accel_poll(accel)) {
    }
    return (int)accel_read(accel, ACCEL_ERROR);
}

/* With PRIMASK set, a pending interrupt ends WFI without being taken (B1.5.19). */
static void sleep_until_pending(void* context) {
    const unsigned irq = (unsigned)(uintptr_t)context;
    const uint32_t bit = 1U << (irq % 32);
    uint32_t primask = 0;
    __asm__ volatile("mrs %0, primask\n\tcpsid i" : "=r"(primask)::"memory");
    NVIC_CLEAR_PENDING[irq / 32] = bit;
    NVIC_SET_ENABLE[irq / 32] = bit;
    __asm__ volatile("wfi" ::: "memory");
    NVIC_CLEAR_ENABLE[irq / 32] = bit;
    __asm__ volatile("msr primask, %0" ::"r"(primask) : "memory");
}

void accel_sleep_while_waiting(accel_t* accel, unsigned irq) {
    accel->wait = sleep_until_pending;
    accel->wait_context = (void*)(uintptr_t)irq;
    accel_write(accel, ACCEL_IRQ_ENABLE, accel_read(accel, ACCEL_IRQ_ENABLE) | JOB_CAUSES);
}

void accel_abort(const accel_t* accel) {
    accel_write(accel, ACCEL_CONTROL, ACCEL_CONTROL_ABORT_MASK);
}

void accel_wipe(const accel_t* accel) {
    accel_write(accel, ACCEL_CONTROL, ACCEL_CONTROL_WIPE_MASK);
}

const char* accel_error_name(int result) {
    switch (result) {
        case ACCEL_ERROR_NONE: return "none";
        case ACCEL_ERROR_BUSY: return "device-busy";
        case ACCEL_ERROR_COMMAND: return "unknown-command";
        case ACCEL_ERROR_ARGUMENT: return "bad-argument";
        case ACCEL_ERROR_BUS: return "bus-error";
        case ACCEL_ERROR_FIFO: return "fifo-error";
        case ACCEL_ERROR_PROGRAM: return "bad-program";
        case ACCEL_WRONG_BLOCK: return "wrong-device";
        default: return "device-error";
    }
}
