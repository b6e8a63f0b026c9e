// The thread that issues instructions, and lets their cycles pass.
#include <fmt/format.h>

#include "models/hydra/model.h"

namespace cryptovp::hydra {

void Hydra::issue_instructions() {
    for (;;) {
        stall_until(is_running_);
        issued_ = 0;
        issue_cycle_ = present_cycle_ = 0;
        outcome_ = ACCEL_ERROR_NONE;
        while (outcome_ == ACCEL_ERROR_NONE && issued_ < header_.instruction_count) {
            outcome_ = issue_line(lines_[issued_ / HYDRA_LINE_WORDS % lines_.size()]);
        }
        if (outcome_ != ACCEL_ERROR_NONE) {
            const bool conflicts = outcome_ == HYDRA_ERROR_CONFLICT;
            fail(outcome_,
                 fmt::format("instruction {} {}", issued_,
                             conflicts ? "conflicts with an earlier one" : "is not valid here"));
        } else if (core_.is_at_work(issue_cycle_)) {
            outcome_ = fail(HYDRA_ERROR_CONFLICT, "the program ends while a unit is at work");
        }
        is_running_ = never;
        set(has_stopped_, for_control_);
    }
}

ErrorCode Hydra::issue_line(CacheLine& line) {
    if (line.is_filled > now()) {
        const UnitSpan starved(activity(), index_of(Part::starved, target_.hardware));
        stall_until(line.is_filled);
    }
    const uint32_t count = line.count;
    for (uint32_t i = 0; i < count; ++i, ++issued_) {
        const Instruction in = decode(cache_[issued_ % cache_.size()]);
        const bool is_call = in.op == Op::call && is_in_reach(in, issued_);
        ErrorCode code = issue(is_call ? Instruction{Op::wait} : in);
        if (code != ACCEL_ERROR_NONE) return code;
        if (i + 1 == count) {
            run_to(issue_cycle_);
            line.is_filled = never;
            set(line.is_free, for_control_);
        }
        issue_cycle_ += 1 + in.gap;
        if (is_call) code = issue_call(in);
        if (code != ACCEL_ERROR_NONE) return code;
    }
    retire_before(issue_cycle_);
    run_to(issue_cycle_);
    return ACCEL_ERROR_NONE;
}

ErrorCode Hydra::issue_call(const Instruction& call) {
    const uint32_t first = issued_ - call.a;
    for (uint32_t index = first; index < first + call.b; ++index) {
        const Instruction in = decode(cache_[index % cache_.size()]);
        if (const ErrorCode code = issue(in); code != ACCEL_ERROR_NONE) return code;
        issue_cycle_ += 1 + in.gap;
    }
    return ACCEL_ERROR_NONE;
}

inline ErrorCode Hydra::issue(const Instruction& in) {
    if (transfer_) retire_before(issue_cycle_ + 1);
    const ErrorCode code = core_.issue(in, issue_cycle_);
    if (code != ACCEL_ERROR_NONE) {
        run_to(issue_cycle_);
    } else if (in.unit == transfer_unit) {
        start_transfer(in);
    }
    return code;
}

void Hydra::start_transfer(const Instruction& in) {
    run_to(issue_cycle_);
    transfer_ = Transfer{in, issue_cycle_ + core_.timing().transfer_cycles - 1};
    if (in.op == Op::store) transfer_->data = core_.stored(in.d);
    set(transfer_->is_requested, for_control_);
}

// A transfer's last cycle cannot pass until the bus has done its part.
void Hydra::retire_before(ProgramCycle cycle) {
    if (!transfer_ || transfer_->last_cycle >= cycle) return;
    Transfer& transfer = *transfer_;
    run_to(transfer.last_cycle);
    stall_until(transfer.has_arrived);
    if (transfer.instruction.op == Op::load) {
        core_.finish_load(transfer.instruction.d, transfer.data);
    }
    transfer_.reset();
}

void Hydra::run_to(ProgramCycle cycle) {
    if (cycle == present_cycle_) return;
    bookings_.run(present_cycle_, cycle);
    compute_for(cycle - present_cycle_);
    present_cycle_ = cycle;
}

void Hydra::stall_until(const Flag& flag) {
    while (flag == never) for_core_.wait();
    wait_until(flag);
}

}  // namespace cryptovp::hydra
