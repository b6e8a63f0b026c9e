// What the Cortex-M4's DSP instructions do.
#pragma once

#include <cstdint>
#include <cstdlib>

#include "models/cpu/interpreter/arithmetic.h"

namespace cryptovp::cpu::effect {

inline bool has(const Op& op, unsigned option) {
    return (op.variant & option) != 0;
}

inline std::int64_t half(std::uint32_t word, bool top) {
    return sign_extend(top ? word >> 16U : word, 16);
}

inline std::uint32_t join_halves(std::uint32_t top, std::uint32_t bottom) {
    return top << 16U | (bottom & 0xffffU);
}

// The accumulating multiplies wrap, and set Q when they do.
inline void set_wrapped(Machine& m, const Op& op, std::int64_t result) {
    m.r[op.rd] = result;
    m.saturated = m.saturated || result != as_signed(m.r[op.rd]);
}

inline std::int64_t halves_product(const Machine& m, const Op& op) {
    return half(m.r[op.rn], has(op, variant::top_n)) * half(m.r[op.rm], has(op, variant::top_m));
}

inline std::int64_t dual_product(const Machine& m, const Op& op) {
    const bool swaps = has(op, variant::top_m);
    const std::int64_t bottom = half(m.r[op.rn], false) * half(m.r[op.rm], swaps);
    const std::int64_t top = half(m.r[op.rn], true) * half(m.r[op.rm], !swaps);
    return has(op, variant::subtract) ? bottom - top : bottom + top;
}

inline void umaal(Machine& m, const Op& op) {
    set_long_result(m, op, std::uint64_t{m.r[op.rn]} * m.r[op.rm] + m.r[op.rd] + m.r[op.ra]);
}

inline void smlal_xy(Machine& m, const Op& op) {
    set_long_result(m, op, long_accumulator(m, op) + halves_product(m, op));
}

inline void smlald(Machine& m, const Op& op) {
    set_long_result(m, op, long_accumulator(m, op) + dual_product(m, op));
}

inline void smla_xy(Machine& m, const Op& op) {
    set_wrapped(m, op, halves_product(m, op) + as_signed(m.r[op.ra]));
}

inline void smlaw_y(Machine& m, const Op& op) {
    const std::int64_t product = as_signed(m.r[op.rn]) * half(m.r[op.rm], has(op, variant::top_m));
    set_wrapped(m, op, (product >> 16) + as_signed(m.r[op.ra]));
}

inline void smlad(Machine& m, const Op& op) {
    set_wrapped(m, op, dual_product(m, op) + as_signed(m.r[op.ra]));
}

inline void smmla(Machine& m, const Op& op) {
    const std::uint64_t product = std::int64_t{as_signed(m.r[op.rn])} * as_signed(m.r[op.rm]);
    const std::uint64_t base =
        std::uint64_t{m.r[op.ra]} << 32U | bit_at(has(op, variant::round), 31);
    m.r[op.rd] = (has(op, variant::subtract) ? base - product : base + product) >> 32U;
}

inline void usada8(Machine& m, const Op& op) {
    std::uint32_t sum = m.r[op.ra];
    for (unsigned low = 0; low < 32; low += 8) {
        sum +=
            std::abs(extended(m.r[op.rn] >> low, 8, false) - extended(m.r[op.rm] >> low, 8, false));
    }
    m.r[op.rd] = sum;
}

inline void extend16(Machine& m, const Op& op) {
    const std::uint32_t rotated = rotate_right(m.r[op.rm], op.amount);
    m.r[op.rd] = join_halves((m.r[op.rn] >> 16U) + extended(rotated >> 16U, 8, op.is_signed),
                             m.r[op.rn] + extended(rotated, 8, op.is_signed));
}

inline void saturate16(Machine& m, const Op& op) {
    const std::uint32_t top = saturated(m, half(m.r[op.rm], true), op.imm, op.is_signed);
    const std::uint32_t bottom = saturated(m, half(m.r[op.rm], false), op.imm, op.is_signed);
    m.r[op.rd] = join_halves(top, bottom);
}

inline void pack(Machine& m, const Op& op) {
    const std::uint32_t shifted = second_operand(m, op, op.operand).value;
    m.r[op.rd] = op.operand == Operand::asr ? join_halves(m.r[op.rn] >> 16U, shifted)
                                            : join_halves(shifted >> 16U, m.r[op.rn]);
}

inline void parallel(Machine& m, const Op& op) {
    enum Overflow : std::uint32_t { wraps, saturates, halves };
    const unsigned bits = 8 * op.width;
    const std::uint32_t second = rotate_right(m.r[op.rm], op.amount);
    std::uint32_t result = 0;
    unsigned ge = 0;
    for (unsigned low = 0; low < 32; low += bits) {
        const bool subtracts = bit(op.variant, low / 16);
        const std::int64_t a = extended(m.r[op.rn] >> low, bits, op.is_signed);
        const std::int64_t b = extended(second >> low, bits, op.is_signed);
        std::int64_t lane = subtracts ? a - b : a + b;
        const std::int64_t threshold = op.is_signed || subtracts ? 0 : std::int64_t{1} << bits;
        if (lane >= threshold) ge |= low_mask(op.width) << (low / 8);
        if (op.imm == saturates) lane = clamp_to(lane, bits, op.is_signed);
        if (op.imm == halves) lane >>= 1;
        result |= (static_cast<std::uint32_t>(lane) & low_mask(bits)) << low;
    }
    m.r[op.rd] = result;
    if (op.imm == wraps) m.ge = ge;
}

inline void sel(Machine& m, const Op& op) {
    std::uint32_t mask = 0;
    for (unsigned lane = 0; lane < 4; ++lane) mask |= bit(m.ge, lane) ? 0xffU << 8 * lane : 0;
    m.r[op.rd] = (m.r[op.rn] & mask) | (m.r[op.rm] & ~mask);
}

inline void qadd(Machine& m, const Op& op) {
    std::int64_t second = as_signed(m.r[op.rn]);
    if (has(op, variant::doubled)) second = as_signed(saturated(m, 2 * second, 32, true));
    const std::int64_t first = as_signed(m.r[op.rm]);
    m.r[op.rd] =
        saturated(m, has(op, variant::subtract) ? first - second : first + second, 32, true);
}

}  // namespace cryptovp::cpu::effect
