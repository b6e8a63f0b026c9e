#include "drivers/ring.h"

int accel_ring_open(AccelRing* ring, Accel* block, void* descriptors, unsigned depth,
                    size_t bytes) {
    const bool is_aligned = (uintptr_t)descriptors % 8 == 0;
    if (descriptors == NULL || !is_aligned || depth == 0 || depth > ACCEL_RING_MAX_SIZE) {
        return ACCEL_ERROR_ARGUMENT;
    }
    accel_abort(block);
    block->causes |= ACCEL_RING_IRQ_DESCRIPTOR;
    accel_set_wait_hook(block, block->wait, block->wait_context);
    ring->first = descriptors;
    ring->end = ring->first + depth * bytes;
    ring->depth = depth;
    accel_ring_restart(ring, block);
    return 0;
}

void accel_ring_restart(AccelRing* ring, const Accel* block) {
    if (ring->depth == 0) return;
    accel_write(block, ACCEL_RING_BASE, (uintptr_t)ring->first);
    accel_write(block, ACCEL_RING_SIZE, ring->depth);
    ring->free = ring->oldest = ring->first;
    ring->submitted = ring->collected = 0;
}

// Each look at the descriptor comes after clearing the causes, so a hook that blocks until the
// interrupt misses nothing. The block falls idle before a job has ended only on a halt or an abort.
int accel_await_mark(const Accel* block, const volatile uint16_t* mark) {
    // A look at the block costs a bus cycle, and is needed only to see that the ring has halted.
    enum { POLLS_PER_STATUS = 256 };
    for (;;) {
        if (block->wait != NULL) accel_clear_interrupt(block);
        for (int polls = block->wait != NULL ? 1 : POLLS_PER_STATUS; polls > 0; --polls) {
            if (accel_status_has_ended(mark)) return 0;
        }
        if (accel_poll(block)) break;
        if (block->wait != NULL) block->wait(block->wait_context);
    }
    if (accel_status_has_ended(mark)) return 0;
    const int error = (int)accel_read(block, ACCEL_ERROR);
    return error != 0 ? error : ACCEL_ERROR_ABORTED;
}

int accel_ring_collect(AccelRing* ring, const Accel* block, size_t bytes) {
    if (accel_ring_queued(ring) == 0) return ACCEL_ERROR_ABORTED;
    const volatile uint16_t* status = accel_ring_oldest_status(ring);
    if (!accel_status_has_ended(status)) {
        const int error = accel_await_mark(block, status);
        if (error != 0) return error;
        if (accel_ring_queued(ring) == 0) return ACCEL_ERROR_ABORTED;
    }
    return accel_ring_release(ring, bytes);
}

const char* accel_ring_error_text(int error) {
    switch (error) {
        case ACCEL_RING_ERROR_MISMATCH: return "the tag or MAC is wrong";
        case ACCEL_RING_ERROR_SKIPPED: return "the job that this one waited for has failed";
        default: return accel_error_text(error);
    }
}
