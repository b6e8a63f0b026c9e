// The bus's side of models/core/bus/direct_access.h, which has the theory of operation.
#include <algorithm>
#include <exception>
#include <utility>

#include "models/ahb/apb_bridge.h"
#include "models/ahb/bus.h"
#include "models/core/bytes.h"
#include "models/core/kernel/thread.h"

namespace cryptovp::ahb {
namespace {

// So that a master can count its beats in 32 bits.
constexpr Cycle longest_grant_cycles = Cycle{1} << 30U;

Address own_address(const DirectTarget& target, Address address) {
    return target.memory->base() + (address - target.base);
}

bool takes(const DirectTarget& target, Address address, uint64_t bytes, bool is_write) {
    return address - target.base + bytes <= target.memory->size() &&
           !(target.is_read_only && is_write);
}

}  // namespace

DirectAccess* Bus::direct_access_for(unsigned master) {
    return config_.has_direct_access ? &grants_[master].emplace(*this, master) : nullptr;
}

void Bus::recall() {
    if (!config_.has_direct_access) return;
    const Cycle next_step = is_stepping_ ? clock_.now() : clock_.state_cycle();
    for (unsigned master = 0; master < masters_.size(); ++master) {
        grants_[master]->recall_burst(next_step);
    }
    if (next_step != 0) take_offers(next_step - 1, true);
}

Bus::Grants::Grants(Bus& bus, unsigned master)
    : bus_(bus),
      index_(master),
      master_(bus.masters_[master]),
      link_(*master_.link),
      probe_(bus.probe_),
      queue_(bus.clock_.queue()) {}

[[gnu::flatten]] Cycle Bus::Grants::run(const BusCommand& command, void* data, Cycle cycle,
                                        bool is_host, BusOutcome& outcome) {
    if (!bus_.is_free_from(cycle)) return 0;
    if (moment_of(cycle + 1, Slot::bus) >= queue_.earliest()) return 0;
    const Slave& slave = bus_.decode(command.address);
    if (!slave.direct || command.beat_bytes * 8U > bus_.config_.data_bits) return 0;
    const DirectTarget& target = *slave.direct;
    if (target.memory == nullptr) {
        if (!is_host || command.beats != 1) return 0;
        take_layer(command, slave, cycle);
        return run_on_register(data, cycle, outcome);
    }

    const uint64_t bytes = uint64_t{command.is_fixed ? 1 : command.beats} * command.beat_bytes;
    if (!takes(target, command.address, bytes, command.is_write)) return 0;
    // A CPU that has run ahead may come back for this, and is then due sooner.
    target.memory->announce(own_address(target, command.address), bytes, command.is_write);
    const Cycle end = cycle + 1 + Cycle{command.beats} * (1 + target.memory->wait_cycles());
    if (moment_of(end, Slot::cpu) >= queue_.earliest()) return 0;
    take_layer(command, slave, cycle);
    outcome = BusOutcome::of(master_.beat, false, command.beats);
    return run_on_memory(command, static_cast<uint8_t*>(data), cycle);
}

void Bus::Grants::take_layer(const BusCommand& command, const Slave& slave, Cycle cycle) {
    command.describe(master_.beat, command.address);
    master_.slave = &slave;
    master_.requested = master_.granted = cycle;
    master_.blocked_by = no_master;
    bus_.layer_of(index_).owner = index_;
}

// Each burst is granted with no contention in the last cycle of the one before.
Cycle Bus::Grants::run_on_memory(const BusCommand& command, uint8_t* data, Cycle cycle) {
    for (uint32_t left = command.beats; left != 0;) {
        const uint32_t beats = command.beats_in_burst(master_.beat.address, left);
        master_.requested = master_.granted = cycle;
        move_burst(beats, data);
        cycle = burst_.end - 1;
        left -= beats;
        data += burst_.bytes;
        if (!command.is_fixed) master_.beat.address += burst_.bytes;
    }
    return cycle + 1;
}

Cycle Bus::Grants::run_on_register(void* data, Cycle cycle, BusOutcome& outcome) {
    Beat& beat = master_.beat;
    auto* bytes = static_cast<uint8_t*>(data);
    if (beat.is_write) beat.data = load_little_endian(bytes, beat.bytes);
    bus_.clock_.current_thread().wait_for_moment(moment_of(cycle + 1, Slot::bus));
    Reply reply;
    try {
        reply = bus_.serve(master_);
    } catch (...) {
        queue_.fail(std::current_exception());  // As in the bus's own alarm.
    }
    const bool is_error = reply.kind == Reply::error;
    if (!beat.is_write && !is_error) store_little_endian(bytes, beat.bytes, beat.data);
    outcome = BusOutcome::of(beat, is_error, 1);
    bus_.end_data_phase_at(index_, cycle + 1 + reply.wait_cycles);
    if (outcome.is_status && !is_error && !beat.is_write) keep_status_read(1 + reply.wait_cycles);
    return cycle + 2 + reply.wait_cycles;
}

void Bus::Grants::keep_status_read(Cycle data_cycles) {
    host_ = &bus_.clock_.current_thread();
    StatusRead& read = status_read_at(master_.beat.address);
    if (read.beat.address == master_.beat.address && read.beat.bytes == master_.beat.bytes) return;
    read = {master_.beat, {}, master_.slave, master_.slave->link, &bus_.layer_of(index_)};
    if (const auto* bridge = dynamic_cast<const ApbBridge*>(read.link)) {
        read.link = &bridge->peripheral();
        read.bridge_cycles = ApbBridge::wait_cycles;
    }
    describe(master_, master_.granted + 1, read.phase);
    read.phase.end = read.phase.start + data_cycles;
    read.phase.beats = 1;
    read.phase.data = reinterpret_cast<const uint8_t*>(&read.beat.data);
}

[[gnu::flatten]] DirectRead Bus::Grants::read_again(Address address, unsigned bytes, Cycle cycle) {
    StatusRead& read = status_read_at(address);
    DataPhase& phase = read.phase;
    const Cycle start = cycle + 1;
    if (read.beat.address != address || read.beat.bytes != bytes || !bus_.is_free_from(cycle) ||
        moment_of(start + (phase.end - phase.start), Slot::cpu) >= queue_.earliest()) {
        return {};
    }
    host_->wait_for_moment(moment_of(start, Slot::bus));
    const Reply reply = read.link->data_phase(read.beat);
    const unsigned data_cycles = 1 + reply.wait_cycles + read.bridge_cycles;
    const Cycle last_cycle = cycle + data_cycles;
    phase.start = start;
    phase.end = last_cycle + 1;
    phase.is_error = reply.kind == Reply::error;
    phase.bytes = phase.is_error ? 0 : bytes;
    master_.slave = read.slave;
    read.layer->owner = index_;
    read.layer->ready_from = bus_.ready_from_[index_] = bus_.busy_until_ = last_cycle;
    link_.count_data_cycles(data_cycles);
    probe_.data_phase(phase);
    return {static_cast<uint32_t>(read.beat.data), static_cast<uint16_t>(data_cycles),
            phase.is_error};
}

// The burst starts with the master's beat, which has been granted.
void Bus::Grants::move_burst(uint32_t beats, uint8_t* data) {
    const Beat& beat = master_.beat;
    const DirectTarget& target = *master_.slave->direct;
    const Address address = own_address(target, beat.address);
    const uint32_t bytes = beats * beat.bytes;
    if (beat.is_write) {
        target.memory->write(address, data, bytes);
    } else {
        target.memory->read(address, data, bytes);
    }
    describe(master_, master_.granted + 1, burst_);
    burst_.beats = beats;
    burst_.bytes = bytes;
    burst_.data = data;
    burst_.end = burst_.start + Cycle{beats} * (1 + target.memory->wait_cycles());
    bus_.report(master_, burst_);
    bus_.end_data_phase_at(index_, burst_.end - 1);
}

// No other master can tell that the beats come early, since the burst keeps its layer.
[[gnu::flatten]] bool Bus::Grants::run_burst() {
    const Beat& beat = master_.beat;
    const DirectTarget& target = *master_.slave->direct;
    if (target.memory == nullptr || target.has_private_port) return false;
    if (!takes(target, beat.address, uint64_t{max_burst_beats} * beat.bytes, beat.is_write)) {
        return false;
    }
    const DirectBurst burst = link_.take_burst();
    if (burst.beats == 0) return false;
    if (beat.is_write) {
        target.memory->read(own_address(target, beat.address), overwritten_.data(),
                            burst.beats * beat.bytes);
    }
    move_burst(burst.beats, burst.data);
    link_.complete(beat, false, burst_.end - 1);
    return true;
}

void Bus::Grants::recall_burst(Cycle next_step) {
    if (burst_.beats == 0 || next_step < burst_.start || next_step >= burst_.end) return;
    const Cycle beat_cycles = (burst_.end - burst_.start) / burst_.beats;
    const auto served =
        static_cast<uint32_t>((next_step - burst_.start + beat_cycles - 1) / beat_cycles);
    if (served == burst_.beats) return;

    const Cycle start = burst_.start + served * beat_cycles;  // Of the first beat not served.
    undo_beats(served, start);
    bus_.end_data_phase_at(index_, start - 1);
    link_.return_beats(std::exchange(burst_.beats, 0) - served, start - 1);
    if (start != next_step) return;

    // That beat had its address phase in the cycle before.
    Beat beat;
    link_.take_address(beat);
    if (served != 0) {
        master_.beat = beat;
        master_.requested = master_.granted = start - 1;
        master_.blocked_by = no_master;
    }
    bus_.await_answer(index_);
}

void Bus::Grants::undo_beats(uint32_t first_beat, Cycle start) {
    const uint32_t offset = first_beat * master_.beat.bytes;
    DataPhase rest;
    describe(master_, start, rest);
    rest.end = burst_.end;
    rest.address += offset;
    rest.beats = burst_.beats - first_beat;
    rest.bytes = burst_.bytes - offset;
    link_.count_data_cycles(-static_cast<int64_t>(rest.end - rest.start));
    probe_.retract(rest);
    if (!rest.is_write) return;
    const DirectTarget& target = *master_.slave->direct;
    target.memory->write(own_address(target, rest.address), &overwritten_.at(offset), rest.bytes);
}

const DirectTarget* Bus::Grants::memory_at(Address address) const {
    const std::optional<DirectTarget>& target = bus_.decode(address).direct;
    return target && target->memory != nullptr ? &*target : nullptr;
}

BulkTerms Bus::Grants::grant(Cycle cycle) {
    const Cycle due = bus_.clock_.next_due();
    if (!bus_.is_free_from(cycle) || due <= cycle + 2) return {};
    BulkTerms terms = probe_.bulk_terms(cycle + 1);
    terms.until = std::min({terms.until, due, cycle + longest_grant_cycles});
    return terms;
}

void Bus::Grants::account(Address memory_base, const BulkPhases& totals) {
    master_.slave = &bus_.decode(memory_base);
    bus_.layer_of(index_).owner = index_;
    probe_.bulk_phases(master_.id, master_.slave->id, totals);
}

}  // namespace cryptovp::ahb
