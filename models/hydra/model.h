// The model of rtl/hydra/hydra_top.sv. hydra.cpp has Top Control, and issue.cpp the other thread.
#pragma once

#include <array>
#include <optional>

#include "models/core/device/accelerator.h"
#include "models/hydra/core.h"

namespace cryptovp::hydra {

// The job's thread is Top Control, which owns the master port: it fills the instruction cache and
// moves data. A second thread issues the instructions, a cache line at a time.
class Hydra : public Accelerator {
public:
    explicit Hydra(const BlockContext& context);

private:
    // A flip-flop between the threads: the first tick in which it shows as set, or `never`.
    using Flag = Tick;

    // One of the lines that are filled ahead of the program.
    struct CacheLine {
        uint32_t count = 0;
        Flag is_filled = never;
        Flag is_free = 0;
    };

    struct Transfer {
        Instruction instruction;
        ProgramCycle last_cycle = 0;
        Element data{};
        Flag is_requested = never;
        Flag has_arrived = never;
    };

    ErrorCode run_job() override;
    void on_abort() override;
    void on_wipe() override;

    ErrorCode read_header();
    ErrorCode refuse_header();
    ErrorCode serve_core();
    bool fetch_line(CacheLine& line, uint32_t first_word);
    bool move_data(Transfer& transfer);

    void issue_instructions();
    ErrorCode issue_line(CacheLine& line);
    ErrorCode issue_call(const Instruction& call);
    ErrorCode issue(const Instruction& in);
    void start_transfer(const Instruction& in);
    void run_to(ProgramCycle cycle);
    void stall_until(const Flag& flag);
    void retire_before(ProgramCycle cycle);
    void set(Flag& flag, Event& event);

    Target target_;
    Register& program_ = job_reg(HYDRA_PROGRAM);
    Register& source_ = job_reg(HYDRA_SOURCE);
    Register& destination_ = job_reg(HYDRA_DESTINATION);
    Register& scratch_ = job_reg(HYDRA_SCRATCH);

    Header header_;
    UnitBookings bookings_;
    Core core_;
    std::array<uint32_t, HYDRA_CACHE_WORDS> cache_{};  // A ring.
    std::array<CacheLine, HYDRA_CACHE_LINES> lines_;
    std::optional<Transfer> transfer_;
    Flag is_running_ = never;
    Flag has_stopped_ = never;
    ErrorCode outcome_ = ACCEL_ERROR_NONE;
    Event for_control_{clock()};
    Event for_core_{clock()};

    uint32_t issued_ = 0;             // The index in the program, which stands still during a call.
    ProgramCycle issue_cycle_ = 0;    // Of the next instruction.
    ProgramCycle present_cycle_ = 0;  // The one that the issuing thread has waited for.
};

}  // namespace cryptovp::hydra
