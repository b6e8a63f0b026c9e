#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <ostream>

#include "platform/advise/writers.h"
#include "platform/support/json_list.h"
#include "platform/support/messages.h"

namespace cryptovp::advise {
namespace {

using Json = nlohmann::ordered_json;

constexpr int report_format = 1;

// As in a run's report.
double rounded(double value) {
    return std::round(value * 1e6) / 1e6;
}

double total_nj(const explore::PointEnergy& energy) {
    double total = 0;
    for (const auto& [part, nj] : energy.part_nj) total += rounded(nj);
    return rounded(total);
}

Json change_json(const Change& change) {
    return {{"set", list_of(change.sets, printable)},
            {"words", list_of(change.arguments, printable)}};
}

Json figures_json(const explore::PointFigures& figures) {
    const explore::PointEnergy energy = energy_in(figures);
    return {{"cycles", figures.breakdown.cycles()},
            {"mbps", figures.mbps ? Json(rounded(*figures.mbps)) : Json()},
            {"frames_lost", figures.frames_lost},
            {"energy_nj", total_nj(energy)},
            {"transfer_nj", rounded(energy.transfer_nj)},
            {"unknown_energy", list_of(energy.unknown, printable)},
            {"too_fast", list_of(energy.too_fast, printable)}};
}

Json cost_json(const Cost& cost) {
    return {{"added_area_um2", rounded(cost.area_um2)},
            {"added_memory_bits", std::llround(cost.memory_bits)},
            {"area_is_estimated", cost.is_estimated},
            {"unknown_area", list_of(cost.unknown_area, printable)}};
}

Json measured_json(const Trial& trial) {
    Json result = change_json(trial.change);
    result.update(figures_json(trial.figures));
    result.update(cost_json(trial.cost));
    return result;
}

Json dropped_json(const Trial& trial) {
    Json result = change_json(trial.change);
    result["reason"] = printable(trial.reason);
    return result;
}

// The single changes and the combinations together.
std::vector<Trial> all_gains(const Advice& advice) {
    std::vector<Trial> gains = advice.singles_with(Verdict::gains);
    for (std::size_t step = 1; step < advice.steps.size(); ++step)
        gains.push_back(advice.steps[step].trial);
    std::stable_sort(gains.begin(), gains.end(),
                     [](const Trial& a, const Trial& b) { return a.cycles() < b.cycles(); });
    return gains;
}

}  // namespace

void write_report(const Advice& advice, const RunOptions& base, std::ostream& out) {
    Json report = {
        {"format", report_format}, {"firmware", printable(base.firmware)}, {"seed", base.seed}};
    report.update(figures_json(advice.base));
    report["changes"] = list_of(all_gains(advice), measured_json);
    report["steps"] =
        list_of(advice.steps, [](const Step& step) { return change_json(step.added); });
    report["fewer_frames_lost"] =
        list_of(advice.singles_with(Verdict::loses_fewer_frames), measured_json);
    report["no_gain"] = list_of(advice.singles_with(Verdict::gains_nothing),
                                [](const Trial& trial) { return change_json(trial.change); });
    report["dropped"] = list_of(advice.singles_with(Verdict::dropped), dropped_json);
    out << report.dump(2) << '\n';
}

}  // namespace cryptovp::advise
