// Puts a Configuration together. Each table declares the settings of its part, with what it says
// as their defaults. Then all assignments are made, and each part is placed as its settings say.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "lib/words/text.h"
#include "models/core/bus/interconnect.h"
#include "models/core/errors.h"
#include "platform/energy/prices.h"
#include "platform/plugin/loader.h"
#include "platform/support/files.h"
#include "platform/system/configuration.h"
#include "platform/system/conflicts.h"
#include "platform/system/part_settings.h"

namespace cryptovp {

std::string_view built_in_file(std::string_view path);  // Embedded by the build.

namespace {

constexpr std::uint64_t smallest_flash_cache = 32;  // Two ways of one line.
constexpr const char* built_in_name = "the built-in system";

[[noreturn]] void refuse(const std::string& source, const std::string& cause) {
    throw UsageError(source + ": " + cause);
}

// The lines of a block with `outputs` outputs.
std::vector<unsigned> lines_of(const LineList& given, std::size_t outputs) {
    std::vector<unsigned> lines = given.lines;
    while (given.is_one_number && lines.size() < outputs) lines.push_back(lines.back() + 1);
    return lines;
}

class Assembler {
public:
    Assembler() {
        settings().declare(BusConfig::specs());
        settings().declare(cpu_settings());
        settings().declare(energy::Assumptions::specs());
    }

    void add(const SystemFile& file) {
        for (const MemoryTable& memory : file.memories) add_memory(memory);
        for (const BlockTable& block : file.blocks) add_block(block);
        for (const PartTable& port : file.ports) claim_name(result_.ports.emplace_back(port));
        for (const StubTable& stub : file.stubs) {
            (stub.gives_way ? result_.yielding_stubs : result_.stubs).push_back(stub);
        }
        for (const Assignment& assignment : file.assignments) change(assignment);
    }

    // For a setting from outside its part's table. Whoever sets up a block wants to have it, so it
    // no longer gives way.
    void change(const Assignment& assignment) {
        assign(assignment);
        if (assignment.name == "cpu.vector_table" && settings().text(assignment.name) != "auto" &&
            settings().integer(assignment.name) % 128 != 0) {
            refuse(assignment.source, "cpu.vector_table must be a multiple of 128, as VTOR is");
        }
        for (Instance& block : result_.blocks) {
            if (block.name == table_of(assignment.name)) block.table.gives_way = false;
        }
    }

    void assign(Assignment assignment) {
        const SettingSpec* spec = settings().find(assignment.name);
        const bool names_file = !assignment.value.empty() && assignment.value != "-";
        if (spec != nullptr && spec->kind == SettingSpec::Kind::path && names_file) {
            assignment.value = (assignment.folder / assignment.value).string();
        }
        try {
            settings().set(assignment.name, assignment.value);
        } catch (const UsageError& failure) {
            const bool is_ascii = text_is_ascii((assignment.name + assignment.value).c_str());
            const std::string note = is_ascii ? "" : " (it holds " TEXT_NOT_ASCII ")";
            refuse(assignment.source, failure.what() + note);
        }
        const std::set<std::string> placing_keys{"base", "size", "address", "interrupt"};
        if (placing_keys.count(key_of(assignment.name)) == 0) return;
        origins_[table_of(assignment.name)] = {assignment.source, next_rank_++};
    }

    Configuration finish(const std::string& file_name) {
        for (MemorySpec& memory : result_.memories) place_memory(memory);
        for (MemorySpec& memory : result_.memories) place_alias(memory);
        for (const char* name : {Configuration::code, Configuration::sram}) {
            const MemorySpec* memory = result_.find_memory(name);
            if (memory != nullptr && memory->alias_of.empty()) continue;
            refuse(file_name, fmt::format("the CPU needs a [[memory]] named {}", name));
        }
        if (result_.code_base() != 0) drop_built_in_stubs();
        for (Instance& block : result_.blocks) place_block(block);
        resolve_conflicts(result_, origins_);
        for (Instance& block : result_.blocks) block.settings = settings_seen_by(block);
        return std::move(result_);
    }

private:
    Settings& settings() { return result_.settings; }

