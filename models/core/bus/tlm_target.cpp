#include "models/core/bus/tlm_target.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace cryptovp {
namespace {

using Payload = tlm::tlm_generic_payload;

constexpr uint64_t single_beat_cycles = 3;

BusCommand next_command(Address address, uint32_t bytes, uint8_t widest_bytes) {
    if (address % 4 != 0 || bytes < 4) return {address, std::min(bytes, 4 - address % 4), 1};
    if (address % widest_bytes != 0 || bytes < widest_bytes) return {address, 1, 4};
    return {address, bytes / widest_bytes, widest_bytes};
}

bool is_enabled(const Payload& payload, uint32_t index) {
    const unsigned char* enables = payload.get_byte_enable_ptr();
    return enables == nullptr ||
           enables[index % payload.get_byte_enable_length()] == TLM_BYTE_ENABLED;
}

// Calls `move` for each run of enabled bytes at rising addresses, until it gives false.
template <typename Move>
tlm::tlm_response_status for_each_run(Payload& payload, const Move& move) {
    const uint32_t length = payload.get_data_length();
    const uint32_t given_width = payload.get_streaming_width();
    const uint32_t width = given_width == 0 ? length : std::min(given_width, length);
    if (payload.get_address() > (uint64_t{1} << 32U) - width) {
        return tlm::TLM_ADDRESS_ERROR_RESPONSE;
    }
    for (uint32_t first = 0, end = 0; first < length; first = end) {
        end = first + 1;
        if (!is_enabled(payload, first)) continue;
        while (end < length && end % width != 0 && is_enabled(payload, end)) ++end;
        const auto address = static_cast<Address>(payload.get_address() + first % width);
        if (!move(address, payload.get_data_ptr() + first, end - first, payload.is_write())) {
            return tlm::TLM_ADDRESS_ERROR_RESPONSE;
        }
    }
    return tlm::TLM_OK_RESPONSE;
}

}  // namespace

// A copy of a transaction, since its caller may be reset or killed while the bus works on it.
struct TlmTarget::Request {
    explicit Request(const Payload& original)
        : data(original.get_data_ptr(), original.get_data_ptr() + original.get_data_length()) {
        payload.set_command(original.get_command());
        payload.set_address(original.get_address());
        payload.set_data_ptr(data.data());
        payload.set_data_length(original.get_data_length());
        payload.set_streaming_width(original.get_streaming_width());
        if (const uint8_t* given = original.get_byte_enable_ptr()) {
            enables.assign(given, given + original.get_byte_enable_length());
            payload.set_byte_enable_ptr(enables.data());
            payload.set_byte_enable_length(original.get_byte_enable_length());
        }
    }

    std::vector<uint8_t> data;
    std::vector<uint8_t> enables;
    Payload payload;
    bool is_done = false;
};

TlmTarget::TlmTarget(const std::string& name, Clock& clock)
    : clock_(clock),
      master_(clock),
      request_arrived_(clock),
      thread_(clock, name, [this] { serve(); }) {}

void TlmTarget::b_transport(Payload& payload, sc_core::sc_time& delay) {
    if (!payload.is_read() && !payload.is_write()) {
        return payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }
    if (payload.get_byte_enable_ptr() != nullptr && payload.get_byte_enable_length() == 0) {
        return payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
    }
    if (delay != sc_core::SC_ZERO_TIME) sc_core::wait(std::exchange(delay, sc_core::SC_ZERO_TIME));
    if (perform_timed(payload)) return;
    // Without a wait, a master that polls would stop SystemC's time.
    const uint64_t period = clock_.queue().kernel().period();
    sc_core::wait(sc_core::sc_time::from_value(single_beat_cycles * period));
    payload.set_response_status(perform_untimed(payload));
}

// False if the domain has ended before the answer.
bool TlmTarget::perform_timed(Payload& payload) {
    const Kernel& kernel = clock_.queue().kernel();
    if (kernel.has_ended()) return false;
    const auto request = std::make_shared<Request>(payload);
    clock_.queue().enter();
    requests_.push_back(request);
    request_arrived_.notify_now();
    while (!request->is_done) {
        if (kernel.has_ended()) return false;
        sc_core::wait(request_done_ | kernel.end_event());
    }
    if (payload.is_read())
        std::copy(request->data.begin(), request->data.end(), payload.get_data_ptr());
    payload.set_response_status(request->payload.get_response_status());
    return true;
}

void TlmTarget::serve() {
    for (;;) {
        while (requests_.empty()) request_arrived_.wait();
        Request& request = *requests_.front();
        request.payload.set_response_status(
            for_each_run(request.payload, [this](auto... run) { return move(run...); }));
        clock_.queue().call_out([&] {
            request.is_done = true;
            request_done_.notify();
        });
        requests_.pop_front();
    }
}

bool TlmTarget::move(Address address, uint8_t* data, uint32_t bytes, bool is_write) {
    const bool is_halfword = bytes == 2 && address % 2 == 0;
    for (uint32_t done = 0; done < bytes;) {
        BusCommand command = is_halfword ? BusCommand{address, 1, 2}
                                         : next_command(address + done, bytes - done, beat_bytes_);
        command.is_write = is_write;
        if (master_.run(command, data + done).is_error) return false;
        done += command.beats * command.beat_bytes;
    }
    return true;
}

tlm::tlm_response_status TlmTarget::perform_untimed(Payload& payload) {
    return for_each_run(payload, [this](auto... run) { return master_.debug_access(run...); });
}

// IEEE 1666, 11.4.4: a debug transaction has no byte enables and no streaming.
unsigned TlmTarget::transport_dbg(Payload& payload) {
    const uint32_t bytes = payload.get_data_length();
    if (!payload.is_read() && !payload.is_write()) return 0;
    if (payload.get_address() > (uint64_t{1} << 32U) - bytes) return 0;
    if (sc_core::sc_is_running() && !clock_.queue().kernel().has_ended()) clock_.queue().enter();
    const auto address = static_cast<Address>(payload.get_address());
    return master_.debug_access(address, payload.get_data_ptr(), bytes, payload.is_write()) ? bytes
                                                                                            : 0;
}

}  // namespace cryptovp
