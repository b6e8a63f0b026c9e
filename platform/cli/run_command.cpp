#include "platform/cli/commands.h"
#include "platform/cli/run_options.h"

namespace cryptovp {

int run_command(const Arguments& arguments) {
    CommandLine line(
        "run", "FIRMWARE [options] [-- WORD...]",
        "Runs an ELF, Intel HEX or .bin file, or a bundled workload, and prints where its cycles\n"
        "went. The words are the firmware's arguments; a workload explains its own on: -- help\n"
        "The status is the firmware's, or 124 (--max-cycles), 125 (bad usage, setting or file),\n"
        "126 (the system cannot go on) or 130 (interrupted).");
    add_run_options(line);
    if (!line.parse(arguments)) return 0;
    return run(read_run_options(line)).status;
}

}  // namespace cryptovp
