// Driver of `dma`, which has the registers of Arm's PL080.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "firmware/drivers/accelerator.h"
#include "models/dma/dma_regs.h"

#define DMA_BASE 0x50000000u
#define DMA_IRQ 32
#define DMA_NO_REQUEST (-1)

// One item of a linked list, as the controller reads it.
typedef struct {
    uint32_t source;
    uint32_t destination;
    uint32_t next;
    uint32_t control;
} dma_item_t;

// One end of a transfer. Memory has DMA_NO_REQUEST; a FIFO has its request line and is fixed.
typedef struct {
    uintptr_t address;
    int request;
    bool is_fixed;
} dma_end_t;

typedef struct {
    dma_end_t source;
    dma_end_t destination;
    size_t bytes;
    unsigned beat_bytes;   // 1, 2 or 4. Both addresses and `bytes` are multiples of it.
    unsigned burst_beats;  // 1, 4, 8, ... 256.
    // A transfer of over 4,095 beats needs a linked list, which must outlive it.
    dma_item_t* items;
    size_t item_count;
} dma_transfer_t;

typedef struct {
    uintptr_t base;
} dma_t;

// Functions that return int give 0 or a negative DRIVER_* code.

// Checks the controller's identity and enables it.
int dma_open(dma_t* dma, uintptr_t base);

// Channel 0 has the highest priority, and channel 7 the lowest.
int dma_start(dma_t* dma, unsigned channel, const dma_transfer_t* transfer);

// Returns 1 once the channel's transfer has ended, 0 before, or an error.
int dma_poll(dma_t* dma, unsigned channel);

// Waits for the channel's transfer to end.
int dma_finish(dma_t* dma, unsigned channel);

// Stops a channel at once; data in its FIFO is lost.
void dma_cancel(dma_t* dma, unsigned channel);

// Copies between memories and waits, with the widest beats that the alignment allows.
int dma_copy(dma_t* dma, unsigned channel, void* to, const void* from, size_t bytes);
