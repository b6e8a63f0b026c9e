#include "platform/explore/sweep.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "models/core/errors.h"
#include "platform/explore/progress.h"
#include "platform/explore/results.h"
#include "platform/explore/synthesis.h"
#include "platform/host/messages.h"
#include "platform/host/output_file.h"
#include "platform/profile/text.h"
#include "platform/soc/configuration.h"

namespace cryptovp::explore {

using profile::grouped;

namespace {

// Mistakes that every point would share. A value that is not allowed fails only its own points.
void check(const Space& space) {
    const RunOptions& base = space.base();
    Configuration configuration = configure(base.config, base.sets);
    for (const Axis& axis : space.axes()) {
        if (!axis.is_setting() || configuration.settings.has(axis.name)) continue;
        configuration.settings.set(axis.name, axis.values.front());  // Names the nearest setting.
    }
    if (!base.net_in.empty() && !std::filesystem::is_regular_file(base.net_in)) {
        throw UsageError(fmt::format("--net-in {}: every point reads it, so it must be a file",
                                     base.net_in.string()));
    }
    find_firmware(base.firmware);
}

// The blocks that a point's firmware used.
std::vector<Design> designs_of(const RunOptions& options, const PointFigures& figures) {
    const Configuration configuration = configure(options.config, options.sets);
    const std::vector<std::string>& used = figures.used_blocks;
    std::vector<Design> designs;
    for (const BlockEntry& block : configuration.blocks) {
        const BlockType& type = block.type;
        if (!type.has_rtl() || std::count(used.begin(), used.end(), type.name) == 0) continue;
        designs.push_back({type.name, type.rtl_parameters(configuration.settings)});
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
    table.commit();
    page.commit();
}

void run_missing(const Space& space, PointStore& store, unsigned jobs,
                 const std::optional<Slurm>& slurm) {
    const std::vector<std::size_t> missing = store.clear_missing();
    if (!space.base().is_quiet) {
        fmt::print(stderr, "{} points: {} kept, {} to run\n", grouped(space.size()),
                   grouped(space.size() - missing.size()), grouped(missing.size()));
    }
    Progress progress("points", missing.size(), space.base().is_quiet);
    const auto advance = [&] { progress.advance(); };
    if (slurm) {
        slurm->run(store, missing, advance);
    } else {
        store.run(missing, jobs, advance);
    }
}

int report_failures(const std::vector<Row>& rows) {
    std::vector<std::string> reasons;
    bool has_figures = false;
    for (const Row& row : rows) {
        if (!row.result) continue;
        if (row.result->status != 0) reasons.push_back(row.result->reason);
        has_figures = has_figures || row.result->figures;
    }
    if (!reasons.empty()) {
        print_warning(fmt::format("{} of {} points failed; the first: {}", grouped(reasons.size()),
                                  grouped(rows.size()), reasons.front()));
    }
    return has_figures ? 0 : 1;
}

}  // namespace

int sweep(const Space& space, const SweepOptions& options) {
    check(space);
    std::optional<Slurm> slurm;
    if (options.slurm) slurm.emplace(*options.slurm);
    std::optional<Synthesis> synthesis;
    if (options.wants_area) synthesis.emplace(options.jobs, space.base().is_quiet);
    PointStore store(options.folder, space);
    store.claim();

    const InterruptGuard guard;
    std::vector<Row> rows;
    try {
        run_missing(space, store, options.jobs, slurm);
        rows = load_rows(space, store);
        write_results(space, rows, options.folder);
        if (synthesis) {
            add_areas(space, *synthesis, rows);
            write_results(space, rows, options.folder);
        }
    } catch (const Interrupted&) {
        write_results(space, load_rows(space, store), options.folder);
        print_error("interrupted; the same command goes on from here");
        return exit_status::interrupted;
    }
    if (!space.base().is_quiet) {
        fmt::print(stderr, "Wrote {0}/results.csv and {0}/index.html\n",
                   printable(options.folder.string()));
    }
    return report_failures(rows);
}

}  // namespace cryptovp::explore
