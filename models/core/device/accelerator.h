// The model of rtl/common/accel_regs.sv: the registers and the job that every accelerator has.
#pragma once

#include <deque>
#include <string>

#include "models/core/accel_regs.h"
#include "models/core/bus/master_port.h"
#include "models/core/device/register_block.h"
#include "models/core/kernel/channel.h"
#include "models/core/probe/activity.h"

namespace cryptovp {

// ACCEL_ERROR_*, or a block's own code from ACCEL_ERROR_FIRST_OWN on.
using ErrorCode = uint8_t;

// A step's length, which must lie in a range. Throws UsageError if it is missing or outside.
Tick checked_ticks(const LatencyTable& table, const std::string& key, Tick least, Tick most);

class Accelerator : public RegisterBlock {
public:
    MasterLink* master_link() override { return has_master_ ? &master_ : nullptr; }
    void reset() override;

protected:
    struct Options {
        bool has_master = false;
        bool counts_own_jobs = false;  // One busy period serves a queue; it calls count_job().
    };
    Accelerator(const BlockContext& context, const Options& options);

    // Runs from the job's first busy tick, and returns in the first tick that is not busy: the one
    // after the RTL's done_i. A job lasts at least one tick.
    // One that ends with a common code is reported as a misuse; with the block's own, it is not.
    virtual ErrorCode run_job() = 0;
    // For run_job(): reports the misuse that ends the job in the block's own words, and gives
    // `code`.
    ErrorCode fail(ErrorCode code, const std::string& what);
    // The RTL's start_o, in the tick before run_job().
    virtual void on_start() {}
    // The RTL's abort_o: drop the job's state. Every thread is restarted, and the master stopped.
    virtual void on_abort() {}
    // The RTL's wipe_o, which comes with an abort: clear keys and whatever was derived from them.
    virtual void on_wipe() {}
    // Drives the interrupt lines from the enabled causes. The default has one line for all.
    virtual void drive_irqs(uint32_t causes);

    // For threads. They wait in the calling thread.
    Tick now() const { return clock().tick(clock_ratio_); }
    void wait_ticks(Tick ticks) { clock().current_thread().wait_ticks(ticks); }
    void wait_until(Tick tick) { clock().current_thread().wait_until(tick); }
    void compute_for(Tick ticks);
    void compute_for(Tick ticks, unsigned unit);
    MasterPort& master() { return master_; }

    // A further thread. Its body loops for ever, and starts afresh after an abort.
    void add_thread(const std::string& name, std::function<void()> body);
    // Restarts those threads and stops the master, for a job that fails midway.
    void restart_threads();

    unsigned clock_ratio() const { return clock_ratio_; }
    // The bus cycle in which a register of the RTL shows what it was given in this tick.
    Cycle cycle_of_next_tick() const { return divided(now() + 1, clock_ratio_); }
    BlockActivity& activity() { return activity_; }
    bool is_busy() const { return is_busy_; }
    uint32_t command() const { return command_.value(); }
    // A register whose writes are ignored during a job.
    Register& job_reg(uint32_t offset);

    // The RTL's start_i, from a register's callback: starts a job unless one is running.
    void start_job();
    // The RTL's error_i and cause_i, called in the tick after them or from a register's callback.
    // The first error since the start is kept. Neither ends the job.
    void report_error(ErrorCode code, const std::string& what);
    void raise(uint32_t causes);

private:
    void control(uint32_t bits);
    void abort();
    void serve_jobs();
    void record_error(ErrorCode code);
    void update_irqs();
    uint32_t status() const;

    unsigned clock_ratio_;
    bool has_master_;
    bool counts_own_jobs_;
    bool is_busy_ = false;
    bool is_done_ = false;
    bool is_failure_reported_ = false;
    Tick start_tick_ = 0;
    Register& irq_enable_ = reg(ACCEL_IRQ_ENABLE);
    Register& irq_status_ = reg(ACCEL_IRQ_STATUS);
    Register& error_ = reg(ACCEL_ERROR);
    Register& command_ = job_reg(ACCEL_COMMAND);
    BlockActivity activity_;
    MasterPort master_;
    Event started_;
    Thread job_thread_;
    std::deque<Thread> threads_;
};

}  // namespace cryptovp
