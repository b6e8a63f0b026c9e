// The model of rtl/common/ring_regs.sv: where the next descriptor is, and whether there is one.
#pragma once

#include "models/core/device/register_block.h"

namespace cryptovp {

class RingRegisters {
public:
    RingRegisters(Register& base, Register& size, Register& submitted, Register& completed,
                  uint32_t descriptor_bytes);
    RingRegisters(const RingRegisters&) = delete;
    RingRegisters& operator=(const RingRegisters&) = delete;
    ~RingRegisters() = default;

    // The RTL's doorbell_o: firmware has submitted, and a descriptor waits.
    void on_doorbell(std::function<void()> start);

    bool has_next() const { return size_.value() != 0 && submitted_.value() != completed_.value(); }
    Address address() const { return base_.value() + slot_ * descriptor_bytes_; }
    uint32_t descriptor_bytes() const { return descriptor_bytes_; }
    void advance();
    void turn_off() { size_.set(0); }

private:
    Register& base_;
    Register& size_;
    Register& submitted_;
    Register& completed_;
    uint32_t descriptor_bytes_;
    uint32_t slot_ = 0;
};

}  // namespace cryptovp
