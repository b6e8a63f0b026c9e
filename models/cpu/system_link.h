// Joins the core to the clock, the bus port, the memories and the interrupt lines.
#pragma once

#include "models/core/bus/master_port.h"
#include "models/core/kernel/line.h"
#include "models/core/kernel/thread.h"
#include "models/cpu/core.h"
#include "models/cpu/poll_finder.h"

namespace cryptovp::cpu {

class SystemLink final : private Environment {
public:
    SystemLink(Clock& clock, MasterPort& port, const Config& config);

    // The core as it is at the clock's present moment.
    Core& core() {
        if (m_.lookahead.is_ahead()) rewind();
        return core_;
    }
    std::uint64_t now() const { return clock_.now() * ratio_; }

    void attach(Window& window, Ram& ram, bool is_read_only);
    void attach(unsigned number, Line& line);
    void wake_at(Cycle cycle);
    void flush_events();

private:
    std::uint64_t deadline() override {
        return std::max(clock_.next_due(), clock_.now() + 1) * ratio_;
    }
    void catch_up(std::uint64_t cycle) override {
        m_.bus_windows.end_grant();
        thread_.wait_until(bus_cycle(cycle));
    }
    std::uint64_t sleep(std::uint64_t until) override;
    bool devices_have_work() const override { return !clock_.queue().is_idle(); }

    BusResult transfer(const BusRequest& request, std::uint64_t cycle) override;
    bool debug_transfer(std::uint32_t address, void* data, std::size_t size,
                        bool is_write) override;
    RepeatedRead read_again(std::uint32_t address, unsigned width, std::uint64_t cycle) override;
    std::optional<Window> find_memory(std::uint32_t address) override;
    void watch_writes(const Window& window) override;
    BusGrant ask_for_bus(std::uint64_t cycle) override;
    void account(const Window& window, const BusTotals& totals) override;

    void rewind();
    void renew_deadline();
    // A division by a variable would be the slowest step of an access.
    Cycle bus_cycle(std::uint64_t cycle) const {
        static_assert(max_clock_ratio == 4);
        return ratio_ == 3 ? cycle / 3 : cycle >> (ratio_ / 2);
    }

    Core core_;
    Machine& m_ = core_.machine();
    Clock& clock_;
    const EventQueue& queue_ = clock_.queue();
    MasterPort& port_;
    DirectAccess* polled_bus_ = nullptr;  // The port's, once a status register has been read.
    unsigned ratio_;
    bool sleeping_ = false;
    Thread thread_;
    PollFinder poll_finder_;
};

}  // namespace cryptovp::cpu
