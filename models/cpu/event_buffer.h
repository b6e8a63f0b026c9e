// Collects control-flow events and hands them to the probe in batches.
#pragma once

#include <array>

#include "models/cpu/cpu_probe.h"

namespace cryptovp::cpu {

struct EventBuffer {
    std::array<FlowEvent, 256> events{};  // Small enough to stay in the first-level cache.
    FlowEvent* next = events.data();      // Translated code appends through this too.
    CpuProbe* probe = nullptr;

    const FlowEvent* end() const { return events.data() + events.size(); }

    void add(const FlowEvent& event) {
        if (next == end()) flush();
        *next++ = event;
    }

    void flush() {
        const std::size_t count = next - events.data();
        next = events.data();
        if (count != 0 && probe != nullptr) probe->flow(events.data(), count);
    }
};

}  // namespace cryptovp::cpu