    // Firmware whose code is not at address 0 was linked for a vendor's chip. If the board's stubs
    // read as zero, it would poll its clock registers for ever. A bus error names the address.
    void drop_built_in_stubs() {
        std::vector<StubTable>& stubs = result_.yielding_stubs;
        const auto is_built_in = [](const StubTable& stub) {
            return stub.source.rfind(built_in_name, 0) == 0;
        };
        stubs.erase(std::remove_if(stubs.begin(), stubs.end(), is_built_in), stubs.end());
    }

    void claim_name(const PartTable& part) {
        // These name rows of the profile, or mean something to --rtl or in a system file.
        const std::set<std::string> reserved{"cpu",   "bus",  "unmapped", "stubs",
                                             "block", "stub", "format",   "all"};
        const bool is_new = origins_.emplace(part.name, Origin{part.source, next_rank_++}).second;
        if (is_new && reserved.count(part.name) == 0) return;
        const std::string other_way =
            is_new ? "" : fmt::format(", or change the built-in part in a table [{}]", part.name);
        refuse(part.source,
               fmt::format("the name {} is taken; choose another{}", part.name, other_way));
    }

    void add_memory(const MemoryTable& table) {
        claim_name(table);
        settings().declare(settings_of(table));
        for (const Assignment& parameter : table.parameters) assign(parameter);
        MemorySpec& memory = result_.memories.emplace_back();
        memory.name = table.name;
        memory.alias_of = table.alias_of;
    }

    void check_flash_cache() {
        const std::uint64_t bytes = settings().integer("code.cache_size");
        if (bytes == 0 || (bytes >= smallest_flash_cache && (bytes & (bytes - 1)) == 0)) return;
        throw UsageError(fmt::format("code.cache_size must be 0, or a power of two from {} up",
                                     smallest_flash_cache));
    }

    void place_memory(MemorySpec& memory) {
        const std::string& name = memory.name;
        if (name == Configuration::code) check_flash_cache();
        memory.base = static_cast<Address>(settings().integer(name + ".base"));
        memory.is_read_only = settings().flag(name + ".read_only");
        if (memory.alias_of.empty()) {
            memory.size = static_cast<std::uint32_t>(settings().integer(name + ".size"));
            memory.wait_cycles = static_cast<unsigned>(settings().integer(name + ".wait_states"));
            memory.has_private_port = name == Configuration::code || name == Configuration::sram;
        }
        if (memory.base % burst_boundary_bytes != 0 || memory.size % burst_boundary_bytes != 0) {
            refuse(origins_.at(name).source,
                   fmt::format("{0}.base and {0}.size must be multiples of 1 KiB", name));
        }
    }

    void place_alias(MemorySpec& alias) {
        if (alias.alias_of.empty()) return;
        if (alias.alias_of == alias.name) {
            refuse(origins_.at(alias.name).source, "alias_of must name another memory");
        }
        const MemorySpec* original = result_.find_memory(alias.alias_of);
        if (original == nullptr || !original->alias_of.empty()) {
            refuse(
                origins_.at(alias.name).source,
                fmt::format("alias_of names '{}', which is {}", alias.alias_of,
                            original == nullptr ? "no memory; cryptovp list system shows them"
                                                : "an alias itself; name " + original->alias_of));
        }
        alias.size = original->size;
        alias.wait_cycles = original->wait_cycles;
        alias.is_read_only = alias.is_read_only || original->is_read_only;
    }

    static Kind kind_of(const BlockTable& table) {
        if (table.kind.empty()) return load_plugin(table);
        Kind kind;
        try {
            kind = built_in_kind(table.kind);
        } catch (const UsageError& failure) {
            refuse(table.source, failure.what());
        }
        const auto check = [&](bool holds, const std::string& fact) {
            if (!holds) refuse(table.source, fmt::format("the kind {} has {}", table.kind, fact));
        };
        BlockType& type = kind.type;
        check(table.size <= type.size,
              fmt::format("{} KiB; give no larger size", type.size / 1024));
        check(table.irqs.lines.size() <= type.interrupts.size(),
              fmt::format("{} interrupt outputs; give no more", type.interrupts.size()));
        check(table.dma_requests.lines.size() <= type.request_count,
              fmt::format("{} request outputs; give no more", type.request_count));
        if (table.size != 0) type.size = table.size;
        return kind;
    }

