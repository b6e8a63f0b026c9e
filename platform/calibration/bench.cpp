#include "platform/calibration/bench.h"

#include <fmt/format.h>

#include <array>
#include <deque>
#include <random>
#include <utility>

#include "models/core/accel_regs.h"
#include "models/core/errors.h"
#include "models/modules/host_module.h"
#include "platform/calibration/latency_file.h"
#include "platform/calibration/own_kernel.h"
#include "platform/system/chip.h"

namespace cryptovp {
namespace {

constexpr uint32_t sram_bytes = 4 << 20;
constexpr uint32_t shared_bytes = 16 << 20;
constexpr Address first_block_base = 0x5000'0000;

Settings make_settings(const std::vector<BenchBlock>& blocks, const SettingValues& values) {
    Settings settings;
    settings.declare(BusConfig::specs());
    settings.declare(SettingSpec::integer("sram.wait_states", 0, 0, 15, ""));
    settings.declare(SettingSpec::integer("shared.wait_states", 0, 0, 15, ""));
    for (const BenchBlock& block : blocks) settings.declare(block.type.all_settings());
    for (const auto& [name, value] : values) settings.set(name, value);
    return settings;
}

std::vector<unsigned> take_lines(unsigned& next_line, size_t count) {
    std::vector<unsigned> lines(count);
    for (unsigned& line : lines) line = next_line++;
    return lines;
}

ChipSpec chip_spec(const std::vector<BenchBlock>& blocks, const Settings& settings,
                   const BenchOptions& options) {
    const auto wait_cycles = [&](const std::string& memory) {
        return static_cast<unsigned>(settings.integer(memory + ".wait_states"));
    };
    ChipSpec spec{BusConfig::from(settings), options.bus == Implementation::rtl};
    spec.memories = {{"sram", Bench::sram_base, sram_bytes, wait_cycles("sram")},
                     {"shared", Bench::shared_base, shared_bytes, wait_cycles("shared")}};
    spec.memories.front().has_private_port = true;
    Address next_base = first_block_base;
    unsigned next_irq = 0;
    unsigned next_request = 0;
    for (const BenchBlock& block : blocks) {
        const BlockType& type = block.type;
        const bool is_rtl = block.implementation == Implementation::rtl;
        const bool needs_table = !block.latencies && !is_rtl;
        spec.blocks.push_back({{type, type.name, block.base.value_or(next_base), settings,
                                needs_table ? built_in_latencies(type.name)
                                            : block.latencies.value_or(LatencyTable{})},
                               take_lines(next_irq, type.interrupts.size()),
                               take_lines(next_request, type.request_count),
                               is_rtl,
                               block.rtl});
        next_base += type.size;
    }
    return spec;
}

}  // namespace

struct Bench::Parts {
    Parts(const std::vector<BenchBlock>& blocks, const SettingValues& values,
          const BenchOptions& options)
        : settings(make_settings(blocks, values)), spec(chip_spec(blocks, settings, options)) {}

    // The caller's thread does the action, and then stops the queue.
    void perform(std::function<void()> new_action) {
        action = std::move(new_action);
        caller.wake_at(clock.now());
        domain.queue().resume();
        run_kernel();
        domain.queue().rethrow_failure();
    }

    void serve_caller() {
        for (;;) {
            if (action) action();
            action = nullptr;
            domain.queue().stop();
            caller.sleep();
        }
    }

