#include <nlohmann/json.hpp>

#include "platform/explore/point_store.h"
#include "platform/host/messages.h"

namespace cryptovp::explore {

using nlohmann::json;

constexpr int result_format = 1;

std::string result_to_json(const PointResult& result) {
    json stored = {
        {"format", result_format}, {"status", result.status}, {"reason", printable(result.reason)}};
    if (const auto& figures = result.figures) {
        stored["figures"] = {
            {"compute", figures->breakdown.compute},   {"transfer", figures->breakdown.transfer},
            {"software", figures->breakdown.software}, {"idle", figures->breakdown.idle},
            {"region_cycles", figures->region_cycles}, {"frames_lost", figures->frames_lost},
            {"used_blocks", figures->used_blocks}};
        if (figures->mbps) stored["figures"]["mbps"] = *figures->mbps;
    }
    return stored.dump(2) + "\n";
}

std::optional<PointResult> result_from_json(const std::string& text) {
    try {
        const json stored = json::parse(text);
        if (stored.at("format") != result_format) return std::nullopt;
        PointResult result{stored.at("status"), stored.at("reason"), {}};
        if (!stored.contains("figures")) return result;
        const json& from = stored["figures"];
        PointFigures& figures = result.figures.emplace();
        figures.breakdown = {from.at("compute"), from.at("transfer"), from.at("software"),
                             from.at("idle")};
        from.at("region_cycles").get_to(figures.region_cycles);
        from.at("frames_lost").get_to(figures.frames_lost);
        from.at("used_blocks").get_to(figures.used_blocks);
        if (from.contains("mbps")) figures.mbps = from["mbps"].get<double>();
        return result;
    } catch (const json::exception&) {
        return std::nullopt;
    }
}

}  // namespace cryptovp::explore
