// The 16-bit encodings: ARMv7-M Architecture Reference Manual, A5.2.
#include <array>

#include "models/cpu/decoder/builders.h"

namespace cryptovp::cpu::decoder {
namespace {

constexpr unsigned semihosting_number = 0xab;

Instruction shift_add_move(std::uint32_t code) {
    const unsigned rd = field(code, 2, 0);
    const unsigned rn = field(code, 5, 3);
    const unsigned opcode = field(code, 13, 11);
    if (opcode < 3)
        return with_shift(make(Kind::mov, rd, reg_zero, rn), opcode, field(code, 10, 6));
    if (opcode == 3) {
        const Kind kind = bit(code, 9) ? Kind::sub : Kind::add;
        const unsigned third = field(code, 8, 6);
        return bit(code, 10) ? immediate(kind, rd, rn, third) : make(kind, rd, rn, third);
    }
    constexpr std::array kinds{Kind::mov, Kind::cmp, Kind::add, Kind::sub};
    const unsigned rdn = field(code, 10, 8);
    return immediate(kinds[opcode - 4], rdn, opcode == 4 ? reg_zero : rdn, field(code, 7, 0));
}

Instruction data_processing(std::uint32_t code) {
    const unsigned rdn = field(code, 2, 0);
    const unsigned rm = field(code, 5, 3);
    switch (field(code, 9, 6)) {
        case 0: return make(Kind::bit_and, rdn, rdn, rm);
        case 1: return make(Kind::eor, rdn, rdn, rm);
        case 2: return register_shift(0, rdn, rdn, rm);
        case 3: return register_shift(1, rdn, rdn, rm);
        case 4: return register_shift(2, rdn, rdn, rm);
        case 5: return make(Kind::adc, rdn, rdn, rm);
        case 6: return make(Kind::sbc, rdn, rdn, rm);
        case 7: return register_shift(3, rdn, rdn, rm);
        case 8: return make(Kind::tst, rdn, rdn, rm);
        case 9: return immediate(Kind::rsb, rdn, rm, 0);
        case 10: return make(Kind::cmp, rdn, rdn, rm);
        case 11: return make(Kind::cmn, rdn, rdn, rm);
        case 12: return make(Kind::orr, rdn, rdn, rm);
        case 13: return make(Kind::mul, rdn, rdn, rm);
        case 14: return make(Kind::bic, rdn, rdn, rm);
        default: return make(Kind::mvn, rdn, reg_zero, rm);
    }
}

Instruction register_branch(Kind kind, unsigned rm, std::uint32_t offset, std::uint32_t pc) {
    Instruction result = make(kind, reg_zero, reg_zero, rm);
    result.imm = offset + (rm == reg_pc ? pc + 4 : 0);
    return result;
}

Instruction high_registers(std::uint32_t code, std::uint32_t pc) {
    const unsigned rdn = field(code, 2, 0) | bit_at(bit(code, 7), 3);
    const unsigned rm = field(code, 6, 3);
    switch (field(code, 9, 8)) {
        case 0:
            if (rdn == reg_pc) return register_branch(Kind::branch_add, rm, pc + 4, pc);
            if (rm == reg_pc) return immediate(Kind::add, rdn, rdn, pc + 4);
            return make(Kind::add, rdn, rdn, rm);
        case 1: return make(Kind::cmp, rdn, rdn, rm);
        case 2:
            if (rdn == reg_pc) return register_branch(Kind::branch_add, rm, 0, pc);
            if (rm == reg_pc) return immediate(Kind::mov, rdn, reg_zero, pc + 4);
            return make(Kind::mov, rdn, reg_zero, rm);
        default: return register_branch(bit(code, 7) ? Kind::blx : Kind::bx, rm, 0, pc);
    }
}

Instruction register_offset(std::uint32_t code) {
    constexpr std::array<unsigned, 8> widths{4, 2, 1, 1, 4, 2, 1, 2};
    const unsigned opcode = field(code, 11, 9);
    const Instruction result = make(opcode < 3 ? Kind::store : Kind::load, field(code, 2, 0),
                                    field(code, 5, 3), field(code, 8, 6));
    return with_width(result, widths[opcode], opcode % 4 == 3);
}

Kind transfer_kind(std::uint32_t code) {
    return bit(code, 11) ? Kind::load : Kind::store;
}

Instruction immediate_offset(std::uint32_t code, unsigned width) {
    const std::uint32_t offset = field(code, 10, 6) * width;
    return with_width(immediate(transfer_kind(code), field(code, 2, 0), field(code, 5, 3), offset),
                      width);
}

Instruction compare_and_branch(std::uint32_t code, std::uint32_t pc) {
    const std::uint32_t offset = bit_at(bit(code, 9), 6) | field(code, 7, 3) << 1U;
    return immediate(bit(code, 11) ? Kind::cbnz : Kind::cbz, reg_zero, field(code, 2, 0),
                     pc + 4 + offset);
}

Instruction reverse(std::uint32_t code) {
    constexpr std::array kinds{Kind::rev, Kind::rev16, Kind::trap, Kind::revsh};
    const Kind kind = kinds[field(code, 7, 6)];
    if (kind == Kind::trap) return undefined();
    return make(kind, field(code, 2, 0), reg_zero, field(code, 5, 3));
}

Instruction miscellaneous(std::uint32_t code, std::uint32_t pc) {
    const unsigned low_byte = field(code, 7, 0);
    switch (field(code, 11, 8)) {
        case 0:
            return immediate(bit(code, 7) ? Kind::sub : Kind::add, reg_sp, reg_sp,
                             field(code, 6, 0) * 4);
        case 1:
        case 3:
        case 9:
        case 11: return compare_and_branch(code, pc);
        case 2:
            return with_width(make(Kind::extend, field(code, 2, 0), reg_zero, field(code, 5, 3)),
                              bit(code, 6) ? 1 : 2, !bit(code, 7));
        case 4:
        case 5: return multiple(false, reg_sp, low_byte | bit_at(bit(code, 8), reg_lr), true, true);
        case 6:
            if (field(code, 7, 5) != 3) return undefined();
            return immediate(Kind::cps, reg_zero, reg_zero, field(code, 4, 0));
        case 10: return reverse(code);
        case 12:
        case 13:
            return multiple(true, reg_sp, low_byte | bit_at(bit(code, 8), reg_pc), false, true);
        case 14:
            return low_byte == semihosting_number ? make(Kind::semihost)
                                                  : trap(FaultCause::breakpoint);
        case 15:
            if (field(code, 3, 0) == 0) return hint(field(code, 7, 4));
            return immediate(Kind::it, reg_zero, reg_zero, low_byte);
        default: return undefined();
    }
}

Instruction load_store_multiple(std::uint32_t code) {
    const unsigned rn = field(code, 10, 8);
    const unsigned list = field(code, 7, 0);
    const bool is_load = bit(code, 11);
    return multiple(is_load, rn, list, false, !(is_load && bit(list, rn)));
}

Instruction conditional_branch(std::uint32_t code, std::uint32_t pc) {
    const unsigned condition = field(code, 11, 8);
    if (condition == 14) return undefined();
    if (condition == 15) return make(Kind::svc);
    Instruction result = jump(Kind::branch, pc + 4 + sign_extend(code << 1U, 9));
    result.condition = static_cast<Condition>(condition);
    return result;
}

}  // namespace

Instruction narrow(std::uint32_t code, std::uint32_t pc, bool in_it) {
    const unsigned rd = field(code, 10, 8);
    const std::uint32_t words = field(code, 7, 0) * 4;
    switch (field(code, 15, 12)) {
        case 4:
            if (bit(code, 11)) return immediate(Kind::load, rd, reg_zero, literal_base(pc) + words);
            if (bit(code, 10)) return high_registers(code, pc);
            return with_flags(data_processing(code), !in_it);
        case 5: return register_offset(code);
        case 6: return immediate_offset(code, 4);
        case 7: return immediate_offset(code, 1);
        case 8: return immediate_offset(code, 2);
        case 9: return immediate(transfer_kind(code), rd, reg_sp, words);
        case 10:
            if (bit(code, 11)) return immediate(Kind::add, rd, reg_sp, words);
            return immediate(Kind::mov, rd, reg_zero, literal_base(pc) + words);
        case 11: return miscellaneous(code, pc);
        case 12: return load_store_multiple(code);
        case 13: return conditional_branch(code, pc);
        case 14: return jump(Kind::branch, pc + 4 + sign_extend(code << 1U, 12));
        default: return with_flags(shift_add_move(code), !in_it);
    }
}

}  // namespace cryptovp::cpu::decoder
