#include "models/cpu/system/nvic.h"

namespace cryptovp::cpu {

unsigned ExceptionSet::size() const {
    unsigned count = 0;
    for (ExceptionSet rest = *this; !rest.empty(); rest.take_lowest()) ++count;
    return count;
}

bool ExceptionSet::has(unsigned number) const {
    if (number >= exception::count) return false;
    if (number < exception::first_interrupt) return (system >> number & 1U) != 0;
    return (interrupts >> (number - exception::first_interrupt) & 1U) != 0;
}

void ExceptionSet::set(unsigned number, bool present) {
    if (number >= exception::count) return;
    const bool is_system = number < exception::first_interrupt;
    std::uint64_t& word = is_system ? system : interrupts;
    const unsigned index = is_system ? number : number - exception::first_interrupt;
    const std::uint64_t mask = std::uint64_t{1} << index;
    word = present ? word | mask : word & ~mask;
}

unsigned ExceptionSet::take_lowest() {
    const unsigned first = system != 0 ? 0 : exception::first_interrupt;
    std::uint64_t& word = system != 0 ? system : interrupts;
    const unsigned number = first + __builtin_ctzll(word);
    word &= word - 1;
    return number;
}

int Nvic::priority(unsigned number) const {
    if (number == exception::nmi) return -2;
    if (number == exception::hard_fault) return -1;
    return priorities[number];
}

int Nvic::group_of(int priority) const {
    return priority < 0 ? priority : priority & -(2 << priority_group);
}

unsigned Nvic::most_urgent(ExceptionSet candidates) const {
    unsigned best = 0;
    while (!candidates.empty()) {
        const unsigned number = candidates.take_lowest();
        if (best == 0 || priority(number) < priority(best)) best = number;
    }
    return best;
}

int Nvic::active_priority() const {
    return active.empty() ? thread_priority : group_of(priority(most_urgent(active)));
}

}  // namespace cryptovp::cpu
