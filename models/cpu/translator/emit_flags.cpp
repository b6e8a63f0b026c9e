// Flags go to the frame where they are live, and are tested in the host's flags where possible.
#include "models/cpu/translator/emitter.h"

namespace cryptovp::cpu::x64 {
namespace {

using x86::CondCode;

x86::Mem nz_slot(unsigned size) {
    return frame_slot(offsetof(Frame, nz), size);
}

x86::Mem carry_slot() {
    return frame_slot(offsetof(Frame, c), 1);
}

x86::Mem overflow_slot() {
    return frame_slot(offsetof(Frame, v), 1);
}

}  // namespace

// Changes no register but rcx.
CondCode Emitter::test(Condition condition) {
    // As after a subtraction. Each odd condition is the opposite of the one before it.
    constexpr std::array codes{CondCode::kE, CondCode::kAE, CondCode::kS, CondCode::kO,
                               CondCode::kA, CondCode::kGE, CondCode::kG};
    const auto number = static_cast<unsigned>(condition);
    const auto positive = static_cast<Condition>(number & ~1U);
    const bool tests_result = positive == Condition::eq || positive == Condition::mi;
    CondCode code = codes[number / 2];
    if (host_flags_ == HostFlags::none || (host_flags_ == HostFlags::nz && !tests_result)) {
        code = test_in_frame(positive);
    } else if (host_flags_ == HostFlags::add && positive == Condition::cs) {
        code = CondCode::kC;
    } else if (host_flags_ == HostFlags::add && positive == Condition::hi) {
        a_.cmc();
        host_flags_ = HostFlags::sub;
    }
    return number % 2 == 0 ? code : x86::negateCond(code);
}

CondCode Emitter::test_in_frame(Condition condition) {
    const asmjit::Imm negative_bits(static_cast<std::int64_t>(Flags::negative_bits));
    host_flags_ = HostFlags::none;
    switch (condition) {
        case Condition::eq: a_.cmp(nz_slot(4), 0); return CondCode::kE;
        case Condition::cs: a_.cmp(carry_slot(), 0); return CondCode::kNE;
        case Condition::mi: a_.test(nz_slot(8), negative_bits); return CondCode::kNE;
        case Condition::vs: a_.cmp(overflow_slot(), 0); return CondCode::kNE;
        case Condition::hi:  // C - Z > 0
            a_.movzx(x86::ecx, carry_slot());
            a_.cmp(nz_slot(4), 1);
            a_.sbb(x86::ecx, 0);
            return CondCode::kG;
        default: break;
    }
    a_.xor_(x86::ecx, x86::ecx);
    a_.test(nz_slot(8), negative_bits);
    a_.setnz(x86::cl);
    a_.xor_(x86::cl, overflow_slot());
    if (condition == Condition::gt) {  // (N ^ V) + Z == 0
        a_.cmp(nz_slot(4), 1);
        a_.adc(x86::cl, 0);
    }
    return CondCode::kE;
}

// Puts the guest's C, or its inverse, in the host's CF.
void Emitter::load_carry(bool inverted) {
    if (host_flags_ != HostFlags::add && host_flags_ != HostFlags::sub) a_.cmp(carry_slot(), 1);
    if (inverted == (host_flags_ == HostFlags::add)) a_.cmc();
    host_flags_ = HostFlags::none;
}

void Emitter::store_nz(const x86::Gp& result) {
    if (is_live(flag::nz)) a_.mov(nz_slot(8), result.r64());
}

void Emitter::store_carry() {
    a_.setc(carry_slot());
}

// After the host instruction that computed `result`.
void Emitter::store_flags(const x86::Gp& result, HostFlags kind) {
    host_flags_ = op_->sets_flags ? kind : HostFlags::none;
    store_nz(result);
    if (kind == HostFlags::nz) return;
    if (is_live(flag::c))
        a_.set(kind == HostFlags::add ? CondCode::kC : CondCode::kNC, carry_slot());
    if (is_live(flag::v)) a_.seto(overflow_slot());
}

}  // namespace cryptovp::cpu::x64
