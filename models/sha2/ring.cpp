// The model of rtl/sha2/sha2_descriptor.sv. Each wait of one tick is its state register.
#include <algorithm>

#include "models/core/bytes.h"
#include "models/sha2/model.h"

namespace cryptovp::sha2 {

// No key state and no word of the message stay behind.
ErrorCode Sha2::run_descriptor() {
    ErrorCode code = descriptor_.fault();
    input_.clear();
    if (code == ACCEL_ERROR_NONE) code = authenticate();
    wait_ticks(1);
    if (ring_message_) restart_threads();
    drop_job();
    return code;
}

// This and the functions that it calls return in their last tick.
ErrorCode Sha2::authenticate() {
    const uint32_t bytes = descriptor_.bytes + (descriptor_.has_suffix() ? 4 : 0);
    if (descriptor_.is_keyed()) wait_ticks(1);
    if (!begin_message(0, bytes) || !read_message()) return ACCEL_ERROR_BUS;
    await_digest();
    if (!descriptor_.is_keyed()) return deliver_result();

    const auto digest_size = static_cast<uint32_t>(digest_bytes(descriptor_.mode()));
    for (unsigned word = 0; word < digest_size / 4; ++word) {
        input_.push(static_cast<uint32_t>(load_little_endian(word_at(word), 4)));
        wait_ticks(1);
    }
    const auto outer_offset = static_cast<uint32_t>(state_bytes(descriptor_.mode()));
    if (!begin_message(outer_offset, digest_size)) return ACCEL_ERROR_BUS;
    await_digest();
    return deliver_result();
}

bool Sha2::begin_message(uint32_t key_offset, uint32_t bytes) {
    const Mode mode = descriptor_.mode();
    if (!descriptor_.is_keyed()) {
        state_ = initial_state(mode);
    } else if (!load(descriptor_.key_address + key_offset, state_.data(),
                     static_cast<uint32_t>(state_bytes(mode)), Traffic::descriptor)) {
        return false;
    }
    ring_message_ = {mode, bytes, descriptor_.is_keyed() ? 1U : 0U, true};
    message_begun_.notify();
    return true;
}

bool Sha2::read_message() {
    std::array<uint32_t, SHA2_DMA_BURST_WORDS> chunk{};
    const uint32_t message_words = (descriptor_.bytes + 3) / 4;
    for (uint32_t at = 0; at < message_words; at += chunk.size()) {
        const uint32_t words = std::min<uint32_t>(chunk.size(), message_words - at);
        wait_ticks(1);
        input_.wait_for_room(words);
        wait_ticks(1);
        if (!load(descriptor_.data_address + 4 * at, chunk.data(), 4 * words, Traffic::payload)) {
            return false;
        }
        for (uint32_t i = 0; i < words; ++i) input_.push(chunk[i]);
    }
    if (descriptor_.has_suffix()) {
        wait_ticks(1);
        input_.put(descriptor_.suffix);
    }
    return true;
}

// Returns in the tick after the last compression.
void Sha2::await_digest() {
    while (ring_message_) message_hashed_.wait();
}

ErrorCode Sha2::deliver_result() {
    const Address address = descriptor_.result_address;
    const uint32_t bytes = descriptor_.result_bytes();
    if (!descriptor_.checks()) {
        const bool is_stored = store(address, state_.data(), bytes, Traffic::payload);
        return is_stored ? ACCEL_ERROR_NONE : ACCEL_ERROR_BUS;
    }
    State expected{};
    if (!load(address, expected.data(), bytes, Traffic::payload)) return ACCEL_ERROR_BUS;
    const bool is_equal = std::equal(state_.begin(), state_.begin() + bytes, expected.begin());
    return is_equal ? ACCEL_ERROR_NONE : ACCEL_RING_ERROR_MISMATCH;
}

// The feeder's thread, which works while the job's thread is on the bus.
void Sha2::serve_messages() {
    for (;;) {
        while (!ring_message_) message_begun_.wait();
        hash(*ring_message_);
        ring_message_.reset();
        message_hashed_.notify_now();
    }
}

}  // namespace cryptovp::sha2