    void add_block(const BlockTable& table) {
        claim_name(table);
        Instance& block = result_.blocks.emplace_back();
        block.name = table.name;
        block.kind = kind_of(table);
        block.table = table;
        const std::vector<SettingSpec> specs = settings_of(block);
        settings().declare(specs);
        std::vector<std::string> keys = block_keys();
        for (const SettingSpec& spec : specs) {
            const std::string key = key_of(spec.name);
            if (std::find(keys.begin(), keys.end(), key) == keys.end()) keys.push_back(key);
        }
        for (const Assignment& parameter : table.parameters) {
            if (!settings().has(parameter.name)) {
                refuse(parameter.source, unknown_key(key_of(parameter.name), keys));
            }
            assign(parameter);
        }
    }

    void place_block(Instance& block) {
        BlockType& type = block.kind.type;
        const std::string& name = block.name;
        block.is_enabled = settings().flag(name + ".enabled");
        block.base = type.has_setting("address")
                         ? block.table.base
                         : static_cast<Address>(settings().integer(name + ".address"));
        if (block.base % burst_boundary_bytes != 0) {
            refuse(origins_.at(name).source, name + ".address must be a multiple of 1 KiB");
        }
        block.dma_requests = lines_of(block.table.dma_requests, type.request_count);
        block.irqs = lines_of(block.table.irqs, block.kind.usual_interrupts());
        if (!type.has_setting("interrupt")) move_irqs(block);
        if (type.interrupts.empty() && !block.irqs.empty() && !block.kind.is_plugin()) {
            refuse(origins_.at(name).source, name + " has no interrupt output; give it no line");
        }
        if (block.kind.is_plugin()) type.interrupts.resize(block.irqs.size());
        if (block.table.joins.size() > type.interrupts.size()) {
            refuse(block.table.source, name + " has fewer outputs than joins names; give no more");
        }
    }

    // The further lines keep their distances from the first.
    void move_irqs(Instance& block) {
        const std::string setting = block.name + ".interrupt";
        if (settings().text(setting) == no_line) return block.irqs.clear();
        const auto first = static_cast<unsigned>(settings().integer(setting));
        if (block.irqs.empty()) {
            block.irqs = lines_of({{first}, true}, block.kind.usual_interrupts());
        }
        const unsigned shift = first - block.irqs.front();
        for (unsigned& line : block.irqs) line += shift;
    }

    Settings settings_seen_by(const Instance& block) {
        Settings seen;
        for (SettingSpec spec : settings().specs()) {
            const std::string table = table_of(spec.name);
            spec.default_value = settings().text(spec.name);
            if (table == block.name) {
                spec.name = block.type().name + "." + key_of(spec.name);
            } else if (table == block.type().name || result_.find_block(table) != nullptr) {
                continue;
            }
            seen.declare(spec);
        }
        return seen;
    }

    Configuration result_;
    Origins origins_;
    unsigned next_rank_ = 0;
};

SystemFile built_in_system_beside(const SystemFile& users) {
    SystemFile system = parse_system_file(
        std::string(built_in_file("platform/system/built_in.toml")), built_in_name);
    const auto is_displaced = [&](const BlockTable& block) {
        const auto has_name = [&](const auto& parts) {
            return std::any_of(parts.begin(), parts.end(),
                               [&](const PartTable& part) { return part.name == block.name; });
        };
        return block.gives_way &&
               (has_name(users.blocks) || has_name(users.memories) || has_name(users.ports));
    };
    system.blocks.erase(std::remove_if(system.blocks.begin(), system.blocks.end(), is_displaced),
                        system.blocks.end());
    return system;
}

}  // namespace

Configuration configure(const std::filesystem::path& file, const std::vector<std::string>& sets) {
    SystemFile users;
    if (!file.empty()) users = parse_system_file(read_file(file, 1), file);
    Assembler assembler;
    if (users.adds_to_built_in) assembler.add(built_in_system_beside(users));
    assembler.add(users);
    for (const std::string& text : sets) assembler.change(parse_set(text));
    return assembler.finish(file.string());
}

}  // namespace cryptovp
