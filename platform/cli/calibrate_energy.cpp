#include "platform/cli/calibrate_energy.h"

#include <fmt/format.h>

#include <cmath>

#include "models/core/errors.h"
#include "platform/calibration/latency_file.h"
#include "platform/cli/run_options.h"
#include "platform/energy/table_file.h"
#include "platform/explore/synth/timing.h"
#include "platform/gates/measurement.h"
#include "platform/profile/text.h"
#include "platform/profile/write/energy_text.h"
#include "platform/support/files.h"
#include "platform/support/interrupts.h"
#include "platform/support/output_file.h"
#include "platform/system/energy_prices.h"

namespace cryptovp {
namespace {

namespace fs = std::filesystem;

std::string library_name(const CommandLine& line) {
    return line.has("liberty") ? line.text("liberty") : "osu018";
}

// A damaged table must not keep --out from writing a good one.
std::optional<energy::Table> table_in_use(const Instance& block, const CommandLine& line) {
    try {
        return energy_table_of(block, line.text("latencies"));
    } catch (const UsageError&) {
        if (!line.has("out") || !line.has("energy")) throw;
        return std::nullopt;
    }
}

void print_figures(const energy::Variant& variant, const energy::Figures& figures) {
    fmt::print("  with {}: {} um2, {:.2f} ns ({:.1f} MHz), leakage {:.1f} uW\n",
               energy::describe(variant), profile::grouped(std::llround(figures.area_um2)),
               figures.period_ns, figures.max_clock_mhz(), figures.leakage_uw);
    fmt::print("    {:<30} {:>9.1f} pJ\n", "clock", figures.clock_pj);
    for (const auto& [name, step] : figures.steps) {
        fmt::print("    {:<30} {:>9.1f} pJ", printable(name), step.logic_pj);
        if (step.memory_accesses >= 0.005) fmt::print(", {:.2f} accesses", step.memory_accesses);
        fmt::print("\n");
    }
}

void print_trial(const std::string& what, double counted_pj, const std::string& source,
                 double priced_pj) {
    fmt::print("    {} takes {} on the netlist; {} {} ({:+.1f}%)\n", what,
               profile::energy_text(counted_pj / 1000), source,
               profile::energy_text(priced_pj / 1000), 100 * (priced_pj / counted_pj - 1));
    flush_output();
}

energy::Figures measure_with_plan(const gates::Measurement& measurement,
                                  const energy::Variant& variant, const EnergyPlan& plan,
                                  const LatencyTable& latencies) {
    energy::Figures figures = measurement.figures(measurement.count(plan.sample, latencies));
    print_figures(variant, figures);
    const gates::ToggleCount check = measurement.count(plan.check, latencies);
    print_trial("another job", check.counted_pj(), "these prices give",
                predicted_pj(figures, check));
    return figures;
}

// Steps are told apart at the bus's clock, and the netlist has no energy of memories to compare.
RunOptions firmware_options(const Instance& block, const CommandLine& line) {
    RunOptions options;
    options.firmware = line.text("firmware");
    options.arguments = line.firmware_arguments();
    options.config = line.text("config");
    options.sets = line.texts("set");
    if (block.type().is_accelerator) options.sets.push_back(block.name + ".clock_ratio=1");
    options.sets.insert(options.sets.end(),
                        {"energy.block_memory_pj=0", "energy.idle_clock=stopped"});
    options.rtl = {block.name};
    options.latencies = line.text("latencies");
    options.seed = 0;
    options.is_quiet = true;
    return options;
}

profile::Profile run_on_netlist(const Instance& block, gates::ToggleCount& count,
                                const std::string& rtl_hash, const CommandLine& line) {
    RunTaps taps;
    taps.on_configured = [&](Configuration& configuration) {
        for (Instance& each : configuration.blocks) {
            if (each.name != block.name) continue;
            each.kind.rtl.stand_in = [&] { return count.make_model(rtl_hash); };
        }
    };
    flush_output();
    RunResult result = run(firmware_options(block, line), taps);
    exit_on_interrupts();
    if (result.status != 0) {
        throw CalibrationError(fmt::format("the firmware ended with status {}", result.status));
    }
    if (count.step_counts().at(energy::step::busy) == 0) {
        throw CalibrationError("the firmware never made it busy");
    }
    return std::move(result.profile);
}

energy::Figures measure_with_firmware(const gates::Measurement& measurement,
                                      const energy::Variant& variant, const Instance& block,
                                      const std::string& rtl_hash, const CommandLine& line) {
    gates::ToggleCount count = measurement.new_count();
    const profile::Profile profile = run_on_netlist(block, count, rtl_hash, line);
    energy::Figures figures = measurement.figures(count);
    print_figures(variant, figures);
    const double counted_pj =
        count.counted_pj() + figures.leakage_uw * profile.cycles / profile.clock_mhz;
    for (const profile::PartEnergy& part : profile.energy.by_part) {
        if (part.name != block.name) continue;
        print_trial("this firmware", counted_pj, "the table in use gives", 1000 * part.nj);
    }
    return figures;
}

// The variant that the settings choose, and under --variants those of the kind's plan.
std::map<energy::Variant, energy::Figures> measure(const Instance& block,
                                                   const LatencyTable& latencies,
                                                   const CommandLine& line) {
    const explore::Yosys yosys(read_jobs(line), true);
    const explore::Library library = explore::Library::open(library_name(line));
    const energy::Variant chosen = energy::variant_of(block.type(), block.settings);
    if (line.has("firmware")) {
        const gates::Measurement measurement(block, chosen, library, yosys);
        return {
            {chosen, measure_with_firmware(measurement, chosen, block, latencies.rtl_hash, line)}};
    }
    const EnergyPlan plan = block.kind.energy_plan(latencies);
    std::vector<energy::Variant> variants{chosen};
    if (line.has("variants")) {
        variants.insert(variants.end(), plan.variants.begin(), plan.variants.end());
    }
    std::map<energy::Variant, energy::Figures> measured;
    for (const energy::Variant& variant : variants) {
        if (measured.count(variant) != 0) continue;
        const gates::Measurement measurement(block, variant, library, yosys);
        measured[variant] = measure_with_plan(measurement, variant, plan, latencies);
    }
    return measured;
}

// The variants that were measured before stay, if that was on the same RTL and library.
bool measure_table(const Instance& block, const LatencyTable& latencies, const CommandLine& line) {
    const std::string& name = block.type().name;
    energy::Table table{name, latencies.rtl_hash, fs::path(library_name(line)).stem().string(), {}};
    const std::optional<energy::Table> in_use = table_in_use(block, line);
    for (const auto& old : {energy::table_to_replace(line.text("out"), name), in_use}) {
        if (!old || old->rtl_hash != table.rtl_hash || old->library != table.library) continue;
        table.variants.insert(old->variants.begin(), old->variants.end());
    }
    fmt::print("{}: energy in {}, for each tick or beat\n", name, printable(table.library));
    flush_output();
    for (const auto& [variant, figures] : measure(block, latencies, line)) {
        table.variants[variant] = figures;
    }
    const std::string text = format_table(table);
    if (line.has("out")) write_table(energy::table_path(line.text("out"), name), text);
    if (!line.has("check") || (in_use && format_table(*in_use) == text)) return true;
    fmt::print("  the energy table in use differs\n");
    return false;
}

// Whoever has measured only the latencies of RTL of their own has no energy table to keep fresh.
bool check_table(const Instance& block, const std::string& rtl_hash, const CommandLine& line) {
    const std::optional<energy::Table> table = table_in_use(block, line);
    if (table ? table->rtl_hash == rtl_hash : block.kind.energy_plan == nullptr) return true;
    const auto has_own = [&](auto has_table) {
        return has_table(line.text("latencies"), block.type().name) ||
               has_table(block.table.latencies, block.type().name);
    };
    if (has_own(cryptovp::has_table) && !has_own(energy::has_table)) {
        fmt::print(
            "  no energy table fits this RTL, so runs leave it out; --energy measures one\n");
        return true;
    }
    fmt::print(
        "  stale: the energy table was not measured on this RTL; add --energy and --out DIR\n");
    return !line.has("check");
}

}  // namespace

void add_energy_options(CommandLine& line) {
    line.flag("energy", "Measure area, clock limit and energy too; needs Yosys and OpenSTA")
        .flag("variants", "With --energy: also for each block's other usual settings")
        .option("liberty", "FILE|osu018", "With --energy: the cell library (default: osu018)")
        .option("firmware", "FIRMWARE", "With --energy: count one block's toggles under this")
        .takes_firmware_arguments();
    add_jobs_option(line);
}

void check_energy_options(const CommandLine& line, const std::vector<Instance>& blocks) {
    for (const std::string option : {"variants", "liberty", "firmware", "jobs"}) {
        if (line.has(option) && !line.has("energy")) line.fail("--" + option + " needs --energy");
    }
    if (!line.firmware_arguments().empty() && !line.has("firmware"))
        line.fail("arguments after -- need --firmware");
    if (!line.has("energy")) return;
    if (line.has("firmware")) {
        if (line.has("variants")) line.fail("--firmware measures one variant; drop --variants");
        if (blocks.size() != 1) line.fail("--firmware measures one block; name it");
        check_for_reruns(firmware_options(blocks.front(), line));
    }
    for (const Instance& block : blocks) {
        if (line.has("firmware") || block.kind.energy_plan != nullptr) continue;
        line.fail(
            fmt::format("{0} has no jobs of its own for --energy; run 'cryptovp calibrate {0} "
                        "--energy --firmware FILE' with firmware that uses it",
                        block.name));
    }
    explore::Tool::yosys();
    explore::opensta();
    explore::Library::open(library_name(line));
}

bool has_only_energy(const Instance& block, const CommandLine& line) {
    if (!block.kind.rtl.is_plugin() || block.kind.calibration) return false;
    return line.has("energy") || table_in_use(block, line);
}

bool calibrate_energy(const Instance& block, const LatencyTable& latencies,
                      const CommandLine& line) {
    try {
        if (line.has("energy")) return measure_table(block, latencies, line);
    } catch (const CalibrationError& error) {
        fmt::print("{}: its energy cannot be measured: {}\n", block.name, error.what());
        return false;
    }
    return check_table(block, latencies.rtl_hash, line);
}

void write_table(const fs::path& path, const std::string& text) {
    catch_interrupts();
    make_folders(path.parent_path());
    OutputFile file(path);
    file.stream() << text;
    file.commit();
    fmt::print("  written to {}\n", printable(path.string()));
    flush_output();
    exit_on_interrupts();
}

}  // namespace cryptovp
