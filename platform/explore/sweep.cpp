#include "platform/explore/sweep.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>

#include "models/core/errors.h"
#include "platform/explore/progress.h"
#include "platform/explore/results.h"
#include "platform/explore/storage.h"
#include "platform/explore/synth/synthesis.h"
#include "platform/profile/text.h"
#include "platform/run/image.h"
#include "platform/run/preparation.h"
#include "platform/support/interrupts.h"
#include "platform/support/messages.h"
#include "platform/support/output_file.h"
#include "platform/system/configuration.h"
#include "platform/system/part_settings.h"

namespace cryptovp::explore {

using profile::counted;
using profile::grouped;

namespace {

// A point's standard input is empty, so it would take such a settings file for an empty one.
void refuse_standard_input(const RunOptions& run) {
    const auto refuse = [](const std::filesystem::path& input) {
        if (input != "/dev/stdin" && input != "/dev/fd/0" && input != "/proc/self/fd/0") return;
        throw UsageError("the points of a sweep cannot read standard input; name a file");
    };
    refuse(run.firmware);
    for (const std::string& text : run.loads) refuse(Load(text).path);
    refuse(run.config);
    refuse_single_read(run.config);
    for (const PortPaths& port : port_paths(configure_run(run))) refuse(port.input);
}

// The options that all points share, with each block that any of them may enable.
RunOptions common_options(const Space& space) {
    RunOptions base = space.base();
    for (const Axis& axis : space.axes()) {
        const std::string key = key_of(axis.name);
        if (axis.is_setting() && key == "enabled") base.sets.push_back(axis.name + "=true");
    }
    return base;
}

// Mistakes that every point would share. A value that is not allowed fails only its own points.
// Gives the outputs that the options and the system file name.
std::vector<std::filesystem::path> check(const Space& space) {
    const RunOptions base = common_options(space);
    refuse_standard_input(base);
    check_for_reruns(base);
    Settings settings = configure(base.config, base.sets).settings;
    for (const Axis& axis : space.axes()) {
        if (!axis.is_setting() || settings.has(axis.name)) continue;
        settings.set(axis.name, axis.values.front());  // Names the nearest setting.
    }
    return output_paths(base);
}

// The blocks that a point's firmware used.
std::vector<Design> designs_of(const RunOptions& options, const PointFigures& figures) {
    const Configuration configuration = configure(options.config, options.sets);
    const std::vector<std::string>& used = figures.used_blocks;
    std::vector<Design> designs;
    for (const Instance& block : configuration.blocks) {
        const BlockType& type = block.type();
        if (!type.has_rtl() || std::count(used.begin(), used.end(), block.name) == 0) continue;
        designs.push_back(
            {type.name, type.rtl_parameters(block.settings), {}, block.kind.rtl_manifest});
    }
    return designs;
}

void add_areas(const Space& space, Synthesis& synthesis, std::vector<Row>& rows) {
    std::map<Design, std::vector<Row*>> users;
    for (std::size_t point = 0; point < rows.size(); ++point) {
        Row& row = rows[point];
        if (!row.result || !row.result->figures) continue;
        const std::vector<Design> designs = designs_of(space.options(point), *row.result->figures);
        if (!std::all_of(designs.begin(), designs.end(), has_sources)) continue;
        row.area_ge = 0;
        for (const Design& design : designs) users[design].push_back(&row);
    }
    std::vector<Design> designs;
    designs.reserve(users.size());
    for (const auto& [design, its_rows] : users) designs.push_back(design);
    const std::vector<DesignArea> areas = synthesis.measure(designs);
    for (std::size_t i = 0; i < designs.size(); ++i) {
        for (Row* row : users[designs[i]]) {
            row->area_ge = row->area_ge.value_or(0) + areas[i].total.area_ge();
        }
    }
    mark_pareto_front(rows);
}

std::vector<Row> load_rows(const Space& space, const PointStore& store) {
    std::vector<Row> rows;
    for (std::size_t point = 0; point < space.size(); ++point) {
        rows.push_back({space.values(point), store.point_folder(point), store.load(point), {}});
    }
    return rows;
}

void write_results(const Space& space, const std::vector<Row>& rows,
                   const std::filesystem::path& folder) {
    OutputFile table(folder / "results.csv");
    OutputFile page(folder / "index.html");
    write_csv(space, rows, table.stream());
    write_index(space, rows, page.stream());
    page.flush();  // Neither is replaced unless both can be.
    table.commit();
    page.commit();
}

void run_missing(const Space& space, const PointStore& store,
                 const std::vector<std::size_t>& missing, unsigned jobs,
                 const std::optional<Slurm>& slurm) {
    if (!space.base().is_quiet) {
        print_note(fmt::format("{}: {} kept, {} to run", counted(space.size(), "point"),
                               grouped(space.size() - missing.size()), grouped(missing.size())));
    }
    Progress progress("points", missing.size(), space.base().is_quiet);
    const auto advance = [&] { progress.advance(); };
    if (slurm) {
        slurm->run(store, missing, advance);
    } else {
        store.run(missing, jobs, advance);
    }
}

void print_outputs(const std::vector<std::filesystem::path>& outputs,
                   const std::filesystem::path& folder) {
    print_note(fmt::format("Wrote {} and {}", (folder / "results.csv").string(),
                           (folder / "index.html").string()));
    for (const std::filesystem::path& output : outputs) {
        print_note("Wrote " + (folder / "points/*/files" / kept_output(output)).string());
    }
}

bool varies_arguments(const Space& space) {
    return !std::all_of(space.axes().begin(), space.axes().end(), std::mem_fn(&Axis::is_setting));
}

int report_failures(const Space& space, const std::vector<Row>& rows) {
    std::vector<std::string> reasons;
    bool has_figures = false;
    for (const Row& row : rows) {
        if (!row.result) continue;
        if (row.result->status != 0) reasons.push_back(row.result->reason);
        has_figures = has_figures || row.result->figures;
    }
    if (!reasons.empty()) {
        print_warning(fmt::format("{} of {} failed, and results.csv says why; the first: {}",
                                  grouped(reasons.size()), counted(rows.size(), "point"),
                                  reasons.front()));
    }
    if (reasons.size() == rows.size() && varies_arguments(space) &&
        space.base().arguments.empty()) {
        print_note(
            "A name with no dot is an argument of the job. Give its other arguments after --");
    }
    return has_figures ? 0 : 1;
}

}  // namespace

int sweep(const Space& space, const SweepOptions& options) {
    const std::vector<std::filesystem::path> outputs = check(space);
    catch_interrupts();
    std::optional<Slurm> slurm;
    if (options.slurm) slurm.emplace(*options.slurm);
    std::optional<Synthesis> synthesis;
    if (options.wants_area) synthesis.emplace(options.jobs, space.base().is_quiet);
    PointStore store(options.folder, space);
    store.claim();
    const std::vector<std::size_t> missing = store.clear_missing();

    std::vector<Row> rows;
    try {
        run_missing(space, store, missing, options.jobs, slurm);
        store.tidy();
        rows = load_rows(space, store);
        write_results(space, rows, options.folder);
        if (synthesis) {
            add_areas(space, *synthesis, rows);
            write_results(space, rows, options.folder);
        }
    } catch (const Interrupted&) {
        store.tidy();
        write_results(space, load_rows(space, store), options.folder);
        print_error("interrupted; the same command goes on from here");
        return exit_status::interrupted;
    }
    if (!space.base().is_quiet) print_outputs(outputs, options.folder);
    return report_failures(space, rows);
}

}  // namespace cryptovp::explore
