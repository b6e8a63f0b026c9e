#include "models/core/master_port.h"

#include <algorithm>
#include <stdexcept>

#include "models/core/bytes.h"

namespace cryptovp {

BusOutcome MasterPort::run(const BusCommand& command, void* data) {
    return run_from(clock_.now() + 1, command, data);
}

BusOutcome MasterPort::run_now(const BusCommand& command, void* data) {
    return run_from(clock_.now(), command, data);
}

bool MasterPort::read(Address address, void* data, uint32_t bytes, Traffic traffic) {
    return !run({address, bytes / 4, 4, false, false, max_burst_beats, traffic}, data).is_error;
}

bool MasterPort::write(Address address, const void* data, uint32_t bytes, Traffic traffic) {
    const BusCommand command{address, bytes / 4, 4, true, false, max_burst_beats, traffic};
    return !run(command, const_cast<void*>(data)).is_error;
}

BusOutcome MasterPort::run_from(Cycle cycle, const BusCommand& command, void* data) {
    if (is_busy() || command.beats == 0) {
        throw std::logic_error("a master port takes one command at a time, of at least one beat");
    }
    command_ = command;
    command_.address &= ~Address{command.beat_bytes - 1U};
    command_.burst_beats = std::clamp<uint8_t>(command.burst_beats, 1, max_burst_beats);
    outcome_ = {};
    data_ = static_cast<uint8_t*>(data);
    beats_taken_ = 0;
    beats_left_in_burst_ = 0;
    Stage& stage = clock_.current_stage();
    waiter_ = &stage;
    offer(cycle);
    stage.sleep();
    waiter_ = nullptr;
    return outcome_;
}

void MasterPort::abort() {
    withdraw();
    waiter_ = nullptr;
    has_live_beat_ = false;
}

uint32_t MasterPort::next_burst_beats() const {
    const uint32_t beats_left = command_.beats - beats_taken_;
    if (command_.is_fixed || beats_left == 1) return 1;
    const uint32_t bytes_to_boundary =
        burst_boundary_bytes - command_.address % burst_boundary_bytes;
    return std::min(
        {beats_left, uint32_t{command_.burst_beats}, bytes_to_boundary / command_.beat_bytes});
}

void MasterPort::advance(uint32_t beats) {
    beats_taken_ += beats;
    beats_left_in_burst_ -= beats;
    if (!command_.is_fixed) command_.address += beats * command_.beat_bytes;
    if (beats_taken_ == command_.beats) withdraw();
}

bool MasterPort::take_address(Beat& beat) {
    beat.is_sequential = beats_left_in_burst_ != 0;
    if (!beat.is_sequential) beats_left_in_burst_ = next_burst_beats();
    beat.hburst = beat.is_sequential || beats_left_in_burst_ > 1 ? hburst_incr : hburst_single;
    beat.address = command_.address;
    beat.bytes = command_.beat_bytes;
    beat.is_write = command_.is_write;
    beat.traffic = command_.traffic;
    if (beat.is_write) write_data_ = load_little_endian(beat_data(beats_taken_), beat.bytes);
    has_live_beat_ = true;
    is_merged_ = false;
    advance(1);
    return true;
}

MergedBurst MasterPort::take_burst() {
    if (!has_live_beat_) return {};
    const MergedBurst burst{beats_left_in_burst_ + 1, beat_data(beats_taken_ - 1)};
    advance(beats_left_in_burst_);
    is_merged_ = true;
    return burst;
}

void MasterPort::complete(const Beat& beat, bool is_error, Cycle last_cycle) {
    if (!has_live_beat_) return;
    has_live_beat_ = false;
    if (!is_error && !beat.is_write && !is_merged_) {
        store_little_endian(beat_data(beats_taken_ - 1), beat.bytes, beat.data);
    }
    if (!is_error && beats_taken_ < command_.beats) return;
    outcome_ = {is_error, beat.traffic == Traffic::status, beats_taken_ - (is_error ? 1 : 0)};
    withdraw();
    waiter_->wake_at(waiter_->first_tick_of(last_cycle + 1));
}

}  // namespace cryptovp
