#include "models/core/bus/master_port.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "models/core/bus/direct_access.h"
#include "models/core/bytes.h"

namespace cryptovp {
namespace {

// What `beat` finds on its byte lanes, when the `bytes` low bytes of `data` fill every lane.
uint64_t from_lanes(uint64_t data, unsigned bytes, const Beat& beat) {
    if (bytes == 0) return 0;
    for (; bytes < sizeof data; bytes *= 2) data |= data << (8 * bytes);
    return low_bytes(data >> (8 * (beat.address % sizeof data)), beat.bytes);
}

}  // namespace

// These two are flat, since the host mispredicts every return that follows a switch of coroutines.
[[gnu::flatten]] BusOutcome MasterPort::run(const BusCommand& command, void* data) {
    return run_from(clock_.now() + 1, command, data, false);
}

[[gnu::flatten]] BusOutcome MasterPort::run_now(const BusCommand& command, void* data) {
    return run_from(clock_.now(), command, data, true);
}

bool MasterPort::read(Address address, void* data, uint32_t bytes, Traffic traffic) {
    return !run({address, bytes / 4, 4, false, false, max_burst_beats, traffic}, data).is_error;
}

bool MasterPort::write(Address address, const void* data, uint32_t bytes, Traffic traffic) {
    const BusCommand command{address, bytes / 4, 4, true, false, max_burst_beats, traffic};
    return !run(command, const_cast<void*>(data)).is_error;
}

BusOutcome MasterPort::run_from(Cycle cycle, const BusCommand& command, void* data, bool is_host) {
    if (is_busy() || command.beats == 0) {
        throw std::logic_error("a master port takes one command at a time, of at least one beat");
    }
    // Field by field: the caller has just written them so, and a wider read would have to wait.
    command_.address = command.address & ~Address{command.beat_bytes - 1U};
    command_.beats = command.beats;
    command_.beat_bytes = command.beat_bytes;
    command_.is_write = command.is_write;
    command_.is_fixed = command.is_fixed;
    command_.burst_beats = std::clamp<uint8_t>(command.burst_beats, 1, max_burst_beats);
    command_.traffic = command.traffic;
    command_.hprot = command.hprot;
    command_.lock = command.lock;
    command_.is_poll = command.is_poll;
    is_locking_ = command.lock != Lock::none;
    if (!run_directly(cycle, is_host, data)) run_on_bus(cycle, data);
    return outcome_;
}

bool MasterPort::run_directly(Cycle cycle, bool is_host, void* data) {
    if (direct_access() == nullptr || is_locking_ || beat_end_ > cycle) return false;
    const Cycle end = direct_access()->run(command_, data, cycle, is_host, outcome_);
    if (end == 0) return false;
    data_ = static_cast<uint8_t*>(data);
    latch_write_data(command_.beats - 1);
    beat_end_ = end;
    Thread& thread = clock_.current_thread();
    thread.wait_until(thread.first_tick_of(end));
    return true;
}

void MasterPort::run_on_bus(Cycle cycle, void* data) {
    outcome_ = {};
    const size_t bytes = size_t{command_.beats} * command_.beat_bytes;
    if (received_.size() < bytes && !command_.is_write) received_.resize(bytes);
    data_ = command_.is_write ? static_cast<uint8_t*>(data) : received_.data();
    destination_ = data;
    beats_taken_ = 0;
    beats_left_in_burst_ = 0;
    Thread& thread = clock_.current_thread();
    waiter_ = &thread;
    offer_first_address(cycle);
    thread.sleep();
    waiter_ = nullptr;
    deliver(outcome_.beats_done);
}

// The RTL puts out a new address only at the end of a cycle with HREADY high.
void MasterPort::offer_first_address(Cycle cycle) {
    const bool must_wait = orphan_ || beat_end_ == never;
    first_address_from_ = must_wait ? never : std::max(cycle, beat_end_);
    if (!must_wait) offer(first_address_from_, Offer::steady);
}

void MasterPort::deliver(uint32_t beats) {
    if (command_.is_write) return;
    copy_bytes(destination_, data_, size_t{beats} * command_.beat_bytes);
}

void MasterPort::recall() const {
    if (direct_access() != nullptr) direct_access()->recall();
}

void MasterPort::abort() {
    is_locking_ = false;
    if (!is_busy()) return;
    recall();
    const Cycle now = clock_.now();
    // The first of an error response's two cycles cancels the next address.
    const bool is_cancelled = outcome_.is_error && now + 2 >= beat_end_;
    const bool has_address_out =
        first_address_from_ <= now && beats_taken_ < command_.beats && !is_cancelled;
    if (has_address_out) {
        describe_next(orphan_.emplace());
        if (command_.is_write) {
            orphan_->data = load_little_endian(beat_data(beats_taken_), command_.beat_bytes);
        }
        aborted_in_ = now;
        orphan_follows_live_beat_ = has_live_beat_;
        offer(now);
    }
    if (!orphan_) withdraw();
    drop_command();
}

void MasterPort::reset() {
    is_locking_ = false;
    recall();
    if (is_busy()) drop_command();
    orphan_.reset();
    withdraw();
    write_bytes_ = 0;
}

void MasterPort::drop_command() {
    const bool is_last_beat_lost = outcome_.is_error || beat_end_ > clock_.now();
    if (beats_taken_ != 0) deliver(beats_taken_ - (is_last_beat_lost ? 1 : 0));
    waiter_ = nullptr;
    has_live_beat_ = false;
}

// After the cycle of the abort the RTL takes no more write data, so HWDATA keeps what it had.
void MasterPort::take_orphan(Beat& beat) {
    beat = *std::exchange(orphan_, std::nullopt);
    const Cycle now = clock_.now();
    if (beat.is_write && now == aborted_in_) {
        write_data_ = beat.data;
        write_bytes_ = beat.bytes;
    } else if (beat.is_write) {
        write_data_ = from_lanes(write_data_, write_bytes_, beat);
        write_bytes_ = beat.bytes;
    }
    withdraw();
    if (!is_busy()) return;
    first_address_from_ = now + 1;
    offer(first_address_from_);
}

// The port still heeds an error response that begins in the cycle of the abort.
void MasterPort::complete_dropped_beat(bool is_error) {
    if (orphan_ && is_error && orphan_follows_live_beat_ && beat_end_ == aborted_in_ + 2) {
        orphan_.reset();
        withdraw();
    }
    if (is_busy() && first_address_from_ == never) offer_first_address(0);
}

void MasterPort::advance(uint32_t beats) {
    beats_taken_ += beats;
    beats_left_in_burst_ -= beats;
    if (!command_.is_fixed) command_.address += beats * command_.beat_bytes;
    if (beats_taken_ == command_.beats) withdraw();
}

void MasterPort::describe_next(Beat& beat) {
    command_.describe(beat, command_.address);
    beat.is_sequential = beats_left_in_burst_ != 0;
    if (!beat.is_sequential) {
        beats_left_in_burst_ =
            command_.beats_in_burst(command_.address, command_.beats - beats_taken_);
    }
    beat.hburst = beat.is_sequential || beats_left_in_burst_ > 1 ? hburst_incr : hburst_single;
    beat.is_locked = is_locking_;
}

void MasterPort::latch_write_data(uint32_t beat) {
    if (!command_.is_write) return;
    write_data_ = load_little_endian(beat_data(beat), command_.beat_bytes);
    write_bytes_ = command_.beat_bytes;
}

bool MasterPort::take_address(Beat& beat) {
    beat_end_ = never;
    if (orphan_) {
        take_orphan(beat);
        return true;
    }
    describe_next(beat);
    latch_write_data(beats_taken_);
    has_live_beat_ = true;
    has_given_burst_ = false;
    advance(1);
    return true;
}

DirectBurst MasterPort::take_burst() {
    if (!has_live_beat_ || is_locking_) return {};
    const DirectBurst burst{beats_left_in_burst_ + 1, beat_data(beats_taken_ - 1)};
    advance(beats_left_in_burst_);
    latch_write_data(beats_taken_ - 1);
    has_given_burst_ = true;
    return burst;
}

// If the burst was the command's last, its thread is already set to wake at the right time.
void MasterPort::return_beats(uint32_t beats, Cycle last_cycle) {
    beats_taken_ -= beats;
    beats_left_in_burst_ = beats;
    if (!command_.is_fixed) command_.address -= beats * command_.beat_bytes;
    if (beats_taken_ != 0) latch_write_data(beats_taken_ - 1);
    beat_end_ = last_cycle + 1;
    offer(last_cycle, Offer::steady);
}

void MasterPort::complete(const Beat& beat, bool is_error, Cycle last_cycle) {
    beat_end_ = last_cycle + 1;
    if (!has_live_beat_) return complete_dropped_beat(is_error);
    has_live_beat_ = false;
    if (!is_error && !beat.is_write && !has_given_burst_) {
        store_little_endian(beat_data(beats_taken_ - 1), beat.bytes, beat.data);
    }
    if (!is_error && beats_taken_ < command_.beats) return;
    outcome_ = BusOutcome::of(beat, is_error, beats_taken_);
    is_locking_ = is_locking_ && !is_error && command_.lock == Lock::more_follows;
    withdraw();
    waiter_->wake_at(waiter_->first_tick_of(last_cycle + 1));
}

}  // namespace cryptovp
