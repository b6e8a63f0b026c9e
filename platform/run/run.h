// One run of one firmware, from its options to its outputs.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "platform/debug/gdb_handover.h"
#include "platform/profile/profile.h"
#include "platform/support/exit_status.h"

namespace cryptovp {

class Probe;
class Soc;
struct Configuration;
struct Image;

// A seed from the operating system. It has 53 bits, so that every reader of JSON keeps it exact.
std::uint64_t draw_seed();

// The block whose captures --net-in and --net-out name.
constexpr const char* usual_packet_port = "net";

// Where the first UART's input comes from, in the order of --uart's values.
enum class UartSource { standard_input, wait, live, pty };

// The options of `cryptovp run`. An empty path is one that was not given.
struct RunOptions {
    std::string firmware;
    std::vector<std::string> loads;
    std::vector<std::string> arguments;
    std::filesystem::path config;
    std::vector<std::string> sets;
    std::vector<std::string> rtl;
    std::filesystem::path net_in;
    std::filesystem::path net_out;
    std::filesystem::path report;
    std::filesystem::path html;
    std::filesystem::path trace;
    std::filesystem::path wave;
    std::filesystem::path coverage;
    std::filesystem::path instructions;
    std::filesystem::path latencies;
    std::string trace_window;
    std::vector<std::string> regions;
    std::vector<std::string> until_functions;
    std::vector<std::string> until_outputs;
    std::filesystem::path dialogue;
    UartSource uart = UartSource::standard_input;
    std::optional<std::uint16_t> gdb_port;
    std::optional<gdb::Handover> gdb_handover;
    std::optional<std::uint64_t> max_cycles;
    std::vector<std::filesystem::path> allow;
    std::uint64_t seed = draw_seed();  // Runs that copy these options share it.
    bool is_quiet = false;
    bool is_strict = false;
};

// The options that name an output, apart from the captures, which are settings too.
struct OutputOption {
    const char* name;
    std::filesystem::path RunOptions::*path;
};
inline constexpr std::array<OutputOption, 6> run_outputs{
    {{"--report", &RunOptions::report},
     {"--html", &RunOptions::html},
     {"--trace", &RunOptions::trace},
     {"--wave", &RunOptions::wave},
     {"--coverage", &RunOptions::coverage},
     {"--instructions", &RunOptions::instructions}}};

// The files that these options and the packet ports' settings name.
std::vector<std::filesystem::path> output_paths(const RunOptions& options);

// Whether an output is standard output. Text for people must then go to standard error.
bool takes_standard_output(const RunOptions& options);

// For commands that look into a run, or make several.
struct RunTaps {
    int input = 0;  // The descriptors of the firmware's console.
    int output = 1;
    // If not empty, files that firmware writes go to this folder, as Overlay places them.
    std::filesystem::path firmware_outputs;
    // Gives the path to write in place of a packet port's output, or an empty one to write none.
    std::function<std::filesystem::path(const std::filesystem::path&)> place_capture;
    // Gives a stream for the capture of what a port sends, whether it has an output or not.
    std::function<std::ostream&(const std::string& port)> frames_sent;
    // Gives a probe for the models to report to. It must pass everything on to the profiler's.
    std::function<Probe&(Probe& profiler)> wrap_probe;
    // Hears of each file before it is read, also of one that firmware looks for in vain.
    std::function<void(const std::filesystem::path&)> on_input;
    // Hears of each file that firmware tries to write, rename or remove.
    std::function<void(const std::filesystem::path&)> on_change;
    // Gets the description of the system before it is built, and may change it.
    std::function<void(Configuration& configuration)> on_configured;
    // Gets the system before it runs, and may set breakpoints. `on_stop` hears of every stop.
    std::function<void(Soc& soc, const Image& image)> on_built;
    std::function<void()> on_stop;
    // Hear of firmware's calls of profile_begin() and profile_end(), and of audit_public().
    std::function<void(const std::string& name, bool begins)> on_mark;
    std::function<void(std::uint32_t address, std::uint32_t size)> on_public;
    // What the page says if the run is a point of a sweep.
    std::optional<profile::SweepPoint> sweep_point;
};

struct RunResult {
    int status = 0;
    profile::Profile profile;
    std::optional<gdb::Handover> restart;  // Set if GDB has asked for another run.
};

// For commands that make several runs. It throws for a mistake in the options or the input files,
// and for an input that only the first run could read.
void check_for_reruns(const RunOptions& options);

// Prints why a run ended early, and the profile unless it is quiet. For status 125 it throws
// instead, and then writes no output. It starts the simulation, so only the program defines it,
// in platform/cli, and a process may call it only once.
RunResult run(const RunOptions& options, const RunTaps& taps = {});

}  // namespace cryptovp
