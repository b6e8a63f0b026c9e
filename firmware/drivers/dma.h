// Driver of `dma`, which has the registers of Arm's PL080.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "drivers/accelerator.h"
#include "models/dma/dma_regs.h"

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
    // A channel moves 4,096 - burst_beats beats by itself, and as many again for each of these
    // items, which must outlive the transfer.
    dma_item_t* items;
    size_t item_count;
} dma_transfer_t;

typedef struct {
    uintptr_t base;
    accel_wait_hook_t wait;  // Null: poll. With a hook, a transfer's end raises the interrupt.
    void* wait_context;
} dma_t;

// Functions that return int give 0 or an error code (drivers/accelerator.h).

// Checks the controller's identity and enables it.
int dma_open(dma_t* dma, uintptr_t base);

// Channel 0 has the highest priority, and channel 7 the lowest.
int dma_start(const dma_t* dma, unsigned channel, const dma_transfer_t* transfer);

// True once the channel's transfer has ended.
bool dma_poll(const dma_t* dma, unsigned channel);

// A bit for each channel that an error has stopped, until dma_finish() or dma_cancel().
uint32_t dma_failed_channels(const dma_t* dma);

// Waits for the channel's transfer to end, and clears its interrupt.
int dma_finish(const dma_t* dma, unsigned channel);

// Stops a channel at once; data in its FIFO is lost.
void dma_cancel(const dma_t* dma, unsigned channel);

// Copies between memories and waits, with the widest beats that the alignment allows.
int dma_copy(const dma_t* dma, unsigned channel, void* to, const void* from, size_t bytes);
