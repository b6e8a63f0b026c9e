// The descriptor ring of the `ipsec` block.
#include "drivers/ipsec.h"

#include <assert.h>

#include "drivers/ring.h"

int ipsec_ring_open(Ipsec* ipsec, IpsecJob* descriptors, unsigned depth) {
    const Accel* block = &ipsec->block;
    if (descriptors == NULL || depth == 0 || depth > IPSEC_MAX_RING_SIZE) {
        return ACCEL_ERROR_ARGUMENT;
    }
    accel_abort(block);
    accel_write(block, IPSEC_RING_BASE, (uintptr_t)descriptors);
    accel_write(block, IPSEC_RING_SIZE, depth);
    ipsec->ring = ipsec->ring_free = ipsec->ring_oldest = descriptors;
    ipsec->ring_depth = depth;
    ipsec->submitted = ipsec->collected = 0;
    ipsec_forget_context(ipsec);
    return 0;
}

int ipsec_ring_submit(Ipsec* ipsec, const IpsecJob* job) {
    if ((job->command & IPSEC_COMMAND_DONE_MASK) != 0) return ACCEL_ERROR_COMMAND;
    if (!ipsec_has_valid_lengths(job)) return ACCEL_ERROR_ARGUMENT;
    IpsecJob* descriptor = ipsec_ring_next(ipsec);
    if (descriptor == NULL) return ACCEL_ERROR_BUSY;
    *descriptor = *job;
    ipsec_ring_commit(ipsec);
    return 0;
}

static int wait_for_oldest(const Ipsec* ipsec) {
    static_assert(IPSEC_COMMAND_DONE_MASK == ACCEL_RING_STATUS_ENDED, "both rings mark bit 15");
    const int error = accel_await_mark(&ipsec->block, &ipsec->ring_oldest->command);
    return error == 0 && ipsec_ring_queued(ipsec) == 0 ? ACCEL_ERROR_ABORTED : error;
}

int ipsec_ring_collect(Ipsec* ipsec) {
    if (ipsec_ring_queued(ipsec) == 0) return ACCEL_ERROR_ABORTED;
    const int error = ipsec_ring_poll(ipsec) ? 0 : wait_for_oldest(ipsec);
    if (error != 0) {
        ipsec_forget_context(ipsec);
        return error;
    }
    ipsec_ring_release(ipsec);
    return 0;
}
