#include "models/core/device/accelerator.h"

#include <fmt/format.h>

#include <utility>

#include "models/core/errors.h"

namespace cryptovp {
namespace {

const char* cause_of(ErrorCode code) {
    switch (code) {
        case ACCEL_ERROR_COMMAND: return "its command names no operation of this build";
        case ACCEL_ERROR_ARGUMENT: return "a length, address or operand is out of range";
        case ACCEL_ERROR_BUS: return "one of its addresses gave a bus error";
        case ACCEL_ERROR_PROGRAM: return "its program is missing, damaged, or for other hardware";
        default: return "see the register ERROR";
    }
}

}  // namespace

Tick checked_ticks(const LatencyTable& table, const std::string& key, Tick least, Tick most) {
    const Tick ticks = table.at(key);
    if (ticks >= least && ticks <= most) return ticks;
    throw UsageError(fmt::format(
        "the latency table of {0} gives '{1}' {2} ticks, but it must be at {3} {4}; write it "
        "again with 'cryptovp calibrate {0}'",
        table.block, key, ticks, ticks < least ? "least" : "most", ticks < least ? least : most));
}

Accelerator::Accelerator(const BlockContext& context, const Options& options)
    : RegisterBlock(context),
      clock_ratio_(context.clock_ratio()),
      has_master_(options.has_master),
      counts_own_jobs_(options.counts_own_jobs),
      activity_(context),
      master_(context.clock),
      started_(context.clock),
      job_thread_(context.clock, "jobs", [this] { serve_jobs(); }, {clock_ratio_}) {
    reg(ACCEL_CONTROL).on_write([this](uint32_t bits, unsigned) { control(bits); });
    reg(ACCEL_STATUS).on_read([this](unsigned) { return status(); });
    irq_enable_.on_write([this](uint32_t, unsigned) { update_irqs(); });
    irq_status_.on_write([this](uint32_t, unsigned) { update_irqs(); });
}

void Accelerator::reset() {
    RegisterBlock::reset();
    master_.reset();
    control(ACCEL_CONTROL_WIPE_MASK);
    activity_.end_all();
    update_irqs();
}

void Accelerator::control(uint32_t bits) {
    if ((bits & (ACCEL_CONTROL_ABORT_MASK | ACCEL_CONTROL_WIPE_MASK)) != 0) {
        abort();
        if ((bits & ACCEL_CONTROL_WIPE_MASK) != 0) on_wipe();
    } else if ((bits & ACCEL_CONTROL_START_MASK) != 0) {
        if (is_busy_) report_error(ACCEL_ERROR_BUSY, "a start during a job was ignored");
        start_job();
    }
}

void Accelerator::start_job() {
    if (is_busy_) return;
    is_busy_ = true;
    is_done_ = false;
    is_failure_reported_ = false;
    start_tick_ = now() + 1;
    error_.set(ACCEL_ERROR_NONE);
    on_start();
    started_.notify();
}

void Accelerator::abort() {
    is_busy_ = false;
    is_done_ = false;
    error_.set(ACCEL_ERROR_NONE);
    job_thread_.restart();
    restart_threads();
    on_abort();
}

void Accelerator::serve_jobs() {
    for (;;) {
        while (!is_busy_) started_.wait();
        wait_until(start_tick_);
        const ActivitySpan busy(activity_, Activity::busy);
        const ErrorCode code = run_job();
        wait_until(start_tick_ + 1);
        is_busy_ = false;
        is_done_ = true;
        if (code != ACCEL_ERROR_NONE) record_error(code);
        if (code != ACCEL_ERROR_NONE && code < ACCEL_ERROR_FIRST_OWN && !is_failure_reported_) {
            misuse(std::string("a job failed: ") + cause_of(code));
        }
        if (!counts_own_jobs_) activity_.count_job();
        raise(ACCEL_IRQ_STATUS_DONE_MASK);
    }
}

ErrorCode Accelerator::fail(ErrorCode code, const std::string& what) {
    is_failure_reported_ = true;
    misuse("a job failed: " + what);
    return code;
}

void Accelerator::compute_for(Tick ticks) {
    const ActivitySpan compute(activity_, Activity::compute);
    wait_ticks(ticks);
}

void Accelerator::compute_for(Tick ticks, unsigned unit) {
    const UnitSpan span(activity_, unit);
    compute_for(ticks);
}

void Accelerator::add_thread(const std::string& name, std::function<void()> body) {
    threads_.emplace_back(clock(), name, std::move(body), ThreadOptions{clock_ratio_});
}

void Accelerator::restart_threads() {
    for (Thread& thread : threads_) thread.restart();
    master_.abort();
}

Register& Accelerator::job_reg(uint32_t offset) {
    return reg(offset).lock_while([this] { return is_busy_; });
}

void Accelerator::report_error(ErrorCode code, const std::string& what) {
    misuse(what);
    record_error(code);
}

void Accelerator::record_error(ErrorCode code) {
    if (error_.value() == ACCEL_ERROR_NONE) error_.set(code);
    raise(ACCEL_IRQ_STATUS_ERROR_MASK);
}

void Accelerator::raise(uint32_t causes) {
    irq_status_.set(irq_status_.value() | causes);
    update_irqs();
}

void Accelerator::update_irqs() {
    drive_irqs(irq_status_.value() & irq_enable_.value());
}

void Accelerator::drive_irqs(uint32_t causes) {
    context().irq().set(causes != 0, clock().state_cycle());
}

uint32_t Accelerator::status() const {
    return (is_busy_ ? ACCEL_STATUS_BUSY_MASK : 0) | (is_done_ ? ACCEL_STATUS_DONE_MASK : 0) |
           (error_.value() != ACCEL_ERROR_NONE ? ACCEL_STATUS_ERROR_MASK : 0);
}

}  // namespace cryptovp
