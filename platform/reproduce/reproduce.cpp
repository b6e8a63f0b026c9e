#include "platform/reproduce/reproduce.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "platform/explore/processes.h"
#include "platform/host/messages.h"
#include "platform/profile/text.h"
#include "platform/reproduce/laboratory.h"

namespace cryptovp::reproduce {
namespace {

std::string shown(double figure) {
    const bool is_count = figure >= 1000 || (figure >= 0 && figure == std::floor(figure));
    if (is_count) return profile::grouped(static_cast<std::uint64_t>(std::llround(figure)));
    return fmt::format("{:.{}f}", figure, figure >= 100 ? 1 : 2);
}

bool print_table(const Table& table, Laboratory& laboratory) {
    laboratory.run(table);
    std::size_t width = 4;
    for (const Experiment& experiment : table.experiments) {
        width = std::max(width, experiment.label.size());
    }
    constexpr std::string_view row = "| {:<{}} | {:>11} | {:>11} | {:>6} |\n";
    fmt::print(row, "Case", width, "Published", "Ours", "Ratio");
    fmt::print("|{:-<{}}|{:->13}|{:->13}|{:->8}|\n", "", width + 2, ":", ":", ":");
    bool is_complete = true;
    for (const Experiment& experiment : table.experiments) {
        try {
            const double ours = laboratory.figure(experiment);
            fmt::print(row, experiment.label, width, shown(experiment.published), shown(ours),
                       fmt::format("{:.2f}", ours / experiment.published));
        } catch (const std::exception& failure) {
            fmt::print(row, experiment.label, width, shown(experiment.published), "failed", "");
            print_error(fmt::format("{}: {}", experiment.label, failure.what()));
            is_complete = false;
        }
    }
    if (!table.note.empty()) fmt::print("\n{}", table.note);
    return is_complete;
}

}  // namespace

bool print_comparisons(std::vector<std::string> designs, bool wants_synthesis) {
    if (designs.empty()) designs = design_names();
    std::vector<Publication> publications(designs.size());
    std::transform(designs.begin(), designs.end(), publications.begin(), read_publication);

    bool is_complete = true;
    for (std::size_t i = 0; i < designs.size(); ++i) {
        fmt::print("{}## {}\n\n{}", i == 0 ? "" : "\n", designs[i], publications[i].source);
        Laboratory laboratory(publications[i], explore::core_count());
        for (const Table& table : publications[i].tables) {
            if (table.needs_synthesis() && !wants_synthesis) continue;
            fmt::print("\n### {}\n\n", table.title);
            is_complete = print_table(table, laboratory) && is_complete;
        }
    }
    return is_complete;
}

}  // namespace cryptovp::reproduce
