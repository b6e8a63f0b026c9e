#include <boost/algorithm/string/case_conv.hpp>

#include "platform/cli/commands.h"
#include "platform/cli/run_options.h"
#include "platform/explore/sweep.h"

namespace cryptovp {
namespace {

constexpr std::uint64_t most_jobs = 4096;

std::optional<explore::SlurmOptions> read_slurm_options(const CommandLine& line,
                                                        const Arguments& arguments) {
    const std::string engine = boost::to_lower_copy(line.text("engine"));
    if (engine == "slurm") {
        return explore::SlurmOptions{line.texts("sbatch"), arguments, line.count("batch", 1)};
    }
    if (!engine.empty() && engine != "local") line.fail("--engine is local or slurm");
    if (line.has("sbatch") || line.has("batch")) {
        line.fail("--sbatch and --batch need --engine slurm");
    }
    return std::nullopt;
}

}  // namespace

int sweep_command(const Arguments& arguments) {
    CommandLine line(
        "sweep", "FIRMWARE --vary NAME=V1,V2... --out DIR [options] [-- WORD...]",
        "Runs every combination of the varied values, and writes DIR/results.csv and\n"
        "DIR/index.html. A name with a dot is a setting; any other becomes a word of the job.\n"
        "Finished points are kept, so the same command resumes. Output files go to each point's\n"
        "own folder.");
    line.repeated("vary", "NAME=V1,V2", "Values, or a range 1..9 or 80..160:8; \\, is a comma");
    line.option("out", "DIR", "Keep the points and the results here");
    line.option("jobs", "N", "Run N processes at a time (default: one for each core)");
    line.flag("area", "Add the area of the blocks that each point used, by Yosys");
    line.option("engine", "local|slurm", "Run the points here, or as a Slurm job array");
    line.repeated("sbatch", "OPTION", "Pass this on, as in --sbatch=--partition=big; repeats");
    line.option("batch", "N", "Give each Slurm task N points");
    line.option("task", "FILE", "Be one task of the job array; --engine slurm adds this");
    add_run_options(line);
    line.withdraw("report").withdraw("gdb");
    if (!line.parse(arguments)) return 0;
    if (!line.has("vary")) line.fail("name what to vary, as in --vary bus.data_bits=32,64");
    if (!line.has("out")) line.fail("name a folder for the results with --out");

    const explore::Space space(read_run_options(line), line.texts("vary"));
    if (line.has("task")) {
        const explore::PointStore store(line.text("out"), space);
        explore::run_slurm_task(store, line.text("task"), space.size());
        return 0;
    }
    const std::uint64_t jobs = line.count("jobs", 1, most_jobs).value_or(explore::core_count());
    return explore::sweep(space, {line.text("out"), static_cast<unsigned>(jobs), line.has("area"),
                                  read_slurm_options(line, arguments)});
}

}  // namespace cryptovp
