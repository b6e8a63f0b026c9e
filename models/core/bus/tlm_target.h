// Takes third-party TLM-2.0 transactions to the bus, as the commands of a master.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <systemc>
#include <tlm>

#include "models/core/bus/master_port.h"

namespace cryptovp {

// Any length, alignment, streaming width and byte enables are taken. A transaction becomes the
// widest beats that its addresses allow, and bytes that are not enabled are not touched.
class TlmTarget {
public:
    TlmTarget(const std::string& name, Clock& clock);

    MasterLink& link() { return master_; }
    void set_beat_bytes(uint8_t bytes) { beat_bytes_ = bytes; }

    // Waits for as long as the bus takes. Callers are served in the order in which they came. Once
    // the domain has ended, it acts as transport_dbg and takes the time of one beat.
    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
    unsigned transport_dbg(tlm::tlm_generic_payload& payload);

private:
    struct Request;

    bool perform_timed(tlm::tlm_generic_payload& payload);
    void serve();
    bool move(Address address, uint8_t* data, uint32_t bytes, bool is_write);
    tlm::tlm_response_status perform_untimed(tlm::tlm_generic_payload& payload);

    Clock& clock_;
    uint8_t beat_bytes_ = 4;
    MasterPort master_;
    Event request_arrived_;
    Thread thread_;
    std::deque<std::shared_ptr<Request>> requests_;
    sc_core::sc_event request_done_;
};

}  // namespace cryptovp
