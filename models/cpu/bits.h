// Bit fields, numbered as in Arm's manuals.
#pragma once

#include <cstdint>

namespace cryptovp::cpu {

constexpr std::uint32_t low_mask(unsigned count) {
    return static_cast<std::uint32_t>((std::uint64_t{1} << count) - 1);
}

constexpr std::uint32_t field(std::uint32_t word, unsigned high, unsigned low) {
    return (word >> low) & low_mask(high - low + 1);
}

constexpr bool bit(std::uint32_t word, unsigned index) {
    return ((word >> index) & 1U) != 0;
}

constexpr std::uint32_t bit_at(bool value, unsigned index) {
    return static_cast<std::uint32_t>(value) << index;
}

constexpr std::int32_t as_signed(std::uint32_t word) {
    return static_cast<std::int32_t>(word);
}

constexpr std::int32_t sign_extend(std::uint32_t word, unsigned count) {
    return as_signed(word << (32 - count)) >> (32 - count);
}

constexpr std::uint32_t rotate_right(std::uint32_t word, unsigned amount) {
    return (word >> (amount & 31U)) | (word << (-amount & 31U));
}

constexpr unsigned leading_zeros(std::uint32_t word) {
    return word == 0 ? 32 : __builtin_clz(word);
}

}  // namespace cryptovp::cpu
