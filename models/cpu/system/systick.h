// The system timer, computed when it is looked at: ARMv7-M Architecture Reference Manual, B3.3.
#pragma once

#include <cstdint>

#include "models/cpu/environment.h"

namespace cryptovp::cpu {

// On each CPU cycle a count of zero is reloaded and any other falls by one. Falling to zero is
// the tick. Call advance() before changing any member.
struct SysTick {
    bool enabled = false;
    bool interrupts = false;
    bool count_flag = false;
    std::uint32_t reload = 0;
    std::uint32_t count = 0;
    std::uint64_t counted_at = 0;

    std::uint64_t next_tick() const {
        if (!enabled) return never;
        if (count != 0) return counted_at + count;
        return reload == 0 ? never : counted_at + 1 + reload;
    }

    // Returns the cycle of the first tick on the way, or `never`.
    std::uint64_t advance(std::uint64_t cycle) {
        if (cycle <= counted_at) return never;
        const std::uint64_t tick = next_tick();
        counted_at = cycle;
        if (tick == never) return never;
        if (cycle < tick) {
            count = tick - cycle;
            return never;
        }
        const std::uint32_t period = reload + 1;
        const std::uint32_t phase = (cycle - tick) % period;
        count = phase == 0 ? 0 : period - phase;
        count_flag = true;
        return tick;
    }
};

}  // namespace cryptovp::cpu
