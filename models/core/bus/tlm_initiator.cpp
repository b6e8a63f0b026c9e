#include "models/core/bus/tlm_initiator.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "models/core/bus/ahb_extension.h"
#include "models/core/errors.h"

namespace cryptovp {
namespace {

constexpr int target_stack_bytes = 1 << 20;

}  // namespace

// The target is called from a SystemC thread of its own, so that the rest of the bus goes on while
// it waits.
TlmInitiator::TlmInitiator(std::string name, Clock& clock, Port& port, Address base)
    : name_(std::move(name)), clock_(clock), port_(port), base_(base) {
    payload_.set_extension(new AhbExtension);  // The payload frees it.
    sc_core::sc_spawn_options options;
    options.set_stack_size(target_stack_bytes);
    sc_core::sc_spawn([this] { call_target(); }, systemc_name("b_transport").c_str(), &options);
}

void TlmInitiator::prepare(tlm::tlm_generic_payload& payload, Address address, uint8_t* data,
                           uint32_t bytes, bool is_write) const {
    payload.set_command(is_write ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
    payload.set_address(address - base_);
    payload.set_data_ptr(data);
    payload.set_data_length(bytes);
    payload.set_streaming_width(bytes);
    payload.set_dmi_allowed(false);
    payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
}

Reply TlmInitiator::data_phase(Beat& beat) {
    if (!std::exchange(has_beat_, true)) {
        data_ = beat.is_write ? beat.data : 0;
        prepare(payload_, beat.address, reinterpret_cast<uint8_t*>(&data_), beat.bytes,
                beat.is_write);
        AhbExtension& extension = *payload_.get_extension<AhbExtension>();
        extension.is_sequential = beat.is_sequential;
        extension.hburst = beat.hburst;
        extension.hprot = beat.hprot;
        extension.is_locked = beat.is_locked;
        extension.traffic = beat.traffic;
        clock_.queue().call_out([this] { beat_arrived_.notify(); });
    }
    return last_cycle_ ? reply_to(beat) : Reply{Reply::pending};
}

void TlmInitiator::call_target() {
    for (;;) {
        sc_core::wait(beat_arrived_);
        sc_core::sc_time delay;
        port_->b_transport(payload_, delay);
        const uint64_t end = (sc_core::sc_time_stamp() + delay).value();
        const Cycle bus_cycle = clock_.queue().kernel().cycle_at(end);
        last_cycle_ = (bus_cycle + clock_.divider() - 1) / clock_.divider();
    }
}

Reply TlmInitiator::reply_to(Beat& beat) {
    has_beat_ = false;
    const Cycle last_cycle =
        std::max(std::exchange(last_cycle_, std::nullopt).value_or(0), clock_.now());
    if (payload_.get_response_status() == tlm::TLM_INCOMPLETE_RESPONSE) {
        throw SystemStuck(fmt::format(
            "{} left the response status of a {} at offset 0x{:x} unset; in b_transport, call "
            "set_response_status() with tlm::TLM_OK_RESPONSE or an error",
            name_, beat.is_write ? "write" : "read", beat.address - base_));
    }
    if (!beat.is_write) beat.data = data_;
    beat.traffic = payload_.get_extension<AhbExtension>()->traffic;
    const auto wait_cycles =
        static_cast<uint32_t>(std::min<Cycle>(last_cycle - clock_.now(), UINT32_MAX - 1));
    if (payload_.is_response_ok()) return {Reply::okay, wait_cycles};
    return {Reply::error, wait_cycles + 1};
}

// It has a payload of its own, since a beat may be waiting in the target.
bool TlmInitiator::debug_access(Address address, uint8_t* data, uint32_t bytes, bool is_write) {
    tlm::tlm_generic_payload payload;
    payload.set_extension(new AhbExtension);
    prepare(payload, address, data, bytes, is_write);
    unsigned bytes_done = 0;
    clock_.queue().call_out([&] { bytes_done = port_->transport_dbg(payload); });
    return bytes_done == bytes;
}

}  // namespace cryptovp
