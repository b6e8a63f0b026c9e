/* What the drivers of all accelerators share: a handle, and the life of a job. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "models/core/accel_regs.h"

/* A driver's result: 0, one of the block's ACCEL_ERROR_* codes, or this. */
#define ACCEL_WRONG_BLOCK 0x100

/* Called again and again while a driver waits. It may return at once, yield to other tasks, or
 * block until the accelerator's interrupt. */
typedef void (*accel_wait_hook_t)(void* context);

typedef struct {
    uintptr_t base;
    accel_wait_hook_t wait; /* Null: poll. */
    void* wait_context;
} accel_t;

static inline volatile uint32_t* accel_register(const accel_t* accel, uint32_t offset) {
    return (volatile uint32_t*)(accel->base + offset);
}

static inline uint32_t accel_read(const accel_t* accel, uint32_t offset) {
    return *accel_register(accel, offset);
}

static inline void accel_write(const accel_t* accel, uint32_t offset, uint32_t value) {
    *accel_register(accel, offset) = value;
}

/* The barriers keep the compiler from moving accesses to a job's buffers across its ends. */
static inline void accel_start(const accel_t* accel, uint32_t command) {
    __asm__ volatile("" ::: "memory");
    accel_write(accel, ACCEL_COMMAND, command);
    accel_write(accel, ACCEL_CONTROL, ACCEL_CONTROL_START_MASK);
}

/* True once no job is running. */
static inline bool accel_poll(const accel_t* accel) {
    const bool is_idle = (accel_read(accel, ACCEL_STATUS) & ACCEL_STATUS_BUSY_MASK) == 0;
    __asm__ volatile("" ::: "memory");
    return is_idle;
}

/* Checks the block's ID, and drops any job. The handle starts with no wait hook. */
int accel_open(accel_t* accel, uintptr_t base, uint32_t id);

/* Waits for the job, through the hook, and gives its error code. */
int accel_finish(const accel_t* accel);

/* Makes the handle sleep in WFI until interrupt `irq` is pending; it needs no handler. */
void accel_sleep_while_waiting(accel_t* accel, unsigned irq);

void accel_abort(const accel_t* accel);
void accel_wipe(const accel_t* accel);

/* A result of any driver, as a word for an `error=` line. */
const char* accel_error_name(int result);
