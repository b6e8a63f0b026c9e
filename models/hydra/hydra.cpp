#include "models/hydra/hydra.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "models/hydra/hydra_map.h"
#include "models/hydra/model.h"

namespace cryptovp::hydra {
namespace {

Hardware hardware_of(const Settings& settings) {
    const auto get = [&](const char* name) {
        return static_cast<uint32_t>(settings.integer(name));
    };
    return {get("hydra.fau"), get("hydra.aau"), get("hydra.registers")};
}

bool is_wide(const Settings& settings) {
    return settings.integer("hydra.bits") == wide_format.element_bits;
}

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
    RtlParameters parameters{
        {"Fau", hardware.fau}, {"Aau", hardware.aau}, {"Registers", hardware.registers}};
    if (is_wide(settings)) parameters["Bits"] = wide_format.element_bits;
    return parameters;
}

Timing timing_of(const LatencyTable& latencies, const std::string& key_suffix) {
    const auto get = [&](const char* step, Tick least) {
        return static_cast<uint32_t>(checked_ticks(latencies, step + key_suffix, least, UINT8_MAX));
    };
    return {get("multiply", 8), get("add", 1), get("transfer", 2)};
}

}  // namespace

Hydra::Hydra(const BlockContext& context)
    : Accelerator(context, {true}),
      target_(target_of(context.settings, context.latencies)),
      bookings_(context, activity(), index_of(Part::starved, target_.hardware)),
      core_(target_.hardware, bookings_) {
    reg(HYDRA_HARDWARE).on_read([this](unsigned) { return target_.hardware.word(); });
    reg(HYDRA_TIMING).on_read([this](unsigned) { return target_.timing.word(); });
    reg(HYDRA_WIDE_TIMING).on_read([this](unsigned) { return target_.wide_timing.word(); });
    add_thread("issue", [this] { issue_instructions(); });
}

void Hydra::on_abort() {
    bookings_.stop();
    is_running_ = never;
}

void Hydra::on_wipe() {
    core_.wipe();
    transfer_.reset();
}

void Hydra::set(Flag& flag, Event& event) {
    flag = now() + 1;
    event.notify();
}

ErrorCode Hydra::run_job() {
    ErrorCode code = read_header();
    if (code == ACCEL_ERROR_NONE) code = serve_core();
    wait_ticks(1);
    if (is_running_ != never) {  // After a bus error it is still issuing.
        restart_threads();
        activity().end_all();
    }
    bookings_.stop();
    is_running_ = never;
    return code;
}

ErrorCode Hydra::read_header() {
    if (command() != HYDRA_OPERATION_RUN) return ACCEL_ERROR_COMMAND;
    if ((program_.value() | source_.value() | destination_.value() | scratch_.value()) % 4 != 0) {
        return fail(ACCEL_ERROR_ARGUMENT, "an address is not a multiple of 4");
    }
    std::array<uint32_t, wide_format.header_words()> words{};
    const auto read = [&](uint32_t first, uint32_t end) {
        const bool is_read = master().read(program_.value() + 4 * first, &words[first],
                                           4 * (end - first), Traffic::descriptor);
        std::memcpy(static_cast<void*>(&header_), words.data(), sizeof(header_));
        return is_read;
    };
    bool is_read = read(0, narrow_format.header_words());
    if (is_read && !accepts(header_, target_)) return refuse_header();
    if (is_read && header_.format().is_wide()) {
        is_read = read(narrow_format.header_words(), wide_format.header_words());
    }
    if (is_read) return ACCEL_ERROR_NONE;
    return fail(ACCEL_ERROR_BUS, "reading the program's header gave a bus error");
}

