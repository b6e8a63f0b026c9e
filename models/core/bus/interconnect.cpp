#include "models/core/bus/interconnect.h"

#include <fmt/format.h>

#include <algorithm>

#include "models/core/errors.h"

namespace cryptovp {

std::vector<SettingSpec> BusConfig::specs() {
    return {
        SettingSpec::real("bus.clock_mhz", 100, 1e-9, 1e9, "The bus clock in MHz"),
        SettingSpec::choice("bus.data_bits", {"32", "64"}, "The width of the data bus"),
        SettingSpec::choice("bus.topology", {"shared", "matrix"},
                            "One layer for all slaves, or a layer for each"),
        SettingSpec::choice("bus.arbitration", {"round-robin", "fixed"},
                            "Masters take turns, or the CPU and then the blocks in order win"),
        SettingSpec::flag("bus.direct_access", true,
                          "Skip arbitration where its outcome is known; only speed depends on it"),
    };
}

BusConfig BusConfig::from(const Settings& settings) {
    BusConfig config;
    config.data_bits = static_cast<unsigned>(settings.integer("bus.data_bits"));
    config.is_matrix = settings.text("bus.topology") == "matrix";
    config.is_fixed_priority = settings.text("bus.arbitration") == "fixed";
    config.has_direct_access = settings.flag("bus.direct_access");
    return config;
}

Interconnect::Interconnect(Clock& clock, Probe& probe, const BusConfig& config)
    : clock_(clock), probe_(probe), config_(config) {
    masters_.reserve(max_masters);
    recent_slaves_.fill(&unmapped_);
    unmapped_.link = &unmapped_link_;
    unmapped_.id = probe_.add_slave("unmapped");
}

void Interconnect::add_master(const std::string& name, MasterLink& link) {
    const auto index = static_cast<unsigned>(masters_.size());
    if (index == max_masters) {
        throw UsageError(fmt::format("{}: the bus takes at most {} masters; disable another block",
                                     name, max_masters));
    }
    Master& master = masters_.emplace_back();
    master.link = &link;
    master.id = probe_.add_master(name);
    master.slave = &unmapped_;
    link.connect({[this, index] { on_offer(index); }, direct_access_for(index),
                  [this](auto... access) { return debug_access(access...); }});
}

void Interconnect::add_slave(const std::string& name, Address base, uint32_t size, SlaveLink& link,
                             const std::string& group) {
    const uint64_t end = uint64_t{base} + size;
    unsigned port = slave_ports;
    for (const Slave& other : slaves_) {
        const uint64_t other_end = uint64_t{other.base} + other.size;
        if (base < other_end && other.base < end) {
            throw UsageError(fmt::format(
                "{} (0x{:08x} to 0x{:08x}) overlaps {} (0x{:08x} to 0x{:08x}); move one of them",
                name, base, end - 1, other.name, other.base, other_end - 1));
        }
        if (!group.empty() && other.group == group) port = other.port;
    }
    if (port == slave_ports) port = ports_used_ < default_port ? ports_used_++ : default_port;
    slaves_.push_back({name, group, base, size, &link,
                       config_.has_direct_access ? link.direct_target() : std::nullopt,
                       probe_.add_slave(name), port});
}

const Interconnect::Slave& Interconnect::search(Address address) const {
    for (const Slave& slave : slaves_) {
        if (slave.holds(address)) return slave;
    }
    return unmapped_;
}

bool Interconnect::debug_access(Address address, uint8_t* data, uint32_t bytes, bool is_write) {
    const Slave& slave = decode(address);
    if (uint64_t{address} - slave.base + bytes > slave.size) return false;
    recall();
    return slave.link->debug_access(address, data, bytes, is_write);
}

void Interconnect::show_address(Master& master) {
    SlaveLink* slave = master.slave->link;
    slave->address_phase(master.beat);
    if (!master.beat.is_locked) return;
    std::vector<SlaveLink*>& locked = master.locked_slaves;
    if (std::find(locked.begin(), locked.end(), slave) == locked.end()) locked.push_back(slave);
}

void Interconnect::end_lock(Master& master) {
    for (SlaveLink* slave : master.locked_slaves) slave->end_lock();
    master.locked_slaves.clear();
}

Reply Interconnect::serve(Master& master) {
    const Cycle now = clock_.now();
    const Reply reply = master.slave->link->data_phase(master.beat);
    DataPhase phase;
    describe(master, now, phase);
    phase.end = now + 1 + reply.wait_cycles;
    phase.is_error = reply.kind == Reply::error;
    if (reply.kind != Reply::pending) {
        phase.beats = 1;
        phase.bytes = phase.is_error ? 0 : master.beat.bytes;
        phase.data = reinterpret_cast<const uint8_t*>(&master.beat.data);
    } else if (now - master.granted > patience_cycles) {
        throw SystemStuck(fmt::format(
            "the bus is hung: {} has held HREADY low since cycle {}, in a {} of 0x{:08x}",
            master.slave->name, master.granted + 1, phase.is_write ? "write" : "read",
            phase.address));
    }
    report(master, phase);
    return reply;
}

}  // namespace cryptovp
