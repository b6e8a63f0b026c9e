// What the bus model and the RTL bus share: settings, the address map, and serving a beat.
#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "models/core/bus/ahb.h"
#include "models/core/kernel/clock.h"
#include "models/core/settings.h"

namespace cryptovp {

struct BusConfig {
    unsigned data_bits = 32;
    bool is_matrix = false;
    bool is_fixed_priority = false;
    bool has_direct_access = true;  // Only speed depends on it.

    // bus.clock_mhz, bus.data_bits, bus.topology, bus.arbitration and bus.direct_access.
    static std::vector<SettingSpec> specs();
    static BusConfig from(const Settings& settings);
};

class Interconnect {
public:
    // The sizes of rtl/bus. The last slave port takes every address that no other does.
    static constexpr unsigned max_masters = 16;
    static constexpr unsigned slave_ports = 16;
    static constexpr unsigned default_port = slave_ports - 1;
    // A data phase longer than this is taken for a hung bus.
    static constexpr Cycle patience_cycles = 1'000'000;

    virtual ~Interconnect() = default;
    Interconnect(const Interconnect&) = delete;
    Interconnect& operator=(const Interconnect&) = delete;

    // With fixed priority, earlier masters win.
    void add_master(const std::string& name, MasterLink& link);
    // Slaves of one `group` share a port, and so a layer of the matrix. So do those that
    // come when the ports have run out. Throws UsageError if the range overlaps another.
    void add_slave(const std::string& name, Address base, uint32_t size, SlaveLink& link,
                   const std::string& group = "");

    // The range must lie within one slave.
    bool debug_access(Address address, uint8_t* data, uint32_t bytes, bool is_write);

protected:
    struct Slave {
        std::string name;
        std::string group;
        Address base = 0;
        uint32_t size = 0;
        SlaveLink* link = nullptr;
        std::optional<DirectTarget> direct;
        SlaveId id = 0;
        unsigned port = default_port;

        bool holds(Address address) const { return address - base < size; }
    };

    // A master has one beat with the bus at a time: from its address phase to its answer.
    struct Master {
        MasterLink* link = nullptr;
        MasterId id = 0;
        Beat beat;
        const Slave* slave = nullptr;
        Cycle requested = 0;
        Cycle granted = 0;
        MasterId blocked_by = no_master;
        std::vector<SlaveLink*> locked_slaves;  // Those of its present locked sequence.
    };

    Interconnect(Clock& clock, Probe& probe, const BusConfig& config);

    virtual void on_offer(unsigned master) = 0;
    // Null if it gives none.
    virtual DirectAccess* direct_access_for(unsigned /*master*/) { return nullptr; }
    // See DirectAccess::recall().
    virtual void recall() {}

    const Slave& decode(Address address) const {
        const Slave*& recent = recent_slaves_[(address >> 12U ^ address >> 23U) % recent_count];
        if (!recent->holds(address)) recent = &search(address);
        return *recent;
    }
    // Takes the master's address phase, if it has one, and decodes it.
    bool take_request(Master& master) {
        if (!master.link->take_address(master.beat)) return false;
        const bool fits = master.beat.bytes * 8U <= config_.data_bits;
        master.requested = clock_.now();
        master.slave = fits ? &decode(master.beat.address) : &unmapped_;
        return true;
    }
    // `previous` had the layer before; null if nobody had.
    void note_grant(Master& master, const Master* previous) const {
        master.granted = clock_.now();
        const bool was_blocked = master.granted != master.requested && previous != nullptr;
        master.blocked_by = was_blocked ? previous->id : no_master;
    }
    // The slave takes the address of the master's beat.
    static void show_address(Master& master);
    // Tells the slaves of the master's locked sequence that it is over.
    static void end_lock(Master& master);
    // A cycle of the data phase of the master's beat.
    Reply serve(Master& master);
    // Fills in what is known of a data phase of that beat before the slave has answered.
    static void describe(const Master& master, Cycle start, DataPhase& phase) {
        const bool is_first = start == master.granted + 1;
        phase.master = master.id;
        phase.slave = master.slave->id;
        phase.start = start;
        phase.address = master.beat.address;
        phase.traffic = master.beat.traffic;
        phase.is_write = master.beat.is_write;
        phase.contention_cycles = is_first ? master.granted - master.requested : 0;
        phase.blocked_by = is_first ? master.blocked_by : no_master;
        phase.starts_burst = is_first && !master.beat.is_sequential;
    }
    void report(const Master& master, const DataPhase& phase) {
        master.link->count_data_cycles(static_cast<int64_t>(phase.end - phase.start));
        probe_.data_phase(phase);
    }

    Clock& clock_;
    Probe& probe_;
    BusConfig config_;
    std::vector<Master> masters_;
    std::deque<Slave> slaves_;

private:
    class Unmapped : public SlaveLink {
        Reply data_phase(Beat& /*beat*/) override { return Reply::refusal(); }
    };

    static constexpr size_t recent_count = 128;

    const Slave& search(Address address) const;

    Unmapped unmapped_link_;
    Slave unmapped_;
    unsigned ports_used_ = 0;
    mutable std::array<const Slave*, recent_count> recent_slaves_;
};

}  // namespace cryptovp
