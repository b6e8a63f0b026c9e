// A memory's port on the bus.
#pragma once

#include <memory>

#include "models/core/tlm_link.h"

namespace cryptovp::memory {

// Whether the CPU also has a private port, through which it sees each beat as it lands.
enum class Ports : uint8_t { bus_only, dual };

class Memory : public Target {
public:
    Memory(Clock& clock, Ram& ram, Ports ports);

    SlaveLink& slave_link() { return *link_; }

    Reply access(Beat& beat) override;
    bool debug_access(uint32_t offset, uint8_t* data, uint32_t bytes, bool is_write) override;

private:
    Ram& ram_;
    std::unique_ptr<SlaveLink> link_;
};

}  // namespace cryptovp::memory
