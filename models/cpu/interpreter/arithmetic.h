// What the data-processing instructions of ARMv7-M do.
#pragma once

#include <cstdint>

#include "models/cpu/machine.h"

namespace cryptovp::cpu::effect {

struct Shifted {
    std::uint32_t value;
    bool carry;
};

// Shift_C() of the architecture manual, for any amount from 1 to 255.
inline Shifted shift_with_carry(std::uint32_t value, Operand type, unsigned amount) {
    const unsigned bounded = amount < 33 ? amount : 33;
    if (type == Operand::lsl) {
        const std::uint64_t wide = std::uint64_t{value} << bounded;
        return {static_cast<std::uint32_t>(wide), (wide >> 32U & 1U) != 0};
    }
    if (type == Operand::ror) {
        const std::uint32_t rotated = rotate_right(value, amount);
        return {rotated, bit(rotated, 31)};
    }
    const std::int64_t extended = type == Operand::asr ? std::int64_t{as_signed(value)} : value;
    return {static_cast<std::uint32_t>(extended >> bounded), (extended >> (bounded - 1) & 1) != 0};
}

inline Shifted second_operand(const Machine& m, const Op& op, Operand form) {
    const std::uint32_t value = m.r[op.rm];
    switch (form) {
        case Operand::immediate:
            return {op.imm, op.variant == variant::rotated ? bit(op.imm, 31) : m.flags.c};
        case Operand::plain: return {value, m.flags.c};
        case Operand::rrx: return {bit_at(m.flags.c, 31) | value >> 1U, bit(value, 0)};
        case Operand::lsl: return {value << op.amount, bit(value, 32 - op.amount)};
        default: return shift_with_carry(value, form, op.amount);
    }
}

template <bool SetsFlags>
std::uint32_t add_with_carry(Flags& flags, std::uint32_t a, std::uint32_t b, bool carry) {
    const std::uint64_t sum = std::uint64_t{a} + b + (carry ? 1 : 0);
    const auto result = static_cast<std::uint32_t>(sum);
    if constexpr (SetsFlags) {
        flags.c = sum >> 32U != 0;
        flags.v = bit((a ^ result) & (b ^ result), 31);
    }
    return result;
}

template <Kind K, bool SetsFlags>
std::uint32_t combine(Flags& flags, std::uint32_t a, std::uint32_t b) {
    switch (K) {
        case Kind::bit_and:
        case Kind::tst: return a & b;
        case Kind::eor:
        case Kind::teq: return a ^ b;
        case Kind::orr: return a | b;
        case Kind::orn: return a | ~b;
        case Kind::bic: return a & ~b;
        case Kind::mov: return b;
        case Kind::mvn: return ~b;
        case Kind::add:
        case Kind::cmn: return add_with_carry<SetsFlags>(flags, a, b, false);
        case Kind::adc: return add_with_carry<SetsFlags>(flags, a, b, flags.c);
        case Kind::sbc: return add_with_carry<SetsFlags>(flags, a, ~b, flags.c);
        case Kind::rsb: return add_with_carry<SetsFlags>(flags, ~a, b, true);
        default: return add_with_carry<SetsFlags>(flags, a, ~b, true);
    }
}

template <Kind K, Operand Form, bool SetsFlags>
[[gnu::flatten]] inline void alu(Machine& m, const Op& op) {
    const Shifted operand = second_operand(m, op, Form);
    const std::uint32_t result = combine<K, SetsFlags>(m.flags, m.r[op.rn], operand.value);
    if constexpr (SetsFlags) m.flags.nz = result;
    if constexpr (SetsFlags && is_logical(K)) m.flags.c = operand.carry;
    if constexpr (!is_compare(K)) m.r[op.rd] = result;
}

inline void shift(Machine& m, const Op& op) {
    const unsigned amount = m.r[op.rm] & 0xffU;
    const Shifted result = amount == 0 ? Shifted{m.r[op.rn], m.flags.c}
                                       : shift_with_carry(m.r[op.rn], op.operand, amount);
    m.r[op.rd] = result.value;
    if (!op.sets_flags) return;
    m.flags.nz = result.value;
    m.flags.c = result.carry;
}

inline void movt(Machine& m, const Op& op) {
    m.r[op.rd] = (m.r[op.rd] & 0xffffU) | op.imm;
}

inline std::int32_t extended(std::uint32_t value, unsigned bits, bool is_signed) {
    return is_signed ? sign_extend(value, bits) : as_signed(value & low_mask(bits));
}

inline void extend(Machine& m, const Op& op) {
    const std::uint32_t rotated = rotate_right(m.r[op.rm], op.amount);
    m.r[op.rd] = m.r[op.rn] + extended(rotated, 8 * op.width, op.is_signed);
}

inline void bfi(Machine& m, const Op& op) {
    const std::uint32_t mask = low_mask(op.imm) << op.amount;
    m.r[op.rd] = (m.r[op.rd] & ~mask) | (m.r[op.rn] << op.amount & mask);
}

template <bool Signed>
inline void bit_field(Machine& m, const Op& op) {
    m.r[op.rd] = extended(m.r[op.rn] >> op.amount, op.imm, Signed);
}

inline void clz(Machine& m, const Op& op) {
    m.r[op.rd] = leading_zeros(m.r[op.rm]);
}

inline void rbit(Machine& m, const Op& op) {
    std::uint32_t value = __builtin_bswap32(m.r[op.rm]);
    value = (value & 0x0f0f0f0fU) << 4U | (value >> 4U & 0x0f0f0f0fU);
    value = (value & 0x33333333U) << 2U | (value >> 2U & 0x33333333U);
    m.r[op.rd] = (value & 0x55555555U) << 1U | (value >> 1U & 0x55555555U);
}

inline void rev(Machine& m, const Op& op) {
    m.r[op.rd] = __builtin_bswap32(m.r[op.rm]);
}

inline void rev16(Machine& m, const Op& op) {
    m.r[op.rd] = rotate_right(__builtin_bswap32(m.r[op.rm]), 16);
}

inline void revsh(Machine& m, const Op& op) {
    m.r[op.rd] = as_signed(__builtin_bswap32(m.r[op.rm])) >> 16;
}

inline std::int64_t clamp_to(std::int64_t value, unsigned bits, bool is_signed) {
    const std::int64_t highest = low_mask(is_signed ? bits - 1 : bits);
    return std::clamp<std::int64_t>(value, is_signed ? -highest - 1 : 0, highest);
}

inline std::uint32_t saturated(Machine& m, std::int64_t value, unsigned bits, bool is_signed) {
    const std::int64_t result = clamp_to(value, bits, is_signed);
    m.saturated = m.saturated || result != value;
    return result;
}

inline void saturate(Machine& m, const Op& op) {
    const std::int32_t value = as_signed(second_operand(m, op, op.operand).value);
    m.r[op.rd] = saturated(m, value, op.imm, op.is_signed);
}

inline void mul(Machine& m, const Op& op) {
    m.r[op.rd] = m.r[op.rn] * m.r[op.rm];
    if (op.sets_flags) m.flags.nz = m.r[op.rd];
}

inline void mla(Machine& m, const Op& op) {
    m.r[op.rd] = m.r[op.ra] + m.r[op.rn] * m.r[op.rm];
}

inline void mls(Machine& m, const Op& op) {
    m.r[op.rd] = m.r[op.ra] - m.r[op.rn] * m.r[op.rm];
}

inline std::uint64_t long_accumulator(const Machine& m, const Op& op) {
    return std::uint64_t{m.r[op.ra]} << 32U | m.r[op.rd];
}

inline void set_long_result(Machine& m, const Op& op, std::uint64_t result) {
    m.r[op.rd] = result;
    m.r[op.ra] = result >> 32U;
}

template <bool Signed, bool Accumulates, bool EndsEarly>
inline void long_multiply(Machine& m, const Op& op) {
    const std::uint32_t a = m.r[op.rn];
    const std::uint32_t b = m.r[op.rm];
    if constexpr (EndsEarly) {
        const unsigned count =
            bit_at(is_long_operand(a, Signed), 0) + bit_at(is_long_operand(b, Signed), 0);
        m.cycle += long_multiply_extra(Accumulates, count);
    }
    const std::uint64_t product =
        Signed ? static_cast<std::uint64_t>(std::int64_t{as_signed(a)} * as_signed(b))
               : std::uint64_t{a} * b;
    set_long_result(m, op, product + (Accumulates ? long_accumulator(m, op) : 0));
}

inline void divide(Machine& m, const Op& op) {
    const bool negative_n = op.is_signed && bit(m.r[op.rn], 31);
    const bool negative_m = op.is_signed && bit(m.r[op.rm], 31);
    const std::uint32_t dividend = negative_n ? -m.r[op.rn] : m.r[op.rn];
    const std::uint32_t divisor = negative_m ? -m.r[op.rm] : m.r[op.rm];
    if (divisor == 0 && m.control.traps_divide_by_zero()) throw Trap(FaultCause::divide_by_zero);
    const std::uint32_t quotient = divisor == 0 ? 0 : dividend / divisor;
    m.r[op.rd] = negative_n != negative_m ? -quotient : quotient;
    m.cycle += divide_extra(dividend, divisor);
}

}  // namespace cryptovp::cpu::effect
