#include "platform/audit/aliases.h"

namespace cryptovp::audit {
namespace {

// Each bit of the first MiB of SRAM has a word of its own in the alias.
constexpr cpu::AddressRange bit_band{0x2000'0000, 1U << 20U};
constexpr std::uint32_t bit_band_alias = 0x2200'0000;
constexpr std::uint32_t alias_bytes_per_byte = 32;

const std::string& owner_of(const MemorySpec& memory) {
    return memory.alias_of.empty() ? memory.name : memory.alias_of;
}

}  // namespace

std::vector<cpu::AddressRange> views_of(cpu::AddressRange bytes,
                                        const std::vector<MemorySpec>& memories) {
    std::vector<cpu::AddressRange> views{bytes};
    for (const MemorySpec& home : memories) {
        const std::uint32_t offset = bytes.base - home.base;
        if (offset >= home.size) continue;
        for (const MemorySpec& other : memories) {
            if (&other == &home || owner_of(other) != owner_of(home)) continue;
            views.push_back({other.base + offset, bytes.size});
        }
    }
    for (const cpu::AddressRange& view : std::vector(views)) {
        const std::uint32_t offset = view.base - bit_band.base;
        if (offset >= bit_band.size) continue;
        views.push_back(
            {bit_band_alias + alias_bytes_per_byte * offset, alias_bytes_per_byte * view.size});
    }
    return views;
}

}  // namespace cryptovp::audit
