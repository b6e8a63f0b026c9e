#include "models/memory/memory.h"

namespace cryptovp::memory {

Memory::Memory(Clock& clock, Ram& ram, Ports ports)
    : ram_(ram),
      link_(connect_over_tlm(ram.name(), clock, ram.base(), *this,
                             ports == Ports::bus_only ? &ram : nullptr)) {}

Reply Memory::access(Beat& beat) {
    auto* data = reinterpret_cast<uint8_t*>(&beat.data);
    if (!debug_access(beat.address, data, beat.bytes, beat.is_write)) return Reply::refusal();
    return {Reply::okay, ram_.wait_cycles()};
}

bool Memory::debug_access(uint32_t offset, uint8_t* data, uint32_t bytes, bool is_write) {
    const Address address = ram_.base() + offset;
    if (!ram_.contains(address, bytes)) return false;
    if (is_write) {
        ram_.write(address, data, bytes);
    } else {
        ram_.read(address, data, bytes);
    }
    return true;
}

}  // namespace cryptovp::memory
