// Beats in memory. The workstation is little-endian, like the simulated system.
#pragma once

#include <cstdint>
#include <cstring>

namespace cryptovp {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);

// `bytes` is at most 8. A word, the usual case, compiles to one move.
inline uint64_t load_little_endian(const uint8_t* from, unsigned bytes) {
    uint64_t value = 0;
    if (bytes == 4) {
        std::memcpy(&value, from, 4);
    } else {
        std::memcpy(&value, from, bytes);
    }
    return value;
}

inline void store_little_endian(uint8_t* to, unsigned bytes, uint64_t value) {
    if (bytes == 4) {
        std::memcpy(to, &value, 4);
    } else {
        std::memcpy(to, &value, bytes);
    }
}

constexpr uint64_t low_bytes(uint64_t value, unsigned bytes) {
    return bytes >= 8 ? value : value & ((uint64_t{1} << (8 * bytes)) - 1);
}

}  // namespace cryptovp
