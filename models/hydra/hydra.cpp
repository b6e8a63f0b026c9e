#include "models/hydra/hydra.h"

#include "models/core/errors.h"
#include "models/hydra/hydra_map.h"
#include "models/hydra/model.h"

namespace cryptovp::hydra {
namespace {

std::vector<std::string> unit_names(const Settings& settings) {
    const Hardware hardware = hardware_of(settings);
    std::vector<std::string> names;
    for (uint32_t i = 0; i < hardware.fau; ++i) names.push_back("fau" + std::to_string(i));
    for (uint32_t i = 0; i < hardware.aau; ++i) names.push_back("aau" + std::to_string(i));
    names.insert(names.end(), {"transfer", "port", "starved"});
    return names;
}

RtlParameters rtl_parameters(const Settings& settings) {
    const Hardware hardware = hardware_of(settings);
    return {{"Fau", hardware.fau}, {"Aau", hardware.aau}, {"Registers", hardware.registers}};
}

uint32_t latency(const LatencyTable& latencies, const std::string& key, Tick least) {
    const Tick ticks = latencies.at(key);
    if (ticks < least || ticks > 255) {
        throw UsageError("hydra's latency '" + key + "' must be from " + std::to_string(least) +
                         " to 255, not " + std::to_string(ticks));
    }
    return static_cast<uint32_t>(ticks);
}

}  // namespace

Hardware hardware_of(const Settings& settings) {
    const auto get = [&](const char* name) {
        return static_cast<uint32_t>(settings.integer(name));
    };
    return {get("hydra.fau"), get("hydra.aau"), get("hydra.registers")};
}

Timing timing_of(const LatencyTable& latencies) {
    return {latency(latencies, "multiply", 8), latency(latencies, "add", 1),
            latency(latencies, "transfer", 2)};
}

BlockType block_type() {
    const Hardware usual;
    BlockType type;
    type.name = "hydra";
    type.summary = "Programmable prime-field coprocessor, for pairings on BN curves";
    type.base = 0x50030000;
    type.irqs = {35};
    type.settings = {
        SettingSpec::integer("hydra.fau", usual.fau, 1, max_fau, "Full units: multiply and add"),
        SettingSpec::integer("hydra.aau", usual.aau, 1, max_aau, "Add-only units"),
        SettingSpec::integer("hydra.registers", usual.registers, 80, 160, "Registers of 272 bits"),
    };
    type.registers = register_map;
    type.make_model = [](const BlockContext& context) { return std::make_unique<Model>(context); };
    type.rtl_parameters = rtl_parameters;
    type.units = unit_names;
    return type;
}

}  // namespace cryptovp::hydra
