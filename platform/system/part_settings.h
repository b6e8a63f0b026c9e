// The settings that each part of a system has, with what its table says as their defaults.
#pragma once

#include <string>
#include <vector>

#include "platform/system/configuration.h"

namespace cryptovp {

constexpr const char* no_line = "none";  // A value of BLOCK.interrupt.

// The two halves of a name such as "sram.size".
std::string table_of(const std::string& setting);
std::string key_of(const std::string& setting);

std::vector<SettingSpec> cpu_settings();
std::vector<SettingSpec> settings_of(const MemoryTable& memory);
std::vector<SettingSpec> settings_of(const Instance& block);

}  // namespace cryptovp
