#include "models/cpu/system_link.h"

#include "models/core/bus/direct_access.h"
#include "models/cpu/system/exceptions.h"

namespace cryptovp::cpu {
namespace {

// The debugger's server runs on this stack too.
constexpr std::size_t stack_bytes = std::size_t{1} << 21U;

bool may_interrupt(const Machine& m, unsigned line) {
    return line >= interrupt_count || can_take(m, exception::first_interrupt + line);
}

}  // namespace

SystemLink::SystemLink(Clock& clock, MasterPort& port, const Config& config)
    : core_(*this, config),
      clock_(clock),
      port_(port),
      ratio_(config.clock_ratio),
      thread_(clock, "cpu", [this] { core_.run(); }, {1, Slot::cpu, stack_bytes}) {
    clock.queue().on_pause([this] {
        if (m_.lookahead.is_ahead()) rewind();
    });
}

void SystemLink::attach(Window& window, Ram& ram, bool is_read_only) {
    window = {ram.data(), ram.base(), ram.size(), ram.wait_cycles(), is_read_only};
    ram.watch([this, &window](Address address, std::uint32_t size, bool is_write) {
        const std::uint32_t offset = address - window.base;
        if (is_write) return core().machine().cache.written(window, offset, size);
        const bool may_be_early = m_.lookahead.is_ahead() && window.bytes == m_.sram.bytes;
        if (may_be_early && m_.lookahead.has_stored(offset, size)) rewind();
    });
}

void SystemLink::attach(unsigned number, Line& line) {
    const auto follow = [this, number, &line](bool level) {
        if (level && m_.lookahead.is_ahead() && may_interrupt(m_, number)) rewind();
        core_.drive_line({line.since() * ratio_, number, level});
        wake_at(line.since());
    };
    line.listen(follow);
    if (line.level()) follow(true);
}

void SystemLink::wake_at(Cycle cycle) {
    if (sleeping_) thread_.wake_at(cycle);
}

void SystemLink::flush_events() {
    if (m_.lookahead.is_ahead()) return m_.lookahead.flush_certain_events();
    m_.events.flush();
}

// The CPU has had its turn in a cycle once the clock has passed its slot.
void SystemLink::rewind() {
    m_.lookahead.rewind(clock_.state_cycle() * ratio_);
    thread_.wake_at(bus_cycle(m_.cycle));
}

std::uint64_t SystemLink::sleep(std::uint64_t until) {
    m_.bus_windows.end_grant();
    if (until != never) thread_.wake_at(bus_cycle(until));
    sleeping_ = true;
    thread_.sleep();
    sleeping_ = false;
    return now() + ratio_ - 1;
}

[[gnu::flatten]] BusResult SystemLink::transfer(const BusRequest& request, std::uint64_t cycle) {
    BusCommand command;
    command.address = request.address;
    command.beats = request.beats;
    command.beat_bytes = request.width;
    command.is_write = request.is_write;
    command.hprot =
        (request.op != nullptr ? hprot_data : 0) | (request.is_privileged ? hprot_privileged : 0);
    if (request.is_locked) command.lock = request.is_write ? Lock::last : Lock::more_follows;
    command.is_poll = poll_finder_.is_poll(request);
    catch_up(cycle);
    const Cycle data_cycles = port_.data_cycles();
    const BusOutcome outcome = port_.run_now(command, request.data);
    if (outcome.is_status) polled_bus_ = port_.direct_access();
    if (outcome.has_unknown_role && !outcome.is_error) poll_finder_.note(request);
    return {now(), outcome.beats_done, outcome.is_status, deadline(),
            static_cast<std::uint32_t>(port_.data_cycles() - data_cycles)};
}

RepeatedRead SystemLink::read_again(std::uint32_t address, unsigned width, std::uint64_t cycle) {
    if (polled_bus_ == nullptr) return {};
    const Moment earliest = queue_.earliest();
    const Cycle first = bus_cycle(cycle);
    const DirectRead read = polled_bus_->read_again(address, width, first);
    if (read.data_cycles == 0) return {};
    if (queue_.earliest() != earliest) renew_deadline();
    return {(first + 1 + read.data_cycles) * ratio_, read.value, read.data_cycles, read.is_error};
}

[[gnu::noinline]] void SystemLink::renew_deadline() {
    m_.deadline = deadline();
    m_.update_limit();
}

bool SystemLink::debug_transfer(std::uint32_t address, void* data, std::size_t size,
                                bool is_write) {
    return port_.debug_access(address, static_cast<std::uint8_t*>(data), size, is_write);
}

std::optional<Window> SystemLink::find_memory(std::uint32_t address) {
    const DirectAccess* bus = port_.direct_access();
    const DirectTarget* target = bus != nullptr ? bus->memory_at(address) : nullptr;
    if (target == nullptr) return std::nullopt;
    const Ram& ram = *target->memory;
    return Window{ram.data(), target->base, ram.plain_bytes(), ram.wait_cycles(),
                  target->is_read_only};
}

// The private memories are watched from the start, and so are their aliases.
void SystemLink::watch_writes(const Window& window) {
    if (window.bytes == m_.sram.bytes || window.bytes == m_.code.bytes) return;
    Ram& ram = *port_.direct_access()->memory_at(window.base)->memory;
    // Any other alias is at most as large as the one that was found first.
    const Window* first = nullptr;
    m_.for_each_alias(window,
                      [&](const Window& alias) { first = first != nullptr ? first : &alias; });
    ram.watch([this, first, &ram](Address address, std::uint32_t size, bool is_write) {
        if (is_write) m_.cache.written(*first, address - ram.base(), size);
    });
}

BusGrant SystemLink::ask_for_bus(std::uint64_t cycle) {
    const BulkTerms terms = port_.direct_access()->grant(cycle);
    return {terms.until, terms.end_at_calls};
}

void SystemLink::account(const Window& window, const BusTotals& totals) {
    const Cycle cycles = totals.beats * (1 + window.wait_states);
    port_.direct_access()->account(window.base, {totals.start, totals.beats, totals.bytes, cycles});
}

}  // namespace cryptovp::cpu
