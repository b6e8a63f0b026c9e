#include "models/core/block.h"

namespace cryptovp {

std::vector<SettingSpec> BlockType::all_settings() const {
    std::vector<SettingSpec> all;
    if (is_accelerator) {
        all.push_back(SettingSpec::flag(name + ".enabled", true, "Whether the system has it"));
        all.push_back(SettingSpec::integer(name + ".clock_ratio", 1, 1, max_clock_ratio,
                                           "Its clock as a multiple of the bus clock"));
    }
    all.insert(all.end(), settings.begin(), settings.end());
    return all;
}

unsigned BlockContext::clock_ratio() const {
    if (!type.is_accelerator) return 1;
    return static_cast<unsigned>(settings.integer(type.name + ".clock_ratio"));
}

BlockInfo BlockContext::info() const {
    BlockInfo info;
    info.name = type.name;
    if (type.units) info.units = type.units(settings);
    return info;
}

}  // namespace cryptovp
