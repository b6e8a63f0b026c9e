#include "platform/system/part_settings.h"

#include "models/core/bus/interconnect.h"

namespace cryptovp {
namespace {

constexpr std::uint64_t largest_memory = 512U << 20U;
constexpr std::uint64_t largest_flash_cache = 1U << 20U;
constexpr Address last_memory_base = 0xDFFF'FC00;
constexpr Address last_block_base = 0xFFFF'FC00;

SettingSpec vector_table_setting() {
    SettingSpec spec = SettingSpec::address("cpu.vector_table", 0, 0, last_memory_base,
                                            "Its address at reset; auto finds it in the image");
    spec.choices = {"auto"};
    spec.default_value = "auto";
    return spec;
}

}  // namespace

std::string table_of(const std::string& setting) {
    return setting.substr(0, setting.find('.'));
}

std::string key_of(const std::string& setting) {
    return setting.substr(setting.find('.') + 1);
}

std::vector<SettingSpec> cpu_settings() {
    return {
        SettingSpec::choice("cpu.core", {"auto", "cortex-m3", "cortex-m4", "cortex-m4f"},
                            "auto follows the ELF file's build attributes"),
        SettingSpec::choice("cpu.engine", {"auto", "translator", "interpreter"},
                            "All count the same cycles"),
        SettingSpec::choice("cpu.mpu_regions", {"8", "0"}, "With 0, there is no MPU"),
        SettingSpec::integer("cpu.priority_bits", 8, 3, 8, "The bits of an interrupt priority"),
        SettingSpec::integer("cpu.load_latency", 0, 0, 3,
                             "Extra cycles for the first load of each run"),
        SettingSpec::integer("cpu.clock_ratio", 1, 1, max_clock_ratio,
                             "Its clock as a multiple of the bus clock"),
        vector_table_setting(),
    };
}

std::vector<SettingSpec> settings_of(const MemoryTable& memory) {
    const std::string& name = memory.name;
    std::vector<SettingSpec> specs{SettingSpec::address(name + ".base", memory.base, 0,
                                                        last_memory_base, "Its first address")};
    if (memory.alias_of.empty()) {
        specs.push_back(SettingSpec::address(name + ".size", memory.size, burst_boundary_bytes,
                                             largest_memory, "Its bytes"));
        specs.push_back(
            SettingSpec::integer(name + ".wait_states", 0, 0, 15, "Extra cycles for each access"));
    }
    specs.push_back(
        SettingSpec::flag(name + ".read_only", false, "Whether a write is a bus error"));
    if (name == Configuration::code) {
        specs.push_back(SettingSpec::flag("code.prefetch", false,
                                          "Whether the next line of code is read ahead"));
        specs.push_back(SettingSpec::address("code.cache_size", 0, 0, largest_flash_cache,
                                             "The bytes of its instruction cache"));
    }
    return specs;
}

std::vector<SettingSpec> settings_of(const Instance& block) {
    const std::string& name = block.name;
    std::vector<SettingSpec> specs{
        SettingSpec::flag(name + ".enabled", true, "Whether the system has it")};
    for (SettingSpec spec : block.type().all_settings()) {
        spec.name = name + "." + key_of(spec.name);
        specs.push_back(spec);
    }
    SettingSpec interrupt = SettingSpec::integer(name + ".interrupt", 0, 0, irq_line_count - 1,
                                                 "Its first interrupt line");
    interrupt.choices = {no_line};
    const std::vector<unsigned>& irqs = block.table.irqs.lines;
    interrupt.default_value = irqs.empty() ? no_line : std::to_string(irqs.front());
    // A plug-in may have settings of its own with these names. Its table alone then places it.
    for (const SettingSpec& spec : {SettingSpec::address(name + ".address", block.table.base, 0,
                                                         last_block_base, "Its first address"),
                                    interrupt}) {
        if (!block.type().has_setting(key_of(spec.name))) specs.push_back(spec);
    }
    return specs;
}

}  // namespace cryptovp
