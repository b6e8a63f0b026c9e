// What the drivers of all accelerators share. Each driver's handle begins with an Accel, `block`.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "drivers/errors.h"
#include "runtime/cpu.h"
#include "runtime/system.h"

#ifdef __cplusplus
extern "C" {
#endif

// Called again and again while a driver waits. It may return at once, yield to other tasks, or
// block until the block's interrupt. For a time-out it calls the driver's abort function, and the
// wait then ends with ACCEL_ERROR_ABORTED.
typedef void (*AccelWaitHook)(void* context);

typedef struct {
    uintptr_t base;
    uint32_t causes;     // The bits of IRQ_STATUS that a waiting driver needs to hear of.
    AccelWaitHook wait;  // NULL: poll.
    void* wait_context;
} Accel;

// ---- For users of a driver ----

// With a hook, the block raises its interrupt when a wait may end. NULL goes back to polling.
void accel_set_wait_hook(Accel* block, AccelWaitHook hook, void* context);

// Sets a hook that sleeps in WFI until interrupt `irq` is pending; it needs no handler. With
// SYSTEM_NO_IRQ the driver polls.
void accel_sleep_while_waiting(Accel* block, unsigned irq);

// The same with the block's own interrupt, wherever the system has put it.
static inline void accel_sleep_on_own_irq(Accel* block, unsigned linked_irq) {
    accel_sleep_while_waiting(block, system_irq(block->base, linked_irq));
}

// Lowers the interrupt line, as a handler must.
void accel_clear_interrupt(const Accel* block);

// ---- For writers of a driver ----

static inline volatile uint32_t* accel_register(const Accel* block, uint32_t offset) {
    return &REG32(block->base + offset);
}

static inline uint32_t accel_read(const Accel* block, uint32_t offset) {
    return *accel_register(block, offset);
}

static inline void accel_write(const Accel* block, uint32_t offset, uint32_t value) {
    *accel_register(block, offset) = value;
}

// Whether the system has no block at `base`, because it is disabled or lies elsewhere.
bool accel_is_disabled(uintptr_t base);

// Checks the block's ID, and drops any job. The handle starts with no wait hook.
int accel_open(Accel* block, uintptr_t base, uint32_t id);

static inline void accel_start(const Accel* block, uint32_t command) {
    cpu_barrier();
    accel_write(block, ACCEL_COMMAND, command);
    accel_write(block, ACCEL_CONTROL, ACCEL_CONTROL_START_MASK);
}

// True once no job is running.
static inline bool accel_poll(const Accel* block) {
    const bool is_idle = (accel_read(block, ACCEL_STATUS) & ACCEL_STATUS_BUSY_MASK) == 0;
    cpu_barrier();
    return is_idle;
}

// Waits for the job, through the hook, and gives its error code.
int accel_finish(const Accel* block);

void accel_abort(const Accel* block);
void accel_wipe(const Accel* block);

// The hook of accel_sleep_while_waiting(). Its context is the interrupt's number.
void accel_sleep_hook(void* irq);

#ifdef __cplusplus
}
#endif
