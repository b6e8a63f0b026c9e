#include "models/core/tlm_link.h"

#include <tlm_utils/passthrough_target_socket.h>

#include "models/core/tlm_initiator.h"

namespace cryptovp {
namespace {

// Turns payloads into calls of a Target. It grants no DMI.
class TlmTarget : public sc_core::sc_module {
public:
    tlm_utils::passthrough_target_socket<TlmTarget> socket{"socket"};

    TlmTarget(const sc_core::sc_module_name& name, const Clock& clock, Target& target)
        : sc_module(name), target_(target), period_(clock.kernel().period_picoseconds()) {
        socket.register_b_transport(this, &TlmTarget::b_transport);
        socket.register_transport_dbg(this, &TlmTarget::transport_dbg);
    }

private:
    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
        AhbExtension& extension = *payload.get_extension<AhbExtension>();
        Beat beat;
        beat.address = static_cast<Address>(payload.get_address());
        beat.bytes = static_cast<uint8_t>(payload.get_data_length());
        beat.is_write = payload.is_write();
        beat.is_sequential = extension.is_sequential;
        beat.hburst = extension.hburst;
        beat.traffic = extension.traffic;
        if (beat.is_write) beat.data = load_little_endian(payload.get_data_ptr(), beat.bytes);

        const Reply reply = target_.access(beat);

        const bool is_error = reply.kind == Reply::error;
        if (!beat.is_write) store_little_endian(payload.get_data_ptr(), beat.bytes, beat.data);
        extension.traffic = beat.traffic;
        // The second cycle of an error response is the protocol's, so the initiator adds it.
        const uint32_t wait_cycles = reply.wait_cycles - (is_error ? 1 : 0);
        if (wait_cycles != 0) delay += sc_core::sc_time::from_value(wait_cycles * period_);
        payload.set_response_status(is_error ? tlm::TLM_ADDRESS_ERROR_RESPONSE
                                             : tlm::TLM_OK_RESPONSE);
    }

    unsigned transport_dbg(tlm::tlm_generic_payload& payload) {
        const unsigned bytes = payload.get_data_length();
        const auto offset = static_cast<uint32_t>(payload.get_address());
        const bool is_done =
            target_.debug_access(offset, payload.get_data_ptr(), bytes, payload.is_write());
        return is_done ? bytes : 0;
    }

    Target& target_;
    uint64_t period_;
};

class TlmLink : public SlaveLink {
public:
    TlmLink(const std::string& name, Clock& clock, Address base, Target& target, Ram* memory)
        : initiator_(systemc_name("bus_to_" + name).c_str(), clock, base),
          target_(systemc_name(name).c_str(), clock, target),
          model_(target),
          base_(base),
          memory_(memory) {
        initiator_.socket.bind(target_.socket);
    }

    Reply data_phase(Beat& beat) override { return initiator_.transport(beat); }
    bool debug_access(Address address, uint8_t* data, uint32_t bytes, bool is_write) override {
        return initiator_.debug(address, data, bytes, is_write);
    }
    Ram* mergeable_memory() override { return memory_; }
    RegisterReader register_reader(Address address) override {
        return model_.register_reader(address - base_);
    }

private:
    TlmInitiator initiator_;
    TlmTarget target_;
    Target& model_;
    Address base_;
    Ram* memory_;
};

}  // namespace

std::unique_ptr<SlaveLink> connect_over_tlm(const std::string& name, Clock& clock, Address base,
                                            Target& target, Ram* mergeable_memory) {
    return std::make_unique<TlmLink>(name, clock, base, target, mergeable_memory);
}

}  // namespace cryptovp
