#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "platform/profile/text.h"
#include "platform/profile/write/html.h"
#include "platform/profile/write/page_files.h"
#include "platform/profile/write/timeline_data.h"
#include "platform/profile/write/writers.h"
#include "platform/support/json_list.h"

namespace cryptovp::profile {
namespace {

using Json = nlohmann::ordered_json;

// With the timeline's own limits, these keep the page under 5 MB for any run.
constexpr std::size_t most_functions = 500;
constexpr std::size_t most_paths = 5000;
constexpr std::size_t longest_name = 160;

// The total that a value must exceed to be among the `most` largest.
std::uint64_t cut_off(std::vector<std::uint64_t> totals, std::size_t most) {
    if (totals.size() <= most) return 0;
    std::sort(totals.begin(), totals.end(), std::greater<>());
    return totals[most];
}

// A path is never heavier than its parent, so the heaviest paths form a tree. `functions` has the
// name and the total cycles of each function in it, under its place in the report.
Json calls_json(const Profile& profile) {
    std::vector<std::uint64_t> totals;
    for (const CallPath& path : profile.call_paths) totals.push_back(path.total_cycles);
    const std::uint64_t too_light = cut_off(totals, most_paths);

    Json paths = Json::array();
    nlohmann::json functions = nlohmann::json::object();  // Sorted, so that a look-up is quick.
    std::vector<std::int64_t> places(profile.call_paths.size());
    for (std::size_t i = 0; i < profile.call_paths.size(); ++i) {
        const CallPath& path = profile.call_paths[i];
        if (path.total_cycles <= too_light) continue;
        places[i] = static_cast<std::int64_t>(paths.size());
        paths.push_back({path.parent == CallPath::no_parent ? -1 : places[path.parent],
                         path.function, path.calls, path.self_cycles, path.total_cycles,
                         path.total_bus_cycles});
        const FunctionProfile& function = profile.functions[path.function];
        functions[std::to_string(path.function)] = {
            printable(function.name.substr(0, longest_name)), function.total_cycles};
    }
    return {{"paths", paths}, {"functions", Json(functions)}};
}

Json sweep_point_json(const std::optional<SweepPoint>& point) {
    if (!point) return {};
    return {{"values", list_of(point->values, printable)}, {"index", point->index_link}};
}

std::string_view page_file(const std::string& name) {
    return profile_page_file("platform/profile/write/page/" + name);
}

}  // namespace

void write_page(const Profile& profile, std::ostream& out) {
    const Json data = {{"report", Json::parse(compact_report(profile, most_functions))},
                       {"clock_mhz", profile.clock_mhz},
                       {"cpu_clock_ratio", profile.cpu_clock_ratio},
                       {"is_matrix", profile.is_matrix},
                       {"timeline", timeline_json(profile)},
                       {"calls", calls_json(profile)},
                       {"point", sweep_point_json(profile.sweep_point)}};
    write_html({"cryptovp profile",
                page_file("profile.html"),
                {page_file("profile.css")},
                {page_file("result.js"), page_file("series.js"), page_file("bursts.js"),
                 page_file("lanes.js"), page_file("chart.js"), page_file("chart_input.js"),
                 page_file("timeline.js"), page_file("diagram.js"), page_file("calls.js"),
                 page_file("flame.js"), page_file("tables.js"), page_file("energy.js")},
                data.dump()},
               out);
}

}  // namespace cryptovp::profile
