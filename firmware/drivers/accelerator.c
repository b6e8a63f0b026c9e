#include "drivers/accelerator.h"

void accel_set_wait_hook(Accel* block, AccelWaitHook hook, void* context) {
    block->wait = hook;
    block->wait_context = context;
    accel_write(block, ACCEL_IRQ_ENABLE, hook != NULL ? block->causes : 0);
}

// With PRIMASK set, a pending interrupt ends WFI without being taken (ARMv7-M, B1.5.19).
void accel_sleep_hook(void* irq) {
    const unsigned number = (uintptr_t)irq;
    const uint32_t primask = cpu_mask_interrupts();
    nvic_clear_pending(number);
    nvic_enable(number);
    cpu_wait_for_interrupt();
    nvic_disable(number);
    cpu_restore_interrupts(primask);
}

void accel_sleep_while_waiting(Accel* block, unsigned irq) {
    accel_set_wait_hook(block, irq != SYSTEM_NO_IRQ ? accel_sleep_hook : NULL,
                        (void*)(uintptr_t)irq);
}

void accel_clear_interrupt(const Accel* block) {
    accel_write(block, ACCEL_IRQ_STATUS, block->causes);
}

bool accel_is_disabled(uintptr_t base) {
    return system_lacks(base);
}

int accel_open(Accel* block, uintptr_t base, uint32_t id) {
    *block =
        (Accel){.base = base, .causes = ACCEL_IRQ_STATUS_DONE_MASK | ACCEL_IRQ_STATUS_ERROR_MASK};
    if (accel_is_disabled(base)) return ACCEL_ERROR_DISABLED;
    if (accel_read(block, ACCEL_ID) != id) return ACCEL_ERROR_WRONG_BLOCK;
    accel_abort(block);
    accel_set_wait_hook(block, NULL, NULL);
    return 0;
}

// Each look at the status comes after clearing the causes, so a hook that blocks until the
// interrupt neither misses the job's end nor wakes for an earlier one.
static uint32_t status_when_idle(const Accel* block) {
    const AccelWaitHook wait = block->wait;
    for (;;) {
        if (wait != NULL) accel_clear_interrupt(block);
        const uint32_t status = accel_read(block, ACCEL_STATUS);
        if ((status & ACCEL_STATUS_BUSY_MASK) == 0) return status;
        if (wait != NULL) wait(block->wait_context);
    }
}

int accel_finish(const Accel* block) {
    const uint32_t status = status_when_idle(block);
    cpu_barrier();
    if ((status & ACCEL_STATUS_ERROR_MASK) != 0) return (int)accel_read(block, ACCEL_ERROR);
    return (status & ACCEL_STATUS_DONE_MASK) != 0 ? 0 : ACCEL_ERROR_ABORTED;
}

void accel_abort(const Accel* block) {
    accel_write(block, ACCEL_CONTROL, ACCEL_CONTROL_ABORT_MASK);
}

void accel_wipe(const Accel* block) {
    accel_write(block, ACCEL_CONTROL, ACCEL_CONTROL_WIPE_MASK);
}
