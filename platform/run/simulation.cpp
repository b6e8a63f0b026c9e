#include "platform/run/simulation.h"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <iostream>

#include "platform/calibration/latency_file.h"
#include "platform/energy/table_file.h"
#include "platform/profile/write/writers.h"
#include "platform/run/coverage_file.h"
#include "platform/run/image_fit.h"
#include "platform/run/preparation.h"
#include "platform/run/run_outputs.h"
#include "platform/run/session.h"
#include "platform/support/messages.h"
#include "platform/system/energy_prices.h"
#include "rtl/cosim/cosim.h"

namespace cryptovp {
namespace {

using std::chrono::steady_clock;

RunFiles input_files(const RunOptions& options, const RunTaps& taps,
                     const std::filesystem::path& firmware) {
    RunFiles files;
    files.on_input = taps.on_input;
    files.on_change = taps.on_change;
    files.add_input(firmware, "the firmware");
    for (const std::string& text : options.loads) files.add_input(Load(text).path, "--load");
    if (!options.config.empty()) files.add_input(options.config, "--config");
    if (!options.dialogue.empty()) files.add_input(options.dialogue, "--dialogue");
    return files;
}

Configuration configure_with_inputs(const RunOptions& options, const RunTaps& taps,
                                    RunFiles& files) {
    Configuration configuration = configure_run(options);
    if (taps.on_configured) taps.on_configured(configuration);
    for (const Instance& block : configuration.blocks) {
        const std::string& kind = block.type().name;
        if (block.kind.is_plugin()) files.add_input(block.kind.library, "a plug-in");
        if (!block.table.latencies.empty()) {
            files.add_input(latency_path(block.table.latencies, kind), "a block's latencies");
            files.add_input(energy::table_path(block.table.latencies, kind),
                            "a block's energy table");
        }
        if (!options.latencies.empty()) {
            files.add_input(latency_path(options.latencies, kind), "--latencies");
            files.add_input(energy::table_path(options.latencies, kind), "--latencies");
        }
    }
    return configuration;
}

Image fitting_image(const std::filesystem::path& firmware, const RunOptions& options,
                    Configuration& configuration) {
    Image image = read_images(firmware, options, configuration);
    check_fit(image, configuration);
    choose_core(configuration.settings, image);
    return image;
}

profile::Window window_of(const RunOptions& options) {
    return options.trace_window.empty() ? profile::Window{}
                                        : profile::parse_window(options.trace_window);
}

SocOptions soc_options(const RunOptions& options, const Configuration& configuration,
                       const RunOutputs& outputs) {
    const std::set<std::string> rtl = choose_rtl(configuration, options.rtl);
    check_options(options, rtl);
    const profile::Window window = window_of(options);
    return {rtl, options.latencies, outputs.wave_path(), options.wave, window.from, window.to};
}

}  // namespace

// The order of the members is the order in which they are needed.
struct Simulation::Parts {
    Parts(RunOptions its_options, RunTaps its_taps)
        : options(std::move(its_options)), taps(std::move(its_taps)) {}

    std::unique_ptr<InstructionTrace> trace_instructions();
    void attach_blocks();
    void set_prices();
    void check();

