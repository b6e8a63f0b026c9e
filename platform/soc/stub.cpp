#include "platform/soc/stub.h"

namespace cryptovp {

Reply Stub::data_phase(Beat& beat) {
    beat.traffic = Traffic::control;
    if (!beat.is_write) beat.data = 0;
    auto* data = reinterpret_cast<uint8_t*>(&beat.data);
    return debug_access(beat.address, data, beat.bytes, beat.is_write) ? Reply{} : Reply::refusal();
}

bool Stub::debug_access(Address address, uint8_t* data, uint32_t bytes, bool is_write) {
    if (!MemoryRange{"", spec_.base, spec_.size}.holds(address, bytes)) return false;
    for (uint32_t i = 0; i < bytes; ++i) {
        const uint32_t offset = address + i - spec_.base;
        const uint32_t shift = 8 * (offset % 4);
        const auto found = words_.find(offset & ~3U);
        const uint32_t word = found != words_.end() ? found->second : spec_.value;
        if (!is_write) {
            data[i] = static_cast<uint8_t>(word >> shift);
        } else if (spec_.keeps_writes) {
            words_[offset & ~3U] = (word & ~(0xFFU << shift)) | (uint32_t{data[i]} << shift);
        }
    }
    return true;
}

}  // namespace cryptovp
