#include "platform/run/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "models/core/errors.h"
#include "platform/support/interrupts.h"
#include "platform/support/messages.h"
#include "rtl/cosim/cosim.h"

namespace cryptovp {

using cpu::Register;

namespace {

void print(const Explanation& explanation, Console& console) {
    console.make_way();
    if (!explanation.cause.empty()) print_error(explanation.cause);
    std::fputs(explanation.details.c_str(), stderr);
}

}  // namespace

Session::Session(Parts parts)
    : parts_(std::move(parts)),
      clock_(parts_.soc.clock()),
      cpu_(parts_.soc.cpu()),
      target_(cpu_, clock_),
      post_mortem_(cpu_, target_, parts_.image),
      semihosting_(*this, target_, parts_.files, semihosting_options()),
      check_alarm_(clock_, [this] { check(); }) {
    connect_cpu();
    parts_.warnings.where = [this] {
        const Cycle cycle = std::max(clock_.now(), notice_cycle_);
        return fmt::format("cycle {}, CPU at {}", cycle, post_mortem_.present_place());
    };
    if (parts_.options.is_strict) {
        parts_.warnings.on_misuse = [this](const std::string& message) {
            if (!status_) end(exit_status::stuck, post_mortem_.at_present(message));
        };
    }
    if (parts_.options.gdb_port) {
        debugger_ = std::make_unique<Debugger>(cpu_, target_, parts_.options, parts_.image.name);
    }
    if (parts_.instruction_trace != nullptr) parts_.instruction_trace->follow(0);
    clock_.queue().ignore_alarms(1);
    set_next_check();
    // Busy RTL makes cycles slow, so it brings the next check forward.
    parts_.soc.chip().cosim().on_progress(
        [this] { check_alarm_.set_by(clock_.now() + 1, Slot::edge); });
}

SemihostingOptions Session::semihosting_options() {
    const RunOptions& run = parts_.options;
    SemihostingOptions options;
    // Not the path, so that cycle counts do not depend on where the firmware is kept.
    options.arguments = {std::filesystem::path(parts_.image.name).stem().string()};
    options.arguments.insert(options.arguments.end(), run.arguments.begin(), run.arguments.end());
    options.seed = run.seed;
    options.clock_hz = clock_.megahertz() * 1e6;
    options.stack_top = parts_.image.word_at(parts_.image.vector_table);
    return options;
}

void Session::connect_cpu() {
    cpu::Hooks& hooks = cpu_.hooks();
    hooks.semihost = [this] { serve_semihosting(); };
    hooks.print = [this](const std::string& bytes) { parts_.console.write(bytes); };
    hooks.stopped = [this](const cpu::Stop& stop) { return on_stop(stop); };
    hooks.notice = [this](const std::string& text) {
        notice_cycle_ =
            cpu_.counters().cycles / parts_.configuration.settings.integer("cpu.clock_ratio");
        parts_.warnings.warn("cpu", text);
    };
    for (const std::uint32_t address : parts_.goals.addresses()) cpu_.add_breakpoint(address);
    // Output comes in the middle of an instruction, and only its end has a definite cycle.
    parts_.console.on_output = [this](std::string_view text) {
        if (parts_.goals.hear(text)) cpu_.request_halt();
    };
}

void Session::end_from_outside(int status, const std::string& cause) {
    if (!status_) end(status, cause.empty() ? Explanation{} : post_mortem_.at_present(cause));
}

int Session::finish() {
    find_reason_to_end();
    if (failure_) std::rethrow_exception(failure_);
    const std::string shortfall = parts_.goals.shortfall();
    if (status_ == 0 && !shortfall.empty()) status_ = EXIT_FAILURE;
    const int status = status_.value_or(exit_status::stuck);
    const bool has_crashed = status == exit_status::stuck && !explanation_.cause.empty();
    if (has_crashed && !parts_.options.gdb_port) {
        explanation_.details += "  To look around at this point, run again with --gdb PORT.\n";
    }
    print(explanation_, parts_.console);
    if (!shortfall.empty() && status != exit_status::interrupted) print_error(shortfall);
    if (debugger_) debugger_->report_end(status, has_crashed);
    return status;
}

void Session::find_reason_to_end() {
    try {
        clock_.queue().rethrow_failure();
    } catch (const SystemStuck& failure) {
        end_from_outside(exit_status::stuck, failure.what());
    }
    if (status_) return;
    if (is_interrupted()) end(exit_status::interrupted, {"interrupted"});
    if (cpu_.asleep() && !cpu_.in_fault_handler() && parts_.goals.allows_endless_wait()) end(0, {});
    end(exit_status::stuck, cpu_.asleep() ? post_mortem_.endless_sleep()
                                          : post_mortem_.at_present("the bus never answers"));
}

void Session::end(int status, Explanation explanation) {
    if (status_) return;
    status_ = status;
    explanation_ = std::move(explanation);
    target_.note_end();
    cpu_.end();
    clock_.queue().stop();
}

void Session::serve_semihosting() {
    // An exception must not unwind through translated code.
    try {
        const std::uint32_t operation = cpu_.read_register(Register::r0);
        const std::uint32_t argument = cpu_.read_register(Register::r1);
        cpu_.write_register(Register::r0, semihosting_.call(operation, argument));
    } catch (const std::exception&) {
        failure_ = std::current_exception();
        end(exit_status::bad_usage, {});
    }
    if (is_interrupted()) end(exit_status::interrupted, {"interrupted"});
}

cpu::Resume Session::on_stop(const cpu::Stop& stop) {
    if (stop.reason == cpu::StopReason::lockup) end(exit_status::stuck, post_mortem_.lockup());
    if (stop.reason == cpu::StopReason::fault_spin) {
        end(exit_status::stuck, post_mortem_.fault_spin());
    }
    follow_goals();
    if (status_) return cpu::Resume::end;
    if (parts_.taps.on_stop) parts_.taps.on_stop();
    const cpu::Resume resume = debugger_ ? debugger_->on_stop(stop) : cpu::Resume::run;
    if (resume == cpu::Resume::end) {
        end(exit_status::interrupted, {is_interrupted() ? "interrupted" : "ended by the debugger"});
    }
    return resume;
}

void Session::follow_goals() {
    Goals& goals = parts_.goals;
    const std::uint32_t pc = cpu_.read_register(Register::pc);
    goals.follow(clock_.now(), cpu_.asleep() ? std::nullopt : std::optional(pc));
    if (goals.ends_run()) return end(0, {});
    parts_.terminals.resume_input();
    check_alarm_.set_by(std::min(goals.deadline().value_or(never), never - 1), Slot::edge);
}

void Session::check() {
    const bool is_at_limit = clock_.now() >= parts_.options.max_cycles.value_or(never);
    watch_fault_handler(is_at_limit || is_interrupted());
    if (is_at_limit) {
        end(exit_status::cycle_limit,
            {fmt::format("--max-cycles was reached after {} cycles; the CPU is at {}; raise the "
                         "limit, or see why it is there",
                         clock_.now(), post_mortem_.present_place())});
    }
    if (clock_.now() >= parts_.goals.deadline().value_or(never)) {
        end(exit_status::cycle_limit,
            {fmt::format("the dialogue's timeout has passed; the CPU is at {}; raise it with a "
                         "line such as 'timeout 1e10', or see why it is there",
                         post_mortem_.present_place())});
    }
    if (is_interrupted()) end(exit_status::interrupted, {"interrupted"});
    watch_default_handler();
    if (debugger_) debugger_->check();
    if (parts_.instruction_trace != nullptr) parts_.instruction_trace->follow(clock_.now());
    parts_.console.flush();
    parts_.on_check();
    set_next_check();
}

// A handler that has effects may yet recover or reset the system, so the run goes on.
void Session::watch_fault_handler(bool is_last_check) {
    constexpr Cycle patience_cycles = 4'000'000;
    if (!cpu_.in_fault_handler()) return fault_since_.reset();
    if (!fault_since_) fault_since_ = clock_.now();
    const bool is_due = is_last_check || clock_.now() - *fault_since_ >= patience_cycles;
    if (!is_due || std::exchange(has_explained_fault_, true)) return;
    print(post_mortem_.unfinished_fault(), parts_.console);
}

// A watchdog may yet pre-empt the handler's endless loop, and reset the system.
void Session::watch_default_handler() {
    if (!post_mortem_.is_in_default_handler()) return;
    if (!cpu_.is_preemptible()) return end(exit_status::stuck, post_mortem_.unhandled_exception());
    if (std::exchange(has_explained_fault_, true)) return;
    print(post_mortem_.unhandled_exception(), parts_.console);
}

// The intervals are about a tenth of a second at the slowest. A sleep is not woken for a check.
void Session::set_next_check() {
    const Cycle interval = 1U << 19U;
    const Cycle due = std::max(clock_.now() + interval, clock_.next_due());
    const Cycle limit = parts_.options.max_cycles.value_or(never);
    const InstructionTrace* trace = parts_.instruction_trace;
    const Cycle trace_start = trace != nullptr ? trace->awaited_cycle().value_or(never) : never;
    const Cycle deadline = parts_.goals.deadline().value_or(never);
    check_alarm_.set(std::min({due, limit, trace_start, deadline, never - 1}), Slot::edge);
}

std::uint32_t Session::begin_region(const std::string& name) {
    last_region_ = std::max(last_region_ + 1, 1U);
    if (parts_.profiler.begin_region(name, last_region_, clock_.now())) {
        open_regions_[last_region_] = name;
        cpu_.mark_stack();
        if (parts_.taps.on_mark) parts_.taps.on_mark(name, true);
    } else {
        parts_.warnings.warn("profile",
                             "too many regions are open or named, so some are left out; end each, "
                             "and use at most 256 names");
    }
    return last_region_;
}

void Session::end_region(std::uint32_t handle) {
    const auto region = open_regions_.extract(handle);
    if (region.empty()) {
        return parts_.warnings.warn(
            "profile", "a region that is not open ended; end each once, by its handle");
    }
    parts_.profiler.end_region(region.mapped(), handle, clock_.now());
    if (parts_.taps.on_mark) parts_.taps.on_mark(region.mapped(), false);
}

void Session::declare_public(std::uint32_t address, std::uint32_t size) {
    if (parts_.taps.on_public) parts_.taps.on_public(address, size);
}

std::optional<std::string> Session::setting(const std::string& name) const {
    if (!parts_.configuration.settings.has(name)) return std::nullopt;
    return parts_.configuration.settings.text(name);
}

}  // namespace cryptovp
