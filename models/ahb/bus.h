// The model of rtl/bus: multi-layer AHB-Lite. It acts only in cycles in which something changes.
// bus.cpp follows the RTL, and direct_access.cpp has all that bypasses it.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "models/core/bus/direct_access.h"
#include "models/core/bus/interconnect.h"

namespace cryptovp::ahb {

class Bus : public Interconnect {
public:
    Bus(Clock& clock, Probe& probe, const BusConfig& config);

private:
    using MasterSet = uint32_t;
    static constexpr unsigned nobody = max_masters;

    struct Layer {
        Cycle ready_from = 0;  // The last cycle of its data phase, which takes the next address.
        unsigned owner = nobody;
        bool is_locked = false;  // Its owner is in a locked sequence that has had a beat here.
    };

    // What the bus grants one master. See models/core/bus/direct_access.h.
    class Grants final : public DirectAccess {
    public:
        Grants(Bus& bus, unsigned master);

        Cycle run(const BusCommand& command, void* data, Cycle cycle, bool is_host,
                  BusOutcome& outcome) override;
        const DirectTarget* memory_at(Address address) const override;
        BulkTerms grant(Cycle cycle) override;
        void account(Address memory_base, const BulkPhases& totals) override;
        void recall() override { bus_.recall(); }
        DirectRead read_again(Address address, unsigned bytes, Cycle cycle) override;

        // For the burst whose first beat has just won its layer. False if it cannot be granted.
        bool run_burst();
        // Leaves it as it would be before the step of cycle `next_step`, had it not been granted.
        void recall_burst(Cycle next_step);

    private:
        // All that stays the same from one read of a status register to the next.
        struct StatusRead {
            Beat beat{0, 0};
            DataPhase phase;
            const Slave* slave = nullptr;
            SlaveLink* link = nullptr;  // The slave's, or that of the peripheral behind its bridge.
            Layer* layer = nullptr;
            unsigned bridge_cycles = 0;
        };
        static constexpr size_t status_read_count = 8;

        StatusRead& status_read_at(Address address) {
            return status_reads_[(address >> 2U ^ address >> 12U) % status_read_count];
        }
        void keep_status_read(Cycle data_cycles);
        void take_layer(const BusCommand& command, const Slave& slave, Cycle cycle);
        Cycle run_on_memory(const BusCommand& command, uint8_t* data, Cycle cycle);
        Cycle run_on_register(void* data, Cycle cycle, BusOutcome& outcome);
        void move_burst(uint32_t beats, uint8_t* data);
        void undo_beats(uint32_t first_beat, Cycle start);

        Bus& bus_;
        unsigned index_;
        Master& master_;
        MasterLink& link_;
        Probe& probe_;
        EventQueue& queue_;
        Thread* host_ = nullptr;
        std::array<StatusRead, status_read_count> status_reads_;
        DataPhase burst_;  // The latest. It has no beats once it was recalled.
        std::array<uint8_t, max_burst_beats * sizeof(uint64_t)> overwritten_{};
    };

    static constexpr MasterSet bit(unsigned index) { return 1U << index; }

    void on_offer(unsigned master) override;
    DirectAccess* direct_access_for(unsigned master) override;
    void recall() override;
    void step();
    void run_data_phases();
    void run_data_phase(unsigned master);
    void end_locks();
    void take_offers(Cycle until, bool only_steady);
    void arbitrate(Layer& layer);
    unsigned choose(const Layer& layer, MasterSet requests);
    void grant(Layer& layer, unsigned master);
    Cycle next_step_of(unsigned master);
    Cycle next_look_at(unsigned master) const;

    Layer& layer_of(unsigned master) {
        return layers_[config_.is_matrix ? masters_[master].slave->port : 0];
    }
    Cycle next_request_of(unsigned master) const {
        return std::max(masters_[master].link->offer_from(), ready_from_[master]);
    }
    void end_data_phase_at(unsigned master, Cycle last_cycle) {
        ready_from_[master] = last_cycle;
        layer_of(master).ready_from = last_cycle;
        busy_until_ = std::max(busy_until_, last_cycle);
    }
    void await_answer(unsigned master) {
        unanswered_ |= bit(master);
        ready_from_[master] = layer_of(master).ready_from = never;
    }
    // No master but the one who asks has anything to do with the bus from `cycle` on.
    bool is_free_from(Cycle cycle) const {
        return (active_ | locking_) == 0 && cycle >= busy_until_;
    }

    Alarm alarm_;
    std::array<Layer, slave_ports> layers_{};
    std::array<Cycle, max_masters> ready_from_{};  // When each master next sees HREADY high.
    std::array<std::optional<Grants>, max_masters> grants_;
    Cycle busy_until_ = 0;  // No data phase that has its answer lasts beyond this cycle.
    bool is_stepping_ = false;
    MasterSet active_ = 0;      // Has a beat with the bus, or one to offer.
    MasterSet held_ = 0;        // Waits for its layer.
    MasterSet unanswered_ = 0;  // Granted, with no answer yet.
    MasterSet locking_ = 0;     // Has locked a layer, so its HMASTLOCK is watched in every cycle.
};

}  // namespace cryptovp::ahb
