// Arm's CMSDK timer, which counts bus cycles down.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The C library has a timer_t of its own.
typedef struct {
    uintptr_t base;
} apb_timer_t;

// Raises the interrupt every `period_cycles`. False, with nothing changed, for fewer than 2.
bool timer_start(apb_timer_t* timer, uintptr_t base, uint32_t period_cycles);
void timer_stop(const apb_timer_t* timer);

// Whether a period has ended since the last call. It clears the interrupt.
bool timer_poll(const apb_timer_t* timer);

uint32_t timer_cycles_left(const apb_timer_t* timer);
