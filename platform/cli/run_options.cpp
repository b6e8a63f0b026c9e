#include "platform/cli/run_options.h"

#include <algorithm>

#include "platform/support/messages.h"
#include "platform/support/processes.h"

namespace cryptovp {
namespace {

UartSource read_uart_source(const CommandLine& line) {
    const Arguments names{"stdin", "wait", "live", "pty"};
    const auto chosen = std::find(names.begin(), names.end(), line.choice("uart", names));
    return static_cast<UartSource>(chosen - names.begin());
}

}  // namespace

void add_settings_options(CommandLine& line) {
    line.option("config", "FILE.toml", "Read settings from a file");
    line.repeated("set", "NAME=VALUE", "Change a setting, over the file's value");
}

Configuration read_configuration(const CommandLine& line) {
    return configure(line.text("config"), line.texts("set"));
}

void add_latencies_option(CommandLine& line) {
    line.option("latencies", "DIR", "Use the tables that calibrate --out wrote");
}

void add_jobs_option(CommandLine& line) {
    line.option("jobs", "N", "Run N processes at a time (default: one for each core)");
}

unsigned read_jobs(const CommandLine& line) {
    constexpr std::uint64_t most_jobs = 4096;
    return static_cast<unsigned>(line.count("jobs", 1, most_jobs).value_or(core_count()));
}

void add_run_options(CommandLine& line) {
    line.operands(1, 1).takes_firmware_arguments();
    add_settings_options(line);
    line.repeated("load", "FILE[@ADDRESS]",
                  "Load one more image, such as a boot loader's application");
    line.repeated("rtl", "BLOCK[,BLOCK]|all", "Run these blocks as Verilated RTL");
    add_latencies_option(line);
    line.option("net-in", "FILE", "Feed the packet port from a pcap or pcapng file");
    line.option("net-out", "FILE", "Write the frames that it sends as pcap");
    line.option("report", "FILE.json", "Write the profile as JSON");
    line.option("html", "FILE.html", "Write the profile as one page");
    line.option("trace", "FILE.json", "Write a trace for ui.perfetto.dev");
    line.option("trace-window", "FROM..TO", "Limit the trace and the waves to these cycles");
    line.option("wave", "FILE.fst", "Write the signals of the RTL blocks");
    line.option("instructions", "FILE", "Write a line for each instruction in --trace-window");
    line.option("coverage", "FILE", "Write line and branch coverage in LCOV's format");
    line.repeated("region", "FUNCTION", "Measure a function as a region");
    line.option("gdb", "PORT", "Wait for GDB on this loopback port; 0 takes a free one");
    line.repeated("until", "FUNCTION", "End with status 0 on reaching this function");
    line.repeated("until-output", "TEXT", "End with status 0 once this is printed");
    line.option("dialogue", "FILE", "Play lines of 'expect TEXT' and 'send TEXT' on the UART");
    line.option("uart", "SOURCE", "The UART's input: stdin (default), wait, live or pty");
    line.option("max-cycles", "N", "Stop with status 124 after N bus cycles");
    line.repeated("allow", "DIR", "Let the firmware open files beneath DIR");
    line.option("seed", "N", "Seed the firmware's randomness (default: a new seed)");
    line.flag("strict", "End with status 126 when the firmware misuses a device");
    line.flag("quiet", "Print no profile and no progress");
}

RunOptions read_run_options(const CommandLine& line) {
    RunOptions options;
    options.firmware = line.operands().at(0);
    options.loads = line.texts("load");
    options.arguments = line.firmware_arguments();
    options.config = line.text("config");
    options.sets = line.texts("set");
    for (const std::string& list : line.texts("rtl")) {
        for (const std::string& name : split_list(list)) options.rtl.push_back(name);
    }
    options.latencies = line.text("latencies");
    options.net_in = line.text("net-in") == "-" ? "/dev/stdin" : line.text("net-in");
    options.net_out = line.text("net-out");
    options.report = line.text("report");
    options.html = line.text("html");
    options.trace = line.text("trace");
    options.trace_window = line.text("trace-window");
    options.wave = line.text("wave");
    options.coverage = line.text("coverage");
    options.instructions = line.text("instructions");
    options.until_functions = line.texts("until");
    options.until_outputs = line.texts("until-output");
    options.dialogue = line.text("dialogue");
    options.uart = read_uart_source(line);
    options.regions = line.texts("region");
    if (const auto port = line.count("gdb", 0, UINT16_MAX)) {
        options.gdb_port = static_cast<std::uint16_t>(*port);
    }
    options.max_cycles = line.count("max-cycles", 1);
    for (const std::string& folder : line.texts("allow")) options.allow.emplace_back(folder);
    options.seed = line.count("seed").value_or(options.seed);
    options.is_strict = line.has("strict");
    options.is_quiet = line.has("quiet");
    return options;
}

}  // namespace cryptovp
