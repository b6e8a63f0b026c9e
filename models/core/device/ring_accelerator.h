// The model of rtl/common/descriptor_ring.sv: an accelerator whose jobs come from its registers or
// from a ring of descriptors.
#pragma once

#include "models/core/accel_ring_regs.h"
#include "models/core/device/accelerator.h"
#include "models/core/device/ring_registers.h"

namespace cryptovp {

// How every descriptor begins.
struct DescriptorHeader {
    uint16_t command = 0;
    uint16_t status = 0;
    uint32_t after = 0;
};

class RingAccelerator : public Accelerator {
protected:
    // `port_bytes` is the width of the master port.
    RingAccelerator(const BlockContext& context, uint32_t descriptor_bytes, uint32_t port_bytes);

    // The start of the place into which the ring reads each descriptor.
    virtual DescriptorHeader& descriptor_header() = 0;
    // Like run_job(), these return in the tick after their last.
    virtual ErrorCode run_register_job() = 0;
    virtual ErrorCode run_descriptor() = 0;
    // Replaces on_abort(). is_on_ring() still tells of the job that is dropped.
    virtual void drop_job() = 0;
    // The ring has fallen idle, or was aborted.
    virtual void on_ring_stop() {}

    // From on_start() to the end of the ring's busy period.
    bool is_on_ring() const { return is_on_ring_; }
    uint32_t port_bytes() const { return port_bytes_; }

    // One command of the master, with the widest beats that fit. They return in the tick of the
    // RTL's done_o, and are false after an error response.
    bool load(Address address, void* data, uint32_t bytes, Traffic traffic);
    bool store(Address address, const void* data, uint32_t bytes, Traffic traffic);

private:
    ErrorCode run_job() final;
    void on_abort() final;

    ErrorCode run_ring();
    bool serve_descriptor();
    ErrorCode await_status(Address address);

    uint32_t port_bytes_;
    RingRegisters ring_;
    bool is_on_ring_ = false;
};

}  // namespace cryptovp
