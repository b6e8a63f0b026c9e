/* Runs programs on the `edwards` block, and moves their words by DMA.
 * Functions give 0 or an error code (drivers/accelerator.h). */
#pragma once

#include <stddef.h>

#include "drivers/accelerator.h"
#include "drivers/dma.h"
#include "drivers/programs.h"
#include "models/edwards/edwards_regs.h"

#define EDWARDS_MAX_PIECES ((EDWARDS_BITS128 + 31) / 32)

typedef struct {
    accel_t block;
    const dma_t* dma;
    unsigned channel;
    unsigned level; /* 80, 120 or 128, as the block reports it. */
    size_t pieces;  /* The 32-bit pieces of a field element. */
} edwards_t;

/* Elements lie one after another, each of `pieces` words with the lowest first. */
typedef struct {
    const uint32_t* inputs;
    size_t input_count;
    uint32_t* outputs; /* They belong to the DMA channel until edwards_finish(). */
    size_t output_count;
} edwards_job_t;

/* `dma` is open, and outlives the handle. The driver uses `channel` of it. */
int edwards_open(edwards_t* edwards, uintptr_t base, const dma_t* dma, unsigned channel);

/* Fills the control store, where the program stays until the next load or wipe. */
int edwards_load(const edwards_t* edwards, const struct program* program);

/* Moves the inputs in and starts the job. Then accel_poll() on `block`, or edwards_finish(). */
int edwards_start(const edwards_t* edwards, const edwards_job_t* job);

/* Waits for the job, and for its outputs to arrive. */
int edwards_finish(const edwards_t* edwards);
