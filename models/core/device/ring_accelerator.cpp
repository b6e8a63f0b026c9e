#include "models/core/device/ring_accelerator.h"

#include <fmt/format.h>

#include <cstddef>
#include <utility>

#include "models/core/bus/widest_beats.h"

namespace cryptovp {
namespace {

const char* cause_of(ErrorCode code) {
    switch (code) {
        case ACCEL_ERROR_COMMAND: return "its command names no operation";
        case ACCEL_ERROR_ARGUMENT: return "a length is out of range, or an address is misaligned";
        default: return "one of its addresses gave a bus error";
    }
}

}  // namespace

RingAccelerator::RingAccelerator(const BlockContext& context, uint32_t descriptor_bytes,
                                 uint32_t port_bytes)
    : Accelerator(context, {true, true}),
      port_bytes_(port_bytes),
      ring_(job_reg(ACCEL_RING_BASE), job_reg(ACCEL_RING_SIZE), reg(ACCEL_RING_SUBMITTED),
            reg(ACCEL_RING_COMPLETED), descriptor_bytes) {
    reg(ACCEL_RING_SUBMITTED).lock_while([this] { return is_busy() && !is_on_ring_; });
    ring_.on_doorbell([this] {
        is_on_ring_ = true;
        start_job();
    });
}

void RingAccelerator::on_abort() {
    drop_job();
    ring_.turn_off();
    if (std::exchange(is_on_ring_, false)) on_ring_stop();
}

ErrorCode RingAccelerator::run_job() {
    if (is_on_ring_) {
        const ErrorCode code = run_ring();
        is_on_ring_ = false;
        on_ring_stop();
        return code;
    }
    const Tick first_tick = now();
    const ErrorCode code = run_register_job();
    wait_until(first_tick + 1);
    activity().count_job();
    return code;
}

// One busy period lasts until the ring is empty.
ErrorCode RingAccelerator::run_ring() {
    while (ring_.has_next()) {
        const bool is_marked = serve_descriptor();
        wait_ticks(1);
        activity().count_job();
        if (!is_marked) {
            ring_.turn_off();
            return fail(ACCEL_ERROR_BUS, "a descriptor could not be read or marked");
        }
        ring_.advance();
        raise(ACCEL_RING_IRQ_DESCRIPTOR);
    }
    return ACCEL_ERROR_NONE;
}

// Returns in the descriptor's last tick.
bool RingAccelerator::serve_descriptor() {
    const Address address = ring_.address();
    DescriptorHeader& header = descriptor_header();
    if (!load(address, &header, ring_.descriptor_bytes(), Traffic::descriptor)) return false;
    wait_ticks(1);
    ErrorCode code = header.after != 0 ? await_status(header.after & ~1U) : ACCEL_ERROR_NONE;
    wait_ticks(1);
    if (code == ACCEL_ERROR_NONE) code = run_descriptor();
    if (code != ACCEL_ERROR_NONE && code < ACCEL_ERROR_FIRST_OWN) {
        misuse(fmt::format("a descriptor failed: {}", cause_of(code)));
    }
    const auto status = static_cast<uint16_t>(ACCEL_RING_STATUS_ENDED | code);
    return store(address + offsetof(DescriptorHeader, status), &status, sizeof status,
                 Traffic::descriptor);
}

ErrorCode RingAccelerator::await_status(Address address) {
    for (;;) {
        uint16_t status = 0;
        if (!load(address, &status, sizeof status, Traffic::descriptor)) {
            return ACCEL_ERROR_BUS;
        }
        if ((status & ACCEL_RING_STATUS_ENDED) != 0) {
            const bool has_failed = (status & ACCEL_RING_STATUS_ERROR_MASK) != 0;
            return has_failed ? ACCEL_RING_ERROR_SKIPPED : ACCEL_ERROR_NONE;
        }
        wait_ticks(1 + ACCEL_RING_PAUSE_TICKS);
    }
}

bool RingAccelerator::load(Address address, void* data, uint32_t bytes, Traffic traffic) {
    return !master().run(widest_beats(address, bytes, port_bytes_, traffic), data).is_error;
}

bool RingAccelerator::store(Address address, const void* data, uint32_t bytes, Traffic traffic) {
    BusCommand command = widest_beats(address, bytes, port_bytes_, traffic);
    command.is_write = true;
    return !master().run(command, const_cast<void*>(data)).is_error;
}

}  // namespace cryptovp