    Settings settings;
    ChipSpec spec;
    OwnKernel kernel;
    Domain domain{"clock-domain", settings.real("bus.clock_mhz")};
    Clock& clock = domain.clock();
    Tally tally{clock};
    HostModule host{"cpu", domain};
    Chip chip{domain, spec, host, tally, tally};
    std::deque<MasterPort> further_ports;
    std::deque<Thread> further_threads;
    std::function<void()> action;
    Event irq_changed{clock};
    Alarm deadline{clock,
                   [] { throw SystemStuck("the bench waited in vain until its last cycle"); }};
    Thread caller{clock, "caller", [this] { serve_caller(); }, {1, Slot::cpu}};
};

Bench::Bench(const BlockType& type, Implementation implementation, const SettingValues& values)
    : Bench({{type, implementation}}, values) {}

Bench::Bench(const std::vector<BenchBlock>& blocks, const SettingValues& values,
             const BenchOptions& options)
    : parts_(std::make_unique<Parts>(blocks, values, options)) {
    Parts& parts = *parts_;
    for (const BlockSpec& block : parts.spec.blocks) {
        for (const unsigned line : block.irqs) {
            irq(line).listen([&parts](bool) { parts.irq_changed.notify_now(); });
        }
    }
    if (!options.wave_path.empty()) cosim().open_waves(options.wave_path, options.wave_path);
    parts.deadline.set(options.most_cycles, Slot::edge);
    parts.domain.set_sync_interval(sc_core::SC_ZERO_TIME);
    parts.domain.queue().on_stop(sc_core::sc_pause);
    // This only elaborates, so that the bus has its masters and slaves.
    parts.domain.queue().stop();
    run_kernel();
}

Bench::~Bench() = default;

BusOutcome Bench::transfer(const BusCommand& command, void* data) {
    BusOutcome outcome;
    parts_->perform([&] { outcome = parts_->host.port.run_now(command, data); });
    return outcome;
}

uint32_t Bench::access(uint32_t offset, uint32_t value, bool is_write) {
    if (transfer({base() + offset, 1, 4, is_write}, &value).is_error) {
        throw std::runtime_error(fmt::format("{} refused a {} at offset 0x{:x}", type().name,
                                             is_write ? "write" : "read", offset));
    }
    return value;
}

uint32_t Bench::read(uint32_t offset) {
    return access(offset, 0, false);
}

void Bench::write(uint32_t offset, uint32_t value) {
    access(offset, value, true);
}

void Bench::wait_cycles(Cycle cycles) {
    parts_->perform([&] { parts_->caller.wait_ticks(cycles); });
}

void Bench::wait_for_irq(size_t index) {
    if (index >= type().interrupts.size()) {
        throw UsageError(
            fmt::format("{0} has no interrupt line {1} to wait for; give it with the "
                        "key interrupt",
                        type().name, index));
    }
    const Line& line = irq(static_cast<unsigned>(index));
    parts_->perform([&] {
        while (!line.level()) parts_->irq_changed.wait();
        parts_->caller.wait_until(line.since());
    });
}

void Bench::start_job(uint32_t command) {
    write(ACCEL_IRQ_STATUS, ACCEL_IRQ_STATUS_DONE_MASK);
    write(ACCEL_IRQ_ENABLE, ACCEL_IRQ_ENABLE_DONE_MASK);
    write(ACCEL_COMMAND, command);
    write(ACCEL_CONTROL, ACCEL_CONTROL_START_MASK);
}

uint32_t Bench::finish_job() {
    wait_for_irq();
    return read(ACCEL_ERROR);
}

uint32_t Bench::run_job(uint32_t command) {
    start_job(command);
    return finish_job();
}

void Bench::add_master(const std::string& name, std::function<void(Thread&, MasterPort&)> body) {
    MasterPort& port = parts_->further_ports.emplace_back(clock());
    bus().add_master(name, port);
    parts_->further_threads.emplace_back(clock(), name, [this, &port, body = std::move(body)] {
        body(clock().current_thread(), port);
    });
}

void Bench::add_rival(uint32_t seed, unsigned longest_gap) {
    add_master("rival", [seed, longest_gap](Thread& thread, MasterPort& port) {
        std::mt19937 random(seed);
        std::array<uint32_t, max_burst_beats> words{};
        for (;;) {
            thread.wait_ticks(random() % (longest_gap + 1));
            port.read(shared_base, words.data(), 4 * (1 + random() % max_burst_beats));
        }
    });
}

Cycle Bench::now() const {
    return parts_->clock.now();
}

const Tally& Bench::tally() const {
    return parts_->tally;
}

const BlockType& Bench::type() const {
    return parts_->spec.blocks.front().instance.type;
}

const Settings& Bench::settings() const {
    return parts_->settings;
}

Address Bench::base() const {
    return parts_->spec.blocks.front().instance.base;
}

Address Bench::base_of(const std::string& kind) const {
    for (const BlockSpec& block : parts_->spec.blocks) {
        if (block.instance.name == kind) return block.instance.base;
    }
    throw std::logic_error("this bench has no " + kind);
}

Block& Bench::block(size_t index) {
    return parts_->chip.block(index);
}

Interconnect& Bench::bus() {
    return parts_->chip.interconnect();
}

Clock& Bench::clock() {
    return parts_->clock;
}

Cosim& Bench::cosim() {
    return parts_->chip.cosim();
}

Line& Bench::irq(unsigned line) {
    return parts_->chip.irq_line(line);
}

Line& Bench::dma_request(unsigned line) {
    return parts_->chip.request_line(line);
}

Ram& Bench::sram() {
    return *parts_->chip.memory("sram");
}

Ram& Bench::shared() {
    return *parts_->chip.memory("shared");
}

}  // namespace cryptovp
