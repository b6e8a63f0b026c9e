// One descriptor of the ring, from its fetch to its mark of completion.
#include <algorithm>

#include "models/core/bus/widest_beats.h"
#include "models/ipsec/model.h"

namespace cryptovp::ipsec {
namespace {

constexpr uint32_t chunk_bytes = 4 * IPSEC_CHUNK_WORDS;

}  // namespace

ErrorCode Ipsec::run_descriptor() {
    const Address descriptor = ring_.address();
    if (!fetch(descriptor, &job_, sizeof job_)) return ACCEL_ERROR_BUS;
    ErrorCode fault = job_.fault(cores_);
    if (fault == ACCEL_ERROR_NONE && job_.context_address % 8 != 0) fault = ACCEL_ERROR_ARGUMENT;
    wait_ticks(1);
    if (fault != ACCEL_ERROR_NONE) return fault;

    if (job_.context_address != 0) {
        if (!fetch(job_.context_address, keys_.bytes.data(), job_.context_bytes())) {
            return ACCEL_ERROR_BUS;
        }
        wait_ticks(1);
    }
    core_.start(job_, keys_);
    const ErrorCode code = move_message();
    return code != ACCEL_ERROR_NONE ? code : store_outcome(descriptor);
}

// Reads come first, so that the core never starves; writes catch up in the closing slots.
ErrorCode Ipsec::move_message() {
    const Address stream = job_.data_address - job_.skip_bytes();
    while (!core_.is_done()) {
        const uint32_t to_read = std::min(chunk_bytes, core_.input_left());
        const uint32_t to_write = std::min(chunk_bytes, core_.output_left());
        const bool reads = to_read != 0 && core_.room(now()) >= to_read;
        if (!reads && (to_write == 0 || core_.level(now()) < to_write)) {
            core_.set_watched(true);
            changed_.wait();
            continue;
        }
        core_.set_watched(false);
        const uint32_t bytes = reads ? to_read : to_write;
        const uint32_t offset = reads ? core_.input_offset() : core_.output_offset();
        BusCommand chunk = command_for(stream + offset, bytes, Traffic::payload);
        chunk.is_write = !reads;
        const bool has_failed =
            master().run(chunk, reads ? core_.input() : core_.output()).is_error;
        if (!has_failed && reads) core_.push(bytes);
        if (!has_failed && !reads) core_.pop(bytes);
        wait_ticks(1);
        if (has_failed) return ACCEL_ERROR_BUS;
    }
    wait_ticks(1);
    return ACCEL_ERROR_NONE;
}

ErrorCode Ipsec::store_outcome(Address descriptor) {
    result_ = core_.result();
    if (job_.result_bytes() != 0 &&
        !store(job_.result_address, result_.data(), job_.result_bytes(), Traffic::payload)) {
        return ACCEL_ERROR_BUS;
    }
    auto command = static_cast<uint16_t>(job_.command | IPSEC_COMMAND_DONE_MASK);
    const bool is_stored = store(descriptor, &command, sizeof command, Traffic::descriptor);
    return is_stored ? ACCEL_ERROR_NONE : ACCEL_ERROR_BUS;
}

BusCommand Ipsec::command_for(Address address, uint32_t bytes, Traffic traffic) const {
    BusCommand command = widest_beats(address, bytes, bus_bytes_, traffic);
    command.burst_beats = static_cast<uint8_t>(burst_beats());
    return command;
}

bool Ipsec::fetch(Address address, void* data, uint32_t bytes) {
    const BusOutcome outcome = master().run(command_for(address, bytes, Traffic::descriptor), data);
    wait_ticks(1);
    return !outcome.is_error;
}

bool Ipsec::store(Address address, void* data, uint32_t bytes, Traffic traffic) {
    BusCommand command = command_for(address, bytes, traffic);
    command.is_write = true;
    const BusOutcome outcome = master().run(command, data);
    wait_ticks(1);
    return !outcome.is_error;
}

}  // namespace cryptovp::ipsec
