#include <fmt/core.h>

#include <csignal>
#include <cstdio>
#include <iostream>
#include <system_error>

#include "models/core/errors.h"
#include "models/core/settings.h"
#include "platform/cli/commands.h"
#include "platform/host/messages.h"
#include "platform/soc/run.h"

namespace cryptovp {
namespace {

struct Command {
    const char* name;
    const char* summary;
    int (*function)(const Arguments&);
};

const std::vector<Command> commands{
    {"run", "Run firmware, and print where its cycles went", run_command},
    {"verify", "Compare a run on the models with one on RTL", verify_command},
    {"calibrate", "Measure latency tables on the RTL", calibrate_command},
    {"compile", "Compile a pairing or your own field formula for hydra", compile_command},
    {"compare", "Show two reports side by side", compare_command},
    {"sweep", "Run firmware over many settings, here or on a Slurm cluster", sweep_command},
    {"synth", "Estimate a block's area and clock", synth_command},
    {"schedule", "Schedule a group signature on the cores of groupsig", schedule_command},
    {"groupsig", "Make and manage the keys of a signature group", groupsig_command},
    {"reproduce", "Run the published experiments, and compare the figures", reproduce_command},
    {"list", "Show the bundled workloads, the blocks or the settings", list_command},
};

void print_help() {
    fmt::print(
        "Usage: cryptovp COMMAND [options]\n\n"
        "A virtual SoC for cryptographic hardware. Try: cryptovp run ipsec\n\nCommands:\n");
    for (const Command& command : commands) {
        fmt::print("  {:<10}  {}\n", command.name, command.summary);
    }
    fmt::print(
        "\nOptions:\n"
        "  --help      Show this help; after a command, show that command's\n"
        "  --version   Show the version\n");
}

int dispatch(Arguments arguments) {
    if (arguments.empty()) throw UsageError("name a command; cryptovp --help lists them");
    if (arguments[0] == "help" && arguments.size() > 1) arguments = {arguments[1], "--help"};
    const std::string name = arguments[0];
    if (name == "--help" || name == "-h" || name == "help") {
        print_help();
        return 0;
    }
    if (name == "--version") {
        fmt::print("cryptovp {}\n", CRYPTOVP_VERSION);
        return 0;
    }
    Arguments names;
    for (const Command& command : commands) {
        if (name == command.name) return command.function({arguments.begin() + 1, arguments.end()});
        names.emplace_back(command.name);
    }
    throw UsageError(fmt::format("unknown command '{}'; did you mean '{}'? (see cryptovp --help)",
                                 name, nearest_name(name, names)));
}

void flush_output() {
    if (std::cout.flush() && std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return;
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

}  // namespace
}  // namespace cryptovp

int main(int argc, char** argv) {
    using namespace cryptovp;
    // A closed pipe and a size limit then fail the write, which gives a message.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        const int status = dispatch({argv + 1, argv + argc});
        flush_output();
        return status;
    } catch (const SystemStuck& failure) {
        print_error(failure.what());
        return exit_status::stuck;
    } catch (const std::exception& failure) {
        print_error(failure.what());
        return exit_status::bad_usage;
    }
}
