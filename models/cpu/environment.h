// The rest of the system, as the core needs it. It keeps SystemC out of the engines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

namespace cryptovp::cpu {

constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();

// Aligned beats at rising addresses.
struct BusRequest {
    std::uint32_t address = 0;
    void* data = nullptr;
    unsigned width = 4;
    unsigned beats = 1;
    bool is_write = false;
};

struct BusResult {
    std::uint64_t end_cycle = 0;
    unsigned beats_done = 0;  // Fewer than asked for after an error response.
    bool is_status = false;
    std::uint32_t batched_cycles = 0;  // See Flow::bus_access.
    std::uint64_t deadline = 0;
};

// All times are CPU cycles.
class Environment {
public:
    virtual ~Environment() = default;

    // The first cycle in which no instruction may start until the system has caught up.
    virtual std::uint64_t deadline() = 0;
    virtual void catch_up(std::uint64_t cycle) = 0;
    // Lets the system run until `until`, or until it has something for the CPU. Returns that cycle.
    virtual std::uint64_t sleep(std::uint64_t until) = 0;

    virtual BusResult transfer(const BusRequest& request, std::uint64_t cycle) = 0;
    virtual bool debug_transfer(std::uint32_t address, void* data, std::size_t size,
                                bool is_write) = 0;
};

}  // namespace cryptovp::cpu
