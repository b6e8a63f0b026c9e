// The 32-bit encodings of data processing on registers, multiplies and divides: ARMv7-M
// Architecture Reference Manual, A5.3.12 to A5.3.17.
#include <array>

#include "models/cpu/decoder/builders.h"

namespace cryptovp::cpu::decoder {
namespace {

Instruction three_registers(Kind kind, std::uint32_t code) {
    return make(kind, field(code, 11, 8), field(code, 19, 16), field(code, 3, 0));
}

Instruction four_registers(Kind kind, std::uint32_t code, unsigned variant = 0) {
    Instruction result = three_registers(kind, code);
    result.ra = field(code, 15, 12);
    return with_variant(result, variant);
}

Instruction long_result(Kind kind, std::uint32_t code, unsigned variant = 0) {
    Instruction result =
        make(kind, field(code, 15, 12), field(code, 19, 16), field(code, 3, 0), field(code, 11, 8));
    result.is_signed = !bit(code, 21);
    return with_variant(result, variant);
}

Instruction extend(std::uint32_t code) {
    const unsigned size = field(code, 22, 21);
    if (size == 3) return undefined();
    Instruction result = three_registers(size == 1 ? Kind::extend16 : Kind::extend, code);
    result.amount = field(code, 5, 4) * 8;
    return with_width(result, size == 0 ? 2 : 1, !bit(code, 20));
}

// `variant` has a bit for each half that subtracts, and `imm` is 0 to wrap, 1 to saturate and 2 to
// halve. `amount` is 16 where rm's halves are exchanged.
Instruction parallel(std::uint32_t code) {
    constexpr std::array<unsigned, 8> subtracting_halves{0, 0, 1, 0, 3, 3, 2, 0};
    const unsigned opcode = field(code, 22, 20);
    if (opcode % 4 == 3 || field(code, 5, 4) == 3) return undefined();
    Instruction result = three_registers(Kind::parallel, code);
    result.variant = subtracting_halves[opcode];
    result.amount = opcode % 4 == 2 ? 16 : 0;
    result.imm = field(code, 5, 4);
    return with_width(result, opcode % 4 == 0 ? 1 : 2, !bit(code, 6));
}

Instruction miscellaneous(std::uint32_t code) {
    constexpr std::array reversals{Kind::rev, Kind::rev16, Kind::rbit, Kind::revsh};
    const unsigned opcode = field(code, 5, 4);
    const unsigned rd = field(code, 11, 8);
    const unsigned rm = field(code, 3, 0);
    switch (field(code, 22, 20)) {
        case 0:
            return with_variant(
                three_registers(Kind::qadd, code),
                (bit(code, 4) ? variant::doubled : 0) | (bit(code, 5) ? variant::subtract : 0));
        case 1: return make(reversals[opcode], rd, reg_zero, rm);
        case 2: return opcode == 0 ? three_registers(Kind::sel, code) : undefined();
        case 3: return opcode == 0 ? make(Kind::clz, rd, reg_zero, rm) : undefined();
        default: return undefined();
    }
}

}  // namespace

Instruction wide_data_register(std::uint32_t code) {
    if (field(code, 15, 12) != 15) return undefined();
    if (bit(code, 23)) {
        if (!bit(code, 7)) return parallel(code);
        return bit(code, 6) ? undefined() : miscellaneous(code);
    }
    if (bit(code, 7)) return extend(code);
    if (field(code, 6, 4) != 0) return undefined();
    return with_flags(register_shift(field(code, 22, 21), field(code, 11, 8), field(code, 19, 16),
                                     field(code, 3, 0)),
                      bit(code, 20));
}

Instruction wide_multiply(std::uint32_t code) {
    const unsigned opcode = field(code, 22, 20);
    const unsigned halves = field(code, 7, 4);
    if (halves > (opcode == 1 ? 3U : 1U)) return undefined();
    const unsigned rounding = halves == 1 ? variant::round : 0;
    switch (opcode) {
        case 0:
            if (halves == 1) return four_registers(Kind::mls, code);
            return four_registers(field(code, 15, 12) == reg_pc ? Kind::mul : Kind::mla, code);
        case 1: return four_registers(Kind::smla_xy, code, halves);
        case 2: return four_registers(Kind::smlad, code, halves);
        case 3: return four_registers(Kind::smlaw_y, code, halves);
        case 4: return four_registers(Kind::smlad, code, halves | variant::subtract);
        case 5: return four_registers(Kind::smmla, code, rounding);
        case 6: return four_registers(Kind::smmla, code, rounding | variant::subtract);
        default: return halves == 0 ? four_registers(Kind::usada8, code) : undefined();
    }
}

Instruction wide_long_multiply(std::uint32_t code) {
    switch (field(code, 22, 20) << 4U | field(code, 7, 4)) {
        case 0x00:
        case 0x20: return long_result(Kind::mull, code);
        case 0x1f:
        case 0x3f: return with_width(three_registers(Kind::divide, code), 4, !bit(code, 21));
        case 0x40:
        case 0x60: return long_result(Kind::mlal, code);
        case 0x48:
        case 0x49:
        case 0x4a:
        case 0x4b: return long_result(Kind::smlal_xy, code, field(code, 5, 4));
        case 0x4c:
        case 0x4d: return long_result(Kind::smlald, code, field(code, 4, 4));
        case 0x5c:
        case 0x5d: return long_result(Kind::smlald, code, field(code, 4, 4) | variant::subtract);
        case 0x66: return long_result(Kind::umaal, code);
        default: return undefined();
    }
}

}  // namespace cryptovp::cpu::decoder
