// The state and priority of every exception: ARMv7-M Architecture Reference Manual, B1.5 and B3.4.
#pragma once

#include <array>
#include <cstdint>

#include "models/cpu/cpu_types.h"

namespace cryptovp::cpu {

namespace exception {
constexpr unsigned nmi = 2;
constexpr unsigned hard_fault = 3;
constexpr unsigned mem_manage = 4;
constexpr unsigned bus_fault = 5;
constexpr unsigned usage_fault = 6;
constexpr unsigned svcall = 11;
constexpr unsigned debug_monitor = 12;
constexpr unsigned pendsv = 14;
constexpr unsigned systick = 15;
constexpr unsigned first_interrupt = 16;
constexpr unsigned count = first_interrupt + interrupt_count;

constexpr bool is_fault(unsigned number) {
    return number >= hard_fault && number <= usage_fault;
}
}  // namespace exception

struct ExceptionSet {
    std::uint64_t system = 0;
    std::uint64_t interrupts = 0;

    bool empty() const { return (system | interrupts) == 0; }
    unsigned size() const;
    bool has(unsigned number) const;
    void set(unsigned number, bool present);
    unsigned take_lowest();
};

// Lower is more urgent. NMI and HardFault have -2 and -1.
constexpr int thread_priority = 256;

struct Nvic {
    ExceptionSet enabled{1U << exception::nmi | 1U << exception::hard_fault |
                         1U << exception::svcall | 1U << exception::pendsv |
                         1U << exception::systick};
    ExceptionSet pending;
    ExceptionSet active;
    std::array<std::uint8_t, exception::count> priorities{};
    std::array<std::uint64_t, exception::count> pending_since{};
    unsigned priority_group = 0;  // AIRCR.PRIGROUP

    ExceptionSet ready() const {
        return {pending.system & enabled.system, pending.interrupts & enabled.interrupts};
    }

    int priority(unsigned number) const;
    int group_of(int priority) const;
    // The one that would be taken first, or zero.
    unsigned most_urgent(ExceptionSet candidates) const;
    int active_priority() const;
};

}  // namespace cryptovp::cpu