ErrorCode Hydra::refuse_header() {
    if (header_.magic == program_magic && !target_.runs(header_.format())) {
        return fail(ACCEL_ERROR_PROGRAM, "the program needs hydra.bits=384");
    }
    if (header_.magic == program_magic && header_.hardware != target_.hardware.word()) {
        const Hardware wanted = Hardware::from_word(header_.hardware);
        return fail(ACCEL_ERROR_PROGRAM,
                    fmt::format("the program was compiled for hydra.fau={}, hydra.aau={} and "
                                "hydra.registers={}",
                                wanted.fau, wanted.aau, wanted.registers));
    }
    return fail(ACCEL_ERROR_PROGRAM, "the program's header is damaged, or for other latencies");
}

ErrorCode Hydra::serve_core() {
    core_.start(header_);
    lines_.fill({});
    transfer_.reset();
    has_stopped_ = never;
    set(is_running_, for_core_);
    for (uint32_t fetched = 0;;) {
        CacheLine& line = lines_[fetched / HYDRA_LINE_WORDS % lines_.size()];
        const Flag can_fetch = fetched < header_.instruction_count ? line.is_free : never;
        const Flag can_move = transfer_ ? transfer_->is_requested : never;
        if (has_stopped_ <= now()) return outcome_;
        if (can_move <= now()) {
            if (!move_data(*transfer_)) {
                return fail(ACCEL_ERROR_BUS, "a load or store gave a bus error");
            }
        } else if (can_fetch <= now()) {
            if (!fetch_line(line, fetched)) {
                return fail(ACCEL_ERROR_BUS, "a fetch gave a bus error");
            }
            fetched += line.count;
        } else if (std::min({has_stopped_, can_move, can_fetch}) != never) {
            wait_ticks(1);
        } else {
            for_control_.wait();
        }
    }
}

bool Hydra::fetch_line(CacheLine& line, uint32_t first_word) {
    line.is_free = never;
    line.count = std::min<uint32_t>(HYDRA_LINE_WORDS, header_.instruction_count - first_word);
    const Address address = program_.value() + 4 * (header_.format().header_words() + first_word);
    uint32_t* words = &cache_[first_word % cache_.size()];
    if (!master().read(address, words, 4 * line.count, Traffic::descriptor)) {
        return false;
    }
    set(line.is_filled, for_core_);
    return true;
}

bool Hydra::move_data(Transfer& transfer) {
    const Instruction& in = transfer.instruction;
    const Format format = header_.format();
    const uint32_t element_bytes = format.element_bytes();
    const std::array<Address, 4> bases{
        source_.value(), destination_.value(), scratch_.value(),
        program_.value() + 4 * (format.header_words() + header_.instruction_count)};
    const Address address = bases[static_cast<size_t>(in.area)] + in.slot * element_bytes;
    const Traffic traffic = in.area == Area::constant ? Traffic::descriptor : Traffic::payload;
    transfer.is_requested = never;
    const bool is_moved =
        in.op == Op::store ? master().write(address, transfer.data.data(), element_bytes)
                           : master().read(address, transfer.data.data(), element_bytes, traffic);
    if (is_moved) set(transfer.has_arrived, for_core_);
    return is_moved;
}

Target target_of(const Settings& settings, const LatencyTable& latencies) {
    return {hardware_of(settings), timing_of(latencies, ""),
            is_wide(settings) ? timing_of(latencies, ".384") : Timing{}};
}

BlockType block_type() {
    const Hardware usual;
    BlockType type;
    type.name = "hydra";
    type.summary = "Programmable prime-field coprocessor, for pairings and elliptic curves";
    type.settings = {
        SettingSpec::integer("hydra.fau", usual.fau, 1, max_fau, "Full units: multiply and add"),
        SettingSpec::integer("hydra.aau", usual.aau, 1, max_aau, "Add-only units"),
        SettingSpec::integer("hydra.registers", usual.registers, 80, 160, "Registers"),
        SettingSpec::choice("hydra.bits", {"256", "384"}, "The widest modulus"),
    };
    type.registers = register_map;
    type.make_model = [](const BlockContext& context) { return std::make_unique<Hydra>(context); };
    type.rtl_parameters = rtl_parameters;
    type.units = unit_names;
    return type;
}

}  // namespace cryptovp::hydra