    steady_clock::time_point start = steady_clock::now();
    RunOptions options;
    RunTaps taps;
    std::filesystem::path firmware = find_firmware(options.firmware);
    RunFiles files = input_files(options, taps, firmware);
    FileLimits limits{options.allow, options.arguments};
    Configuration configuration = configure_with_inputs(options, taps, files);
    RunOutputs outputs{options, configuration, files, limits, taps};
    StandardOutputGuard guard{outputs.takes_standard_output()};
    Console console{taps.input, taps.output, STDERR_FILENO};
    Image image = fitting_image(firmware, options, configuration);
    SocOptions chosen = soc_options(options, configuration, outputs);
    Goals goals{options, image};
    SerialTerminals terminals{console, options.uart, goals.dialogue()};
    std::unique_ptr<CoverageFile> coverage =
        outputs.coverage() != nullptr ? std::make_unique<CoverageFile>(image) : nullptr;
    FirmwareFiles firmware_files{console, limits, files, Overlay(taps.firmware_outputs)};
    profile::Profiler profiler{
        profile_options(options, configuration.settings, image, outputs.trace())};
    Warnings warnings;
    Soc soc{configuration, chosen, image,
            taps.wrap_probe ? taps.wrap_probe(profiler.probe()) : profiler.probe(), warnings};
    std::unique_ptr<InstructionTrace> instruction_trace = trace_instructions();
    Session session{{options, taps, configuration, image, soc, profiler, console, firmware_files,
                     warnings, goals, terminals, instruction_trace.get(), [this] { check(); }}};
};

std::unique_ptr<InstructionTrace> Simulation::Parts::trace_instructions() {
    if (outputs.instructions() == nullptr) return nullptr;
    return std::make_unique<InstructionTrace>(soc, image, window_of(options),
                                              *outputs.instructions());
}

void Simulation::Parts::attach_blocks() {
    std::vector<SerialPort*> serial_ports;
    for (const Instance& instance : configuration.blocks) {
        Block* block = soc.block(instance.name);
        if (block == nullptr) continue;
        if (PacketPort* port = block->packet_port()) outputs.attach(instance.name, *port);
        if (SerialPort* port = block->serial_port()) serial_ports.push_back(port);
    }
    terminals.attach(serial_ports);
}

void Simulation::Parts::set_prices() {
    std::map<std::string, std::string> rtl_hashes;
    for (const std::string& name : chosen.rtl) {
        if (name != "bus") rtl_hashes[name] = soc.chip().cosim().source_hash(name);
    }
    profiler.set_prices(energy_prices(configuration, options.latencies, rtl_hashes));
}

void Simulation::Parts::check() {
    outputs.check();
    if (options.is_quiet) return;
    console.show_progress([&] {
        const std::string frames = outputs.frames_done();
        return fmt::format("{:.1f} million cycles{}{}",
                           static_cast<double>(soc.clock().now()) / 1e6, frames.empty() ? "" : ", ",
                           frames);
    });
}

Simulation::Simulation(const RunOptions& options, const RunTaps& taps)
    : parts_(std::make_unique<Parts>(options, taps)) {
    parts_->attach_blocks();
    parts_->set_prices();
    cpu::Cpu& cpu = soc().cpu();
    cpu.set_probe(&parts_->profiler.cpu_probe());
    cpu.set_function_starts(parts_->profiler.function_starts());
    cpu.set_region_starts(parts_->profiler.region_starts());
    parts_->profiler.set_flush([&cpu] { cpu.flush_events(); });
    if (parts_->coverage) cpu.count_coverage();
    if (taps.on_built) taps.on_built(soc(), parts_->image);
}

Simulation::~Simulation() = default;

Soc& Simulation::soc() {
    return parts_->soc;
}

bool Simulation::has_ended() const {
    return parts_->soc.clock().queue().is_stopped();
}

void Simulation::end(int status, const std::string& cause) {
    parts_->session.end_from_outside(status, cause);
}

RunResult Simulation::finish() {
    Parts& parts = *parts_;
    Soc& soc = parts.soc;
    soc.clock().queue().pause_models();
    const int status = parts.session.finish();
    soc.chip().cosim().close_waves();
    soc.cpu().flush_events();
    const std::chrono::duration<double> elapsed = steady_clock::now() - parts.start;
    RunResult result{status, parts.profiler.finish({status, soc.clock().now(), soc.cpu().counters(),
                                                    elapsed.count(), soc.block_facts()})};
    result.profile.seed = parts.options.seed;
    const Debugger* debugger = parts.session.debugger();
    result.profile.is_repeatable = !parts.terminals.has_live_input() &&
                                   (debugger == nullptr || !debugger->has_changed_target());
    if (parts.coverage) parts.coverage->write(soc.cpu(), result.profile, *parts.outputs.coverage());
    result.profile.sweep_point = parts.taps.sweep_point;
    parts.outputs.commit(result.profile, status != 0 && !exit_status::is_cut_short(status));
    for (const profile::BlockProfile& block : result.profile.blocks) {
        if (!block.clock_warning.empty()) print_warning(block.clock_warning);
    }
    if (!parts.options.is_quiet) profile::write_summary(result.profile, std::cerr);
    if (parts.session.debugger() != nullptr) {
        result.restart = parts.session.debugger()->await_restart();
    }
    return result;
}

}  // namespace cryptovp
