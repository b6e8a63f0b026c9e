#include "platform/advise/candidates.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "models/core/errors.h"
#include "platform/run/preparation.h"
#include "platform/system/part_settings.h"

namespace cryptovp::advise {
namespace {

using explore::Axis;
using Texts = std::vector<std::string>;

constexpr std::uint64_t small_count = 8;  // Below it, one more unit is worth a trial.
constexpr std::uint64_t first_cache_bytes = 4096;

bool contains(const Texts& texts, const std::string& text) {
    return std::find(texts.begin(), texts.end(), text) != texts.end();
}

// Twice as fast, or as near to that as a clock can be.
Axis faster_clock(const std::string& part, const Settings& settings) {
    const std::string name = part + ".clock_ratio";
    const std::string& ratio = settings.text(name);
    const std::size_t slash = ratio.find('/');
    if (slash == std::string::npos) {
        return {name,
                {std::to_string(std::min<std::uint64_t>(2 * std::stoul(ratio), max_clock_ratio))}};
    }
    const std::uint64_t divider = std::stoul(ratio.substr(slash + 1)) / 2;
    return {name, {divider == 1 ? "1" : fmt::format("1/{}", divider)}};
}

// In rising order, so that of two equal gains the one with less hardware is chosen.
Texts other_counts(const SettingSpec& spec, std::uint64_t count, bool may_shrink) {
    std::set<std::uint64_t> counts{std::min(2 * count, static_cast<std::uint64_t>(spec.most))};
    if (count < small_count && static_cast<double>(count) < spec.most) counts.insert(count + 1);
    if (may_shrink) counts.insert(std::max(count / 2, static_cast<std::uint64_t>(spec.least)));
    Texts values;
    for (const std::uint64_t each : counts) values.push_back(std::to_string(each));
    return values;
}

// More of a built-in block's units is faster. Of a plug-in's number, nothing is known.
Axis other_values(const std::string& name, const Settings& settings, bool may_shrink = false) {
    const SettingSpec& spec = *settings.find(name);
    const bool is_choice = contains(spec.choices, settings.text(name));
    if (spec.kind == SettingSpec::Kind::flag) return {name, {"true", "false"}};
    if (spec.kind != SettingSpec::Kind::integer || is_choice) return {name, spec.choices};
    return {name, other_counts(spec, settings.integer(name), may_shrink)};
}

void add_memory_axes(const Configuration& system, std::vector<Axis>& axes) {
    const Settings& settings = system.settings;
    for (const MemorySpec& memory : system.memories) {
        const std::string waits = memory.name + ".wait_states";
        if (!settings.has(waits) || settings.integer(waits) == 0) continue;
        axes.push_back({waits, {"0"}});
        const std::string cache = memory.name + ".cache_size";
        if (!settings.has(cache)) continue;
        const auto largest = static_cast<std::uint64_t>(settings.find(cache)->most);
        axes.push_back({memory.name + ".prefetch", {"true"}});
        axes.push_back({cache,
                        {std::to_string(
                            std::clamp(4 * settings.integer(cache), first_cache_bytes, largest))}});
    }
}

Texts tunable_keys(const Kind& kind) {
    if (!kind.is_plugin()) return kind.tunable;
    Texts keys;
    for (const SettingSpec& spec : kind.type.settings) keys.push_back(key_of(spec.name));
    return keys;
}

bool names_file_of_arguments(const std::string& argument) {
    return argument.rfind('@', 0) == 0 || name_in(argument) == "jobs";
}

// An argument that the job lacks has the first value that the firmware declares for it, unless a
// file may hold another. Empty if it is not known.
std::string present_argument(const std::string& name, const RunOptions& run,
                             const TunableArguments& tunable) {
    for (const std::string& argument : run.arguments) {
        if (argument.rfind(name + "=", 0) == 0) return argument.substr(name.size() + 1);
    }
    if (std::any_of(run.arguments.begin(), run.arguments.end(), names_file_of_arguments)) return "";
    for (const Axis& declared : tunable.arguments) {
        if (declared.name == name) return declared.values.front();
    }
    return "";
}

}  // namespace

Candidates::Candidates(const RunOptions& base, std::vector<Axis> varied, Texts kept)
    : varied_(std::move(varied)), kept_(std::move(kept)) {
    const Configuration system = configure_run(base);
    base_settings_ = system.settings;
    tunable_ = read_tunable_arguments(read_images(find_firmware(base.firmware), base, system));
    if (!base.arguments.empty()) tunable_.default_job.clear();
    for (const Axis& axis : varied_) {
        if (axis.is_setting()) check_setting(axis.name, "--vary");
        if (contains(kept_, axis.name))
            throw UsageError(axis.name + " is in both --vary and --keep; remove one");
    }
    for (const std::string& name : kept_) {
        const auto is_it = [&](const Axis& argument) { return argument.name == name; };
        if (std::none_of(tunable_.arguments.begin(), tunable_.arguments.end(), is_it))
            check_setting(name, "--keep");
    }
}

void Candidates::check_setting(const std::string& name, const char* option) const {
    if (base_settings_.has(name)) return;
    Texts names;
    for (const SettingSpec& spec : base_settings_.specs()) names.push_back(spec.name);
    for (const Axis& argument : tunable_.arguments) names.push_back(argument.name);
    const std::string nearest = nearest_name(name_in(name), names);
    throw UsageError(fmt::format(
        "{} {}: no setting or tunable argument has this name; {}", option, name,
        nearest.empty() ? "see cryptovp list settings" : "did you mean " + nearest + "?"));
}

// A clock is doubled from where the user has it, and no further.
std::vector<Axis> Candidates::built_in_axes(const Configuration& system,
                                            const Texts& used_blocks) const {
    std::vector<Axis> axes = tunable_.arguments;
    for (const char* name : {"bus.data_bits", "bus.topology", "bus.arbitration"}) {
        axes.push_back(other_values(name, system.settings));
    }
    add_memory_axes(system, axes);
    axes.push_back({"cpu.load_latency", {"0"}});
    for (const Instance& block : system.blocks) {
        if (!block.is_enabled || !contains(used_blocks, block.name)) continue;
        for (const std::string& key : tunable_keys(block.kind)) {
            axes.push_back(
                other_values(block.name + "." + key, system.settings, block.kind.is_plugin()));
        }
        if (block.type().is_accelerator) axes.push_back(faster_clock(block.name, base_settings_));
    }
    axes.push_back(faster_clock("cpu", base_settings_));
    return axes;
}

std::vector<Change> Candidates::of(const RunOptions& run, const Texts& used_blocks) const {
    const Configuration system = configure_run(run);
    std::vector<Axis> axes = built_in_axes(system, used_blocks);
    const auto is_the_users = [&](const Axis& axis) {
        const auto is_it = [&](const Axis& other) { return other.name == axis.name; };
        return contains(kept_, axis.name) || std::any_of(varied_.begin(), varied_.end(), is_it);
    };
    axes.erase(std::remove_if(axes.begin(), axes.end(), is_the_users), axes.end());
    axes.insert(axes.end(), varied_.begin(), varied_.end());

    std::vector<Change> changes;
    for (const Axis& axis : axes) {
        const std::string present = axis.is_setting() ? system.settings.text(axis.name)
                                                      : present_argument(axis.name, run, tunable_);
        for (const std::string& value : axis.values) {
            if (value == present) continue;
            Change& change = changes.emplace_back();
            if (!axis.is_setting()) change.arguments = tunable_.default_job;
            (axis.is_setting() ? change.sets : change.arguments).push_back(axis.name + "=" + value);
        }
    }
    return changes;
}

}  // namespace cryptovp::advise
