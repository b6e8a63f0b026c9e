#include "platform/advise/cost.h"

#include <algorithm>
#include <map>

#include "platform/run/preparation.h"
#include "platform/system/energy_prices.h"
#include "platform/system/part_settings.h"

namespace cryptovp::advise {
namespace {

// Of the blocks that a table describes.
std::map<std::string, energy::Figures> block_figures(const RunOptions& run) {
    const energy::Prices prices = energy_prices(configure_run(run), run.latencies, {});
    std::map<std::string, energy::Figures> figures;
    for (const energy::BlockPrices& block : prices.blocks) {
        if (block.figures) figures.emplace(block.name, *block.figures);
    }
    return figures;
}

// A setting of the bus also changes the blocks' ports, so every block is compared.
void add_area(const Change& change, const RunOptions& base, Cost& cost) {
    const auto before = block_figures(base);
    const auto after = block_figures(change.applied_to(base));
    for (const std::string& set : change.sets) {
        const std::string part = table_of(set);
        if (before.count(part) == 0 || after.count(part) == 0) cost.unknown_area.insert(part);
    }
    for (const auto& [name, old] : before) {
        const auto found = after.find(name);
        if (found == after.end()) {
            cost.unknown_area.insert(name);
            continue;
        }
        const energy::Figures& now = found->second;
        if (now.area_um2 == old.area_um2 && now.memory_bits == old.memory_bits) continue;
        cost.area_um2 += now.area_um2 - old.area_um2;
        cost.memory_bits += now.memory_bits - old.memory_bits;
        cost.is_estimated = cost.is_estimated || now.is_estimated || old.is_estimated;
    }
}

bool sets_clock_of(const std::string& block, const Change& change) {
    return std::any_of(change.sets.begin(), change.sets.end(), [&](const std::string& set) {
        return name_in(set) == block + ".clock_ratio";
    });
}

}  // namespace

Cost cost_of(const Change& change, const RunOptions& base, const explore::PointEnergy& before,
             const explore::PointEnergy& after) {
    Cost cost;
    if (!change.sets.empty()) add_area(change, base, cost);
    for (const std::string& block : after.too_fast) {
        const bool is_new = std::count(before.too_fast.begin(), before.too_fast.end(), block) == 0;
        if (is_new || sets_clock_of(block, change)) cost.overclocked.insert(block);
    }
    return cost;
}

}  // namespace cryptovp::advise
