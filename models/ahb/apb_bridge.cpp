#include "models/ahb/apb_bridge.h"

namespace cryptovp::ahb {

void ApbBridge::add_slave(const std::string& name, Address base, uint32_t size,
                          SlaveLink& peripheral) {
    bus_.add_slave(name, base, size, links_.emplace_back(peripheral), "apb");
}

Reply ApbBridge::Link::data_phase(Beat& beat) {
    Reply reply = peripheral_.data_phase(beat);
    ++reply.wait_cycles;
    return reply;
}

bool ApbBridge::Link::debug_access(Address address, uint8_t* data, uint32_t bytes, bool is_write) {
    return peripheral_.debug_access(address, data, bytes, is_write);
}

}  // namespace cryptovp::ahb
