#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <sstream>
#include <system_error>

#include "platform/cli/commands.h"
#include "platform/cli/run_options.h"
#include "platform/support/files.h"

namespace cryptovp {
namespace {

constexpr const char* handover_option = "gdb-handover";

std::optional<gdb::Handover> read_handover(const CommandLine& line) {
    if (!line.has(handover_option)) return std::nullopt;
    gdb::Handover handover;
    std::istringstream(line.text(handover_option)) >> handover.listener >> handover.socket >>
        handover.acknowledges;
    return handover;
}

// A process simulates only once, so for GDB's `run` the program starts again. It keeps its seed,
// and reads the firmware and every other input afresh.
[[noreturn]] void restart(Arguments arguments, const CommandLine& line, const RunOptions& options,
                          const gdb::Handover& handover) {
    if (line.has(handover_option)) arguments.erase(arguments.begin());
    if (!handover.arguments.empty()) {
        arguments.erase(std::find(arguments.begin(), arguments.end(), "--"), arguments.end());
        arguments.emplace_back("--");
        arguments.insert(arguments.end(), handover.arguments.begin(), handover.arguments.end());
    }
    if (!line.has("seed"))
        arguments.insert(arguments.begin(), fmt::format("--seed={}", options.seed));
    const std::string program = std::filesystem::read_symlink("/proc/self/exe");
    arguments.insert(arguments.begin(),
                     {program, "run",
                      fmt::format("--{}={} {} {:d}", handover_option, handover.listener,
                                  handover.socket, handover.acknowledges)});
    std::vector<char*> pointers;
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);
    flush_output();
    ::execv(program.c_str(), pointers.data());
    throw std::system_error(errno, std::generic_category(), "cannot start the program again");
}

}  // namespace

int run_command(const Arguments& arguments) {
    CommandLine line(
        "run", "FIRMWARE [options] [-- ARGUMENT...]",
        "Runs an ELF, Intel HEX or .bin file, or a bundled workload, and prints where its cycles\n"
        "went. The arguments after -- go to the firmware. To see a workload's, give: -- help\n"
        "The status is the firmware's, or 124 (--max-cycles), 125 (bad usage, setting or file),\n"
        "126 (the system cannot go on) or 130 (interrupted).");
    add_run_options(line);
    line.option(handover_option, "SOCKETS", "Take over a connection to GDB").hide(handover_option);
    if (!line.parse(arguments)) return 0;
    RunOptions options = read_run_options(line);
    options.gdb_handover = read_handover(line);
    const off_t input_start = ::lseek(STDIN_FILENO, 0, SEEK_CUR);
    const RunResult result = run(options);
    if (!result.restart) return result.status;
    ::lseek(STDIN_FILENO, input_start, SEEK_SET);
    restart(arguments, line, options, *result.restart);
}

}  // namespace cryptovp
