#include <fmt/format.h>

#include "models/core/errors.h"
#include "models/modules/bus_module.h"
#include "platform/run/simulation.h"
#include "platform/run/soc.h"
#include "platform/support/file_error.h"
#include "platform/support/messages.h"
#include "platform/systemc/systemc.h"

namespace cryptovp {
namespace {

RunOptions run_options(const SystemConfig& config) {
    if (config.firmware.empty()) throw UsageError("a System needs config.firmware");
    RunOptions options;
    options.firmware = config.firmware;
    options.loads = config.load;
    options.arguments = config.arguments;
    options.config = config.file;
    options.sets = config.settings;
    for (const std::string& list : config.rtl) {
        for (const std::string& name : split_list(list)) options.rtl.push_back(name);
    }
    options.report = config.report;
    options.html = config.html;
    options.seed = config.seed.value_or(options.seed);
    options.max_cycles = config.max_cycles;
    options.allow = config.allow;
    options.is_quiet = !config.prints_profile;
    return options;
}

}  // namespace

struct System::Parts {
    explicit Parts(const SystemConfig& config) : simulation(run_options(config), {}) {}

    Simulation simulation;
    Soc& soc = simulation.soc();
    Kernel& kernel = soc.domain().queue().kernel();
    std::size_t own_sockets = soc.domain().slave_links.size();
    bool has_inputs = false;
    std::optional<int> status;
};

System::System(const sc_core::sc_module_name& name, const SystemConfig& config)
    : sc_module(name), parts_(std::make_unique<Parts>(config)) {
    // The limit holds for a CPU that sleeps too, although something outside might yet wake it.
    if (config.max_cycles) domain().queue().ignore_alarms(0);
    domain().queue().on_stop([this] {
        finish();
        parts_->kernel.end();
    });
}

// A simulation may be left without sc_stop(). What ran so far is not lost.
System::~System() {
    if (sc_core::sc_start_of_simulation_invoked()) cut_short();
}

InitiatorSocket& System::initiator(const std::string& port) {
    Chip& chip = parts_->soc.chip();
    std::vector<std::string> names;
    for (const PartTable& table : parts_->soc.configuration().ports) {
        if (table.name == port) return chip.bus().initiator(chip.port_socket(names.size()));
        names.push_back(table.name);
    }
    throw UsageError(fmt::format(
        "{} has no port named '{}'; {}", name(), port,
        names.empty() ? "add a [[port]] table to config.file" : "choose " + alternatives(names)));
}

TargetSocket& System::target() {
    parts_->has_inputs = true;
    Chip& chip = parts_->soc.chip();
    return chip.bus().target(chip.outside_master_socket());
}

InputPort& System::irq(unsigned line) {
    if (line < irq_line_count && parts_->soc.chip().irq_wire(line) == nullptr) {
        parts_->has_inputs = true;
        return parts_->soc.irq_port(line);
    }
    throw UsageError(
        fmt::format("interrupt {} of {} is not free; choose one below {} that cryptovp list blocks "
                    "does not show",
                    line, name(), irq_line_count));
}

Domain& System::domain() {
    return parts_->soc.domain();
}

const sc_core::sc_event& System::finished() const {
    return parts_->kernel.end_event();
}

bool System::has_finished() const {
    return parts_->status.has_value();
}

int System::exit_status() const {
    return parts_->status.value_or(-1);
}

std::uint64_t System::cycles() const {
    if (has_finished()) return parts_->soc.clock().now();
    return sc_core::sc_time_stamp().value() / parts_->kernel.period();
}

// A block that was made in the system's domain is an input too.
void System::start_of_simulation() {
    const bool has_guests = domain().slave_links.size() > parts_->own_sockets;
    if (!parts_->has_inputs && !has_guests) domain().expect_no_stimuli();
}

void System::end_of_simulation() {
    cut_short();
}

void System::cut_short() {
    if (has_finished()) return;
    domain().queue().enter();
    parts_->simulation.end(cryptovp::exit_status::interrupted, "");
    finish();
}

void System::finish() {
    if (has_finished()) return;
    try {
        parts_->status = parts_->simulation.finish().status;
    } catch (const std::exception& failure) {
        print_error(message_of(failure));
        parts_->status = cryptovp::exit_status::bad_usage;
    }
}

}  // namespace cryptovp
