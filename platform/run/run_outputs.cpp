#include "platform/run/run_outputs.h"

#include <fmt/format.h>

#include <algorithm>

#include "platform/profile/write/writers.h"
#include "platform/run/preparation.h"

namespace cryptovp {

RunOutputs::RunOutputs(const RunOptions& options, const Configuration& configuration,
                       RunFiles& files, FileLimits& limits, const RunTaps& taps)
    : limits_(limits) {
    report_ = open(options.report, "--report", files);
    html_ = open(options.html, "--html", files);
    trace_ = open(options.trace, "--trace", files);
    wave_ = open(options.wave, "--wave", files);
    coverage_ = open(options.coverage, "--coverage", files);
    instructions_ = open(options.instructions, "--instructions", files);
    open_ports(options, configuration, files, taps);
    protect_named_files();
}

OutputFile* RunOutputs::open(const std::filesystem::path& path, const std::string& role,
                             RunFiles& files) {
    if (path.empty()) return nullptr;
    files.add_output(path, role);
    outputs_.push_back({role, path, std::make_unique<OutputFile>(path)});
    return outputs_.back().file.get();
}

void RunOutputs::open_ports(const RunOptions& options, const Configuration& configuration,
                            RunFiles& files, const RunTaps& taps) {
    for (const auto& [name, input, output] : port_paths(configuration)) {
        const bool is_usual = name == usual_packet_port;
        const bool has_net_in = is_usual && !options.net_in.empty();
        const bool has_net_out = is_usual && !options.net_out.empty();
        if (!input.empty()) files.add_input(input, has_net_in ? "--net-in" : name + ".input");
        const bool is_moved = !output.empty() && taps.place_capture;
        OutputFile* file = open(is_moved ? taps.place_capture(output) : output,
                                has_net_out ? "--net-out" : name + ".output", files);
        PortCaptures& port = ports_.try_emplace(name, input).first->second;
        if (taps.frames_sent) port.add_output(taps.frames_sent(name));
        if (file == nullptr) continue;
        port.add_output(file->stream());
        outputs_.back().port = &port;
    }
}

// Firmware that ends early never opens such a file, and an output would then replace it unnoticed.
void RunOutputs::protect_named_files() {
    for (const Output& output : outputs_) {
        if (std::error_code ignored; !std::filesystem::exists(output.path, ignored)) continue;
        const std::set<std::string> arguments = limits_.arguments_naming(output.path);
        if (arguments.empty() || is_stream(output.path)) continue;
        throw replaces_input(output.path, output.role, *arguments.begin() + " names it");
    }
}

void RunOutputs::attach(const std::string& block, PacketPort& port) {
    if (const auto found = ports_.find(block); found != ports_.end()) found->second.attach(port);
}

bool RunOutputs::takes_standard_output() const {
    return std::any_of(outputs_.begin(), outputs_.end(),
                       [](const Output& output) { return is_standard_output(output.path); });
}

std::string RunOutputs::frames_done() const {
    std::uint64_t read = 0;
    std::uint64_t count = 0;
    for (const auto& [name, port] : ports_) {
        const std::optional<CaptureReader>& reader = port.reader();
        read += reader ? reader->frames_read() : 0;
        count += reader ? reader->frame_count() : 0;
    }
    return count == 0 ? "" : fmt::format("{} of {} frames", read, count);
}

void RunOutputs::check() {
    for (const Output& output : outputs_) {
        if (!output.file->stream()) output.file->flush();
    }
}

void RunOutputs::commit(const profile::Profile& profile, bool has_firmware_failed) {
    protect_named_files();  // A pipe of arguments is known only now.
    if (report_ != nullptr) profile::write_report(profile, report_->stream());
    if (html_ != nullptr) profile::write_page(profile, html_->stream());
    // A typing mistake in the arguments must not empty the last run's capture.
    std::vector<OutputFile*> files;
    for (const Output& output : outputs_) {
        const bool is_void =
            has_firmware_failed && output.port != nullptr && !output.port->has_sent();
        if (!is_void) files.push_back(output.file.get());
    }
    for (OutputFile* file : files) file->flush();
    for (OutputFile* file : files) file->commit();
}

}  // namespace cryptovp
