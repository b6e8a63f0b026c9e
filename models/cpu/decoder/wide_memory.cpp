// The 32-bit encodings of loads and stores: ARMv7-M Architecture Reference Manual, A5.3.5 to
// A5.3.10.
#include "models/cpu/decoder/builders.h"

namespace cryptovp::cpu::decoder {
namespace {

void set_indexing(Instruction& instruction, std::uint32_t distance, bool adds, bool indexes,
                  bool updates) {
    const std::int32_t offset = adds ? as_signed(distance) : -as_signed(distance);
    instruction.imm = indexes ? offset : 0;
    instruction.writeback = static_cast<std::int16_t>(updates ? offset : 0);
}

// False for an encoding that has no addressing mode.
bool set_address(Instruction& instruction, std::uint32_t code, std::uint32_t pc) {
    if (instruction.rn == reg_pc) {
        set_indexing(instruction, field(code, 11, 0), bit(code, 23), true, false);
        instruction.imm += literal_base(pc);
        return instruction.kind == Kind::load;
    }
    if (bit(code, 23)) {
        instruction.imm = field(code, 11, 0);
        return true;
    }
    if (bit(code, 11)) {
        set_indexing(instruction, field(code, 7, 0), bit(code, 9), bit(code, 10), bit(code, 8));
        instruction.variant = field(code, 10, 8) == 6 ? variant::unprivileged : 0;
        return bit(code, 10) || bit(code, 8);
    }
    instruction.rm = field(code, 3, 0);
    instruction.amount = field(code, 5, 4);
    return field(code, 10, 6) == 0;
}

Instruction exclusive_or_table(std::uint32_t code, std::uint32_t pc) {
    const bool is_load = bit(code, 20);
    const unsigned rn = field(code, 19, 16);
    Instruction result = immediate(is_load ? Kind::load_exclusive : Kind::store_exclusive,
                                   field(code, 15, 12), rn, 0);
    if (!bit(code, 23)) {
        result.imm = field(code, 7, 0) * 4;
        result.ra = field(code, 11, 8);
        return result;
    }
    const unsigned width = bit(code, 4) ? 2 : 1;
    if (field(code, 7, 5) == 2) {
        result.ra = field(code, 3, 0);
        return with_width(result, width);
    }
    if (field(code, 7, 5) != 0 || !is_load) return undefined();
    result = make(Kind::table_branch, reg_zero, rn, field(code, 3, 0));
    result.amount = width - 1;
    result.imm = rn == reg_pc ? pc + 4 : 0;
    return with_width(result, width);
}

}  // namespace

Instruction wide_single_transfer(std::uint32_t code, std::uint32_t pc) {
    const bool is_load = bit(code, 20);
    const bool is_signed = bit(code, 24);
    const unsigned width = 1U << field(code, 22, 21);
    if (width == 8 || (is_signed && (!is_load || width == 4))) return undefined();
    Instruction result =
        immediate(is_load ? Kind::load : Kind::store, field(code, 15, 12), field(code, 19, 16), 0);
    if (!set_address(result, code, pc)) return undefined();
    if (is_load && result.rd == reg_pc) {
        if (width != 4) return make(Kind::nop);  // PLD, PLI and unallocated memory hints.
        result.kind = Kind::load_pc;
    }
    return with_width(result, width, is_signed);
}

Instruction wide_multiple_transfer(std::uint32_t code) {
    if (bit(code, 24) == bit(code, 23)) return undefined();
    return multiple(bit(code, 20), field(code, 19, 16), field(code, 15, 0), bit(code, 24),
                    bit(code, 21));
}

Instruction wide_dual_transfer(std::uint32_t code, std::uint32_t pc) {
    if (!bit(code, 24) && !bit(code, 21)) return exclusive_or_table(code, pc);
    Instruction result =
        make(bit(code, 20) ? Kind::load_dual : Kind::store_dual, field(code, 15, 12),
             field(code, 19, 16), reg_zero, field(code, 11, 8));
    set_indexing(result, field(code, 7, 0) * 4, bit(code, 23), bit(code, 24), bit(code, 21));
    if (result.rn == reg_pc) result.imm += literal_base(pc);
    return with_width(result, 2);
}

}  // namespace cryptovp::cpu::decoder
