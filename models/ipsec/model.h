// The model of rtl/ipsec/ipsec_top.sv. ipsec.cpp has its registers, and ring.cpp its bus master.
#pragma once

#include "models/core/device/accelerator.h"
#include "models/core/device/ring_registers.h"
#include "models/ipsec/core.h"

namespace cryptovp::ipsec {

// Each wait of one tick is a state register of rtl/ipsec/ipsec_control.sv.
class Ipsec : public Accelerator {
public:
    explicit Ipsec(const BlockContext& context);

private:
    void connect_job_registers();
    void connect_stream_registers();
    void store_words(uint32_t offset, uint8_t* bytes);

    ErrorCode run_job() override;
    void on_start() override;
    void on_abort() override;
    void on_wipe() override;

    ErrorCode run_register_job();
    ErrorCode run_descriptor();
    ErrorCode move_message();
    ErrorCode store_outcome(Address descriptor);
    void end_job(ErrorCode code);

    BusCommand command_for(Address address, uint32_t bytes, Traffic traffic) const;
    bool fetch(Address address, void* data, uint32_t bytes);
    bool store(Address address, void* data, uint32_t bytes, Traffic traffic);

    uint32_t room(Tick tick) const { return is_on_ring_ ? 0 : core_.room(tick); }
    uint32_t level(Tick tick) const { return is_on_ring_ ? 0 : core_.level(tick); }
    uint32_t burst_beats() const { return burst_.value() + 1; }
    void push_word(uint32_t word);
    uint32_t pop_word();
    void update_requests(Tick tick);

    Cores cores_;
    uint32_t bus_bytes_;
    Register& burst_ = job_reg(IPSEC_BURST);
    RingRegisters ring_{job_reg(IPSEC_RING_BASE), job_reg(IPSEC_RING_SIZE),
                        reg(IPSEC_RING_SUBMITTED), reg(IPSEC_RING_COMPLETED),
                        IPSEC_DESCRIPTOR_BYTES};
    bool is_ringing_ = false;  // The start under way comes from the doorbell.
    bool is_on_ring_ = false;
    Job job_;
    Context keys_;
    Transform::Result result_{};
    Event changed_;
    Core core_;
};

}  // namespace cryptovp::ipsec
