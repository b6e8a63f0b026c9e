#include "models/core/device/ring_registers.h"

#include <utility>

#include "models/core/accel_ring_regs.h"

namespace cryptovp {

RingRegisters::RingRegisters(Register& base, Register& size, Register& submitted,
                             Register& completed, uint32_t descriptor_bytes)
    : base_(base),
      size_(size),
      submitted_(submitted),
      completed_(completed),
      descriptor_bytes_(descriptor_bytes) {
    size_.on_write([this](uint32_t, unsigned) {
        submitted_.set(0);
        completed_.set(0);
        slot_ = 0;
    });
}

void RingRegisters::on_doorbell(std::function<void()> start) {
    submitted_.on_write([this, start = std::move(start)](uint32_t, unsigned) {
        if (has_next()) start();
    });
}

void RingRegisters::advance() {
    completed_.set((completed_.value() + 1) & ACCEL_RING_COMPLETED_COUNT_MASK);
    slot_ = (slot_ + 1) % size_.value();
}

}  // namespace cryptovp
