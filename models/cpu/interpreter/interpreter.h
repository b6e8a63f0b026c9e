// The reference engine: threaded code over decoded blocks.
#pragma once

#include <cstdint>

#include "models/cpu/machine.h"

namespace cryptovp::cpu {

void bind_handlers(Op& op, CoreType core);

// Runs from `op` to a taken branch, the limit or the end of its block, and leaves the machine at
// the next instruction. After a Trap, call unwind().
void interpret(Machine& m, const Op* op);
// Goes on through branches too, while their targets are cached blocks with no breakpoint.
void interpret_freely(Machine& m, const Op* op);
void interpret_one(Machine& m, const Op* op);
// Moves the machine to the instruction that trapped.
void unwind(Machine& m);

// Reports a fall from the end of a block into another function.
void fall_through(Machine& m, const Op& end);

// These end a branch instruction, whose own cycles are still to be added to `m.cycle`.
inline void take_branch(Machine& m, const Op& op, std::uint32_t target) {
    m.cycle += op.price.refill;
    m.pc = target;
    m.branched = true;
    if (!op.reports(target)) return;
    const std::uint32_t link = op.flow == Flow::call ? op.pc + op.size : 0;
    m.events.add({m.cycle + op.cycles, target, m.r[reg_sp] & ~3U, link, op.flow});
}

inline void branch_exchange(Machine& m, const Op& op, std::uint32_t target) {
    if (target >= 0xf0000000 && m.exception != 0 && op.kind != Kind::blx) {
        m.exc_return = target;
        m.pc = op.pc;
        m.branched = true;
        m.request(Request::exception_return);
        return;
    }
    if (!bit(target, 0)) {
        m.thumb = false;
        m.call_attention();
    }
    take_branch(m, op, target & ~1U);
}

}  // namespace cryptovp::cpu
