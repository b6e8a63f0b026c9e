// A small system around one block, with the caller in the place of the CPU. Tests and calibration
// give it the same stimulus as a model and as RTL. Only one Bench, or Clock, can exist at a time.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "models/core/master_port.h"
#include "models/memory/memory.h"
#include "platform/calibration/tally.h"
#include "rtl/cosim/cosim.h"

namespace cryptovp {

enum class Implementation : uint8_t { model, rtl };

// By full name. Beside the blocks' own there are those of `bus`, and the `wait_states` of `sram`
// and `shared`.
using SettingValues = std::map<std::string, std::string>;

struct BenchBlock {
    BlockType type;
    Implementation implementation = Implementation::model;
    std::optional<LatencyTable> latencies;  // The built-in table if there is none.
    RtlOptions rtl;
};

struct BenchOptions {
    Implementation bus = Implementation::model;
    bool merges_bursts = true;
    Cycle most_cycles = 500'000'000;  // Then it throws SystemStuck, as it does on a deadlock.
    std::string wave_path;
};

// Each call runs the simulation for as long as it takes. Offsets are into the first block.
class Bench {
public:
    static constexpr Address sram_base = 0x2000'0000;
    static constexpr Address shared_base = 0x2100'0000;
    static constexpr Address unmapped_address = 0x7000'0000;

    Bench(const BlockType& type, Implementation implementation, const SettingValues& values = {});
    Bench(std::vector<BenchBlock> blocks, const SettingValues& values,
          const BenchOptions& options = {});
    ~Bench();

    // A word each, in two cycles if the bus is free. An error response throws.
    uint32_t read(uint32_t offset);
    void write(uint32_t offset, uint32_t value);
    // Any transfer at a full address, as the CPU would make it.
    BusOutcome transfer(const BusCommand& command, void* data);

    void wait_cycles(Cycle cycles);
    // Sleeps, off the bus, until the first block's interrupt line `index` is high.
    void wait_for_irq(size_t index = 0);

    // For accelerators. finish_job() sleeps until the job is done, and gives its error code.
    void start_job(uint32_t command);
    uint32_t finish_job();
    uint32_t run_job(uint32_t command);

    // A further master, which runs `body` in a stage of its own.
    void add_master(const std::string& name, std::function<void(Stage&, MasterPort&)> body);
    // One that reads bursts of `shared` for ever, with seeded gaps of up to `longest_gap` cycles.
    void add_rival(uint32_t seed, unsigned longest_gap);

    Cycle now() const { return clock_.now(); }
    // What the first block has done so far.
    BlockCycles cycles() const { return tally_.block(type().name); }
    const Tally& tally() const { return tally_; }
    const BlockType& type() const { return specs_.front().type; }
    const Settings& settings() const { return settings_; }
    Block& block(size_t index = 0) { return *blocks_.at(index); }
    Interconnect& bus() { return *bus_; }
    Clock& clock() { return clock_; }
    Cosim& cosim() { return cosim_; }
    Lines& lines() { return lines_; }
    Ram& sram() { return sram_; }
    Ram& shared() { return shared_; }

private:
    void add_block(BenchBlock& spec);
    void serve_caller();
    void perform(std::function<void()> action);
    uint32_t access(uint32_t offset, uint32_t value, bool is_write);

    std::vector<BenchBlock> specs_;
    Settings settings_;
    Clock clock_;
    Tally tally_{clock_};
    Lines lines_;
    Cosim cosim_{clock_};
    std::unique_ptr<Interconnect> bus_;
    Ram sram_;
    Ram shared_;
    memory::Memory sram_port_{clock_, sram_, memory::Ports::dual};
    memory::Memory shared_port_{clock_, shared_, memory::Ports::bus_only};
    std::vector<std::unique_ptr<Block>> blocks_;
    MasterPort port_{clock_};
    std::deque<MasterPort> further_ports_;
    std::deque<Stage> further_stages_;
    std::function<void()> action_;
    Event irq_changed_{clock_};
    Alarm deadline_;
    Stage caller_;
};

}  // namespace cryptovp
