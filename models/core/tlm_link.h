// Joins a model to the interconnect through TLM-2.0 sockets: each beat is one b_transport.
#pragma once

#include <memory>
#include <string>

#include "models/core/ahb.h"
#include "models/core/clock.h"

namespace cryptovp {

// What stands behind a target socket. Addresses are offsets into the block.
class Target {
public:
    virtual ~Target() = default;

    // Never waits: it returns its wait states, which go back as the annotated delay.
    virtual Reply access(Beat& beat) = 0;
    virtual bool debug_access(uint32_t offset, uint8_t* data, uint32_t bytes, bool is_write) = 0;
    // See SlaveLink::register_reader().
    virtual RegisterReader register_reader(uint32_t /*offset*/) { return {}; }
};

// Makes the interconnect's initiator socket and the model's target socket, and binds them.
std::unique_ptr<SlaveLink> connect_over_tlm(const std::string& name, Clock& clock, Address base,
                                            Target& target, Ram* mergeable_memory = nullptr);

}  // namespace cryptovp
