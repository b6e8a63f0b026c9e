// The descriptor ring that `aes` and `sha2` share. Their headers have typed functions over it.
//
// Every descriptor begins with a 16-bit command, a 16-bit status and `after`. The status is 0 in a
// new descriptor, and the block sets it last. Unless `after` is NULL, the block first waits for the
// status that it points to, in a descriptor of any ring. If that job failed, this one is skipped.
// Do not reuse the awaited descriptor before the one that waits for it has ended.
#pragma once

#include "drivers/accelerator.h"
#include "models/core/accel_ring_regs.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    uint8_t* first;
    uint8_t* end;
    uint8_t* free;
    uint8_t* oldest;
    uint32_t depth;
    uint32_t submitted;
    uint32_t collected;
} AccelRing;

static inline bool accel_status_has_ended(const volatile uint16_t* status) {
    return (*status & ACCEL_RING_STATUS_ENDED) != 0;
}

// The error code of a descriptor that has ended.
static inline int accel_status_error(const volatile uint16_t* status) {
    return (int)(*status & ACCEL_RING_STATUS_ERROR_MASK);
}

// ---- For writers of a driver. `bytes` is the size of a descriptor. ----

// Drops the block's jobs, and starts it on an empty ring.
int accel_ring_open(AccelRing* ring, Accel* block, void* descriptors, unsigned depth, size_t bytes);
// After an abort: starts the ring afresh, if it was open.
void accel_ring_restart(AccelRing* ring, const Accel* block);
// Waits, through the hook, until the block sets bit 15 of `mark` in a descriptor of its ring. Gives
// 0, or the error that halted the ring first. After a 0, check that the hook has not emptied the
// ring with an abort that came just too late for the job.
int accel_await_mark(const Accel* block, const volatile uint16_t* mark);
// Waits for the oldest descriptor, frees it, and gives its error code or that of a halted ring.
int accel_ring_collect(AccelRing* ring, const Accel* block, size_t bytes);
// Like accel_error_text(), and it also knows ACCEL_RING_ERROR_*.
const char* accel_ring_error_text(int error);

static inline unsigned accel_ring_queued(const AccelRing* ring) {
    return ring->submitted - ring->collected;
}

static inline void* accel_ring_next(const AccelRing* ring) {
    return accel_ring_queued(ring) == ring->depth ? NULL : ring->free;
}

static inline uint8_t* accel_ring_after(const AccelRing* ring, uint8_t* descriptor, size_t bytes) {
    return descriptor + bytes == ring->end ? ring->first : descriptor + bytes;
}

static inline void accel_ring_commit(AccelRing* ring, const Accel* block, size_t bytes) {
    ring->free = accel_ring_after(ring, ring->free, bytes);
    const uint32_t submitted = ++ring->submitted;
    cpu_barrier();
    accel_write(block, ACCEL_RING_SUBMITTED, submitted);
}

static inline const volatile uint16_t* accel_ring_oldest_status(const AccelRing* ring) {
    return (const volatile uint16_t*)ring->oldest + 1;
}

static inline bool accel_ring_poll(const AccelRing* ring) {
    return accel_ring_queued(ring) != 0 && accel_status_has_ended(accel_ring_oldest_status(ring));
}

static inline int accel_ring_release(AccelRing* ring, size_t bytes) {
    const int error = accel_status_error(accel_ring_oldest_status(ring));
    ring->oldest = accel_ring_after(ring, ring->oldest, bytes);
    ++ring->collected;
    cpu_barrier();
    return error;
}

#ifdef __cplusplus
}
#endif
